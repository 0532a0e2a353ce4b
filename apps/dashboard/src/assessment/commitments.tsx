import {
  type AssessedCommitment,
  type Assessment,
  assessedCommitments,
  assessmentHeadline,
  assessmentTone,
  type CampaignRecord,
  type Citation,
  isRemoved,
  type OldTests,
  oldTestsText,
  otherEvidence,
  type RunRecord,
  renderCitation,
  verdictWord,
} from "@candyland/contracts";
import { CitationLink } from "../evidence/citation.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { Claimed, Observed } from "../ui/sources.tsx";
import { StateBadge } from "../ui/state.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";
import { ProofResult } from "./proof.tsx";

type Assessed = RunRecord | CampaignRecord;

/** How many commitments are met, once a review has judged them. */
export function Headline({ assessment }: { assessment: Assessment }) {
  const text = assessmentHeadline(assessment);
  if (!text) return null;
  return (
    <p className="assessment-headline toned" data-tone={assessmentTone(assessment)}>
      {text}
    </p>
  );
}

/** What was asked of a run or a campaign, and the evidence for each part of it. */
export function Commitments({ work }: { work: Assessed }) {
  if (work.commitments.length === 0) return null;
  return (
    <Panel title="Commitments">
      <Rows of={work.observations}>
        {(text) => (
          <Observed>
            <p className="prose">{text}</p>
          </Observed>
        )}
      </Rows>
      <Rows of={assessedCommitments(work)}>{(commitment) => <Commitment work={work} commitment={commitment} />}</Rows>
      <Rows of={work.oldTests}>{(oldTests) => <OldTestsResult work={work} oldTests={oldTests} />}</Rows>
    </Panel>
  );
}

function Commitment({ work, commitment }: { work: Assessed; commitment: AssessedCommitment }) {
  const { id, statement, quote, kind, repo, verdict, proofs } = commitment;
  const deferral = work.kind === "campaign" ? work.deferred.find(({ commitmentId }) => commitmentId === id) : undefined;
  const unjudged = deferral ? "deferred" : "not reviewed";
  const facts = [
    work.repos.length > 1 && (repo ?? "every repo"),
    roundsOf(work, id),
    kind,
    verdict?.strength && `evidence: ${verdict.strength}`,
  ];
  return (
    <div className="commitment">
      <div className="row wrapping">
        <StateBadge state={verdict ? verdictWord(verdict) : unjudged} />
        <h3 className="prose">{statement}</h3>
        <span className="quiet aside">{facts.filter(Boolean).join(" · ")}</span>
      </div>
      {quote && (
        <p className="quiet prose">
          Asked: <q>{quote}</q>
        </p>
      )}
      {verdict?.verdict === "partial" && <p className="prose">The reviewer found only part of this done.</p>}
      {proofs.map((proof) => (
        <ProofResult
          key={`${proof.repo} ${proof.command}`}
          id={work.id}
          proof={proof}
          namesRepo={work.repos.length > 1}
        />
      ))}
      {otherEvidence(commitment).map((citation) => (
        <Evidence key={JSON.stringify(citation)} work={work} citation={citation} />
      ))}
      {deferral && <Claimed>Deferred: {deferral.reason}</Claimed>}
    </div>
  );
}

/** The rounds of a campaign whose children were to deliver a commitment, if it had more than one. */
function roundsOf(work: Assessed, commitmentId: string): string | undefined {
  if (work.kind !== "campaign" || work.children.every(({ round }) => round === 1)) return undefined;
  const serving = work.children.filter(({ commitments }) => commitments.includes(commitmentId));
  const rounds = [...new Set(serving.map(({ round }) => round))];
  return rounds.length > 0 ? `${rounds.length > 1 ? "rounds" : "round"} ${rounds.join(", ")}` : undefined;
}

function Evidence({ work, citation }: { work: Assessed; citation: Citation }) {
  const link = <CitationLink id={work.id} citation={citation} />;
  const where = work.repos.length > 1 && "repo" in citation ? ` in ${citation.repo}` : "";
  return renderCitation(citation, {
    note: () => link,
    proof: () => link,
    check: () => (
      <Observed>
        <div className="row wrapping">
          {link} passes with the change{where}
        </div>
      </Observed>
    ),
    quote: (cited) => (
      <Observed>
        <div className="row wrapping">
          {link}
          {where}
        </div>
        {isRemoved(cited) ? <del className="output">{cited.quote}</del> : <ProgramOutput text={cited.quote} />}
      </Observed>
    ),
  });
}

function OldTestsResult({ work, oldTests }: { work: Assessed; oldTests: OldTests }) {
  const { repo, failures, changedBy } = oldTests;
  const statementOf = (commitmentId: string) =>
    work.commitments.find(({ id }) => id === commitmentId)?.statement ?? commitmentId;
  return (
    <div className="commitment">
      <div className="row">
        <StateBadge state={failures.length > 0 ? "failed" : "passed"} />
        <h3>Old tests{work.repos.length > 1 && ` of ${repo}`}</h3>
      </div>
      <Observed>
        <p className="prose">{oldTestsText(oldTests)}</p>
        {failures.map(({ command, output }) => (
          <div key={command}>
            <p className="mono prose">$ {command}</p>
            <ProgramOutput text={output} />
          </div>
        ))}
      </Observed>
      {changedBy.map(({ commitmentId, reason }) => (
        <Claimed key={`${commitmentId} ${reason}`}>
          <q>{statementOf(commitmentId)}</q> requires it: {reason}
        </Claimed>
      ))}
    </div>
  );
}
