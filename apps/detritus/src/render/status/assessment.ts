import {
  type AssessedCommitment,
  assessedCommitments,
  assessmentHeadline,
  assessmentTone,
  type CampaignRecord,
  type Citation,
  type OldTests,
  oldTestsText,
  oneLine,
  otherEvidence,
  outputExcerpt,
  type Proof,
  proofRunText,
  quoteLocation,
  type RunRecord,
  renderCitation,
  runsToShow,
  type Verdict,
  verdictWord,
  type WorkRecord,
} from "@candyland/contracts";
import { type Checkbox, checkboxLine, indented } from "../checklist/items.ts";
import { blank, field, type Line } from "../terminal/layout.ts";
import { sanitise, shortLine } from "../terminal/text.ts";
import { claimedLine, observedLine, verbatimLines } from "./sources.ts";

type Assessed = RunRecord | CampaignRecord;

const QUOTE_LINES_SHOWN = 8;
const OUTPUT_LINES_SHOWN = 4;

const outputLines = (output: string, passed: boolean) =>
  verbatimLines(outputExcerpt(sanitise(output), passed, OUTPUT_LINES_SHOWN));

/** How many commitments are met, once a review has judged them. */
export function headlineLines(work: WorkRecord): Line[] {
  if (work.kind === "quest") return [];
  const text = assessmentHeadline(work);
  return text ? [{ text, tone: assessmentTone(work) }] : [];
}

/** The observations, each commitment with its evidence, then the old tests. A blank line follows, if there is any. */
export function assessmentLines(work: WorkRecord): Line[] {
  if (work.kind === "quest") return [];
  const lines = [
    ...work.observations.map((text) => observedLine(oneLine(text))),
    ...assessedCommitments(work).flatMap((commitment) => commitmentLines(commitment, work)),
    ...work.oldTests.flatMap((oldTests) => oldTestsLines(oldTests, work)),
    ...pictureLines(work),
  ];
  return lines.length > 0 ? [...lines, blank] : [];
}

const verdictCheckboxes: Record<Verdict["verdict"], Checkbox> = {
  satisfied: "done",
  partial: "partial",
  unverified: "blocked",
  missed: "failed",
};

function commitmentLines(commitment: AssessedCommitment, work: Assessed): Line[] {
  const { id, statement, verdict, proofs } = commitment;
  const deferral = work.kind === "campaign" ? work.deferred.find(({ commitmentId }) => commitmentId === id) : undefined;
  const unjudged = deferral ? (["skipped", "deferred"] as const) : (["pending", "not reviewed"] as const);
  const [checkbox, word] = verdict ? [verdictCheckboxes[verdict.verdict], verdictWord(verdict)] : unjudged;
  const evidence = [
    ...proofs.flatMap((proof) => proofLines(proof, work)),
    ...otherEvidence(commitment).flatMap((citation) => citationLines(citation, work)),
    ...(deferral ? [claimedLine(`Deferred: ${deferral.reason}`)] : []),
  ];
  return [checkboxLine(checkbox, `${word}: ${shortLine(statement)}`), ...evidence.map(indented)];
}

const inRepo = (repo: string, { repos }: Assessed) => (repos.length > 1 ? `${repo}: ` : "");

const commandLine = (repo: string, command: string, work: Assessed): Line => ({
  ...observedLine(`${inRepo(repo, work)}$ ${oneLine(command)}`),
  noWrap: true,
});

function proofLines(proof: Proof, work: Assessed): Line[] {
  const runs = runsToShow(proof).flatMap((run) => [
    field("", proofRunText(run)),
    ...outputLines(run.output, run.passed),
  ]);
  return [commandLine(proof.repo, proof.command, work), ...runs, field("", oneLine(proof.explanation))];
}

const citationLines = (citation: Citation, work: Assessed): Line[] =>
  renderCitation(citation, {
    note: ({ text }) => [claimedLine(text)],
    proof: ({ command }) => [claimedLine(`Names as a proof: ${command}`)],
    check: ({ repo, command }) => [commandLine(repo, command, work), field("", "passes with the change")],
    quote: (cited) => {
      const lines = cited.quote.trimEnd().split(/\r\n?|\n/);
      const shown = lines.length > QUOTE_LINES_SHOWN ? [...lines.slice(0, QUOTE_LINES_SHOWN), "…"] : lines;
      return [observedLine(inRepo(cited.repo, work) + quoteLocation(cited)), ...verbatimLines(shown)];
    },
  });

function oldTestsLines(oldTests: OldTests, work: Assessed): Line[] {
  const { repo, failures, changedBy } = oldTests;
  if (failures.length === 0) return [];
  const details = [
    ...failures.flatMap(({ command, output }) => [commandLine(repo, command, work), ...outputLines(output, false)]),
    ...changedBy.map(({ commitmentId, reason }) => claimedLine(`Commitment ${commitmentId} requires it: ${reason}`)),
  ];
  const checkbox = changedBy.length > 0 ? "partial" : "failed";
  return [checkboxLine(checkbox, oneLine(oldTestsText(oldTests), 1000)), ...details.map(indented)];
}

function pictureLines({ id, proofs }: Assessed): Line[] {
  const runs = proofs.flatMap((proof) => runsToShow(proof));
  const names = new Set(runs.flatMap((run) => run.pictures.map(({ name }) => name)));
  if (names.size === 0) return [];
  return [
    field("Pictures", `${shortLine([...names].join(", "))}; see them before and after with \`detritus open ${id}\``),
  ];
}
