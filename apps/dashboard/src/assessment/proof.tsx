import {
  beforeAndAfter,
  type Proof,
  type ProofRun,
  proofRunText,
  proofWord,
  runsToShow,
  sentenceCase,
  shortCommit,
} from "@candyland/contracts";
import { useProofs } from "../api/queries.ts";
import { Collapsible } from "../ui/collapsible.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { Observed } from "../ui/sources.tsx";
import { StateBadge } from "../ui/state.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";
import { Pictures } from "./pictures.tsx";

interface Props {
  /** The work that ran it. */
  id: string;
  proof: Proof;
}

/** A proof's command, with what it printed and drew without the change and with it. */
export function ProofResult({ id, proof, namesRepo }: Props & { namesRepo?: boolean }) {
  const { before, after } = beforeAndAfter(proof);
  return (
    <Observed>
      <p className="mono prose">
        {namesRepo && `${proof.repo} `}$ {proof.command}
      </p>
      <p className="prose">{proof.explanation}</p>
      <div className="side-by-side">
        {runsToShow(proof).map((run, index) => (
          <RunOutput key={index} run={run} isPlain={proof.strength === "none"} />
        ))}
      </div>
      <Pictures id={id} before={before?.pictures ?? []} after={after?.pictures ?? []} />
      {proof.runs.length > 0 && (
        <Collapsible summary={<span className="quiet">Every run, with its whole log</span>}>
          <WholeRuns id={id} proof={proof} />
        </Collapsible>
      )}
    </Observed>
  );
}

/** `isPlain` leaves out the red and green, which would make a proof that does not hold look like one that does. */
function RunOutput({ run, isPlain }: { run: ProofRun; isPlain?: boolean }) {
  return (
    <figure>
      <figcaption className="toned" data-tone={isPlain ? "quiet" : run.passed ? "good" : "bad"}>
        {sentenceCase(proofRunText(run))}
      </figcaption>
      <ProgramOutput text={run.output} />
    </figure>
  );
}

const isSameProof = (one: Proof, other: Proof) =>
  (["repo", "command", "base", "head", "explanation"] as const).every((name) => one[name] === other[name]);

/** The work's record holds each output cut short, so the whole ones are read only when they are asked for. */
function WholeRuns({ id, proof }: Props) {
  return (
    <Loaded query={useProofs(id)}>
      {(results) => {
        const { runs } = results.findLast((result) => isSameProof(result, proof)) ?? proof;
        return runs.map((run, index) => <RunOutput key={index} run={run} />);
      }}
    </Loaded>
  );
}

/** Every proof that was ever run for the work, newest first, with those that were sent back. */
export function ProofHistory({ id }: { id: string }) {
  return (
    <Panel title="Proofs">
      <Loaded query={useProofs(id)}>
        {(results) => (
          <Rows of={results.toReversed()} keyOf={({ id }) => id} empty="No proof has run yet.">
            {(proof) => (
              <Collapsible summary={<ProofSummary proof={proof} />}>
                <ProofResult id={id} proof={proof} />
              </Collapsible>
            )}
          </Rows>
        )}
      </Loaded>
    </Panel>
  );
}

function ProofSummary({ proof }: { proof: Proof }) {
  return (
    <>
      <span className="clipped">
        <b>{proof.commitmentId}</b> <span className="mono">{proof.command}</span>
      </span>
      <span className="quiet mono aside mantine-visible-from-sm">
        {proof.repo}@{shortCommit(proof.head)}
      </span>
      <StateBadge state={proofWord(proof)} />
    </>
  );
}
