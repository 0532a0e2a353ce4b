import type { Commitment } from "../agents/commitments.ts";
import type { Citation } from "../agents/evidence.ts";
import type { Assessment, OldTests, Proof, ProofRun, Verdict } from "../records/proof.ts";
import { counted } from "./quantities.ts";

/** A commitment with all that is known of it. It has no verdict before its first review. */
export interface AssessedCommitment extends Commitment {
  verdict: Verdict | undefined;
  proofs: Proof[];
}

export const assessedCommitments = ({ commitments, verdicts, proofs }: Assessment): AssessedCommitment[] =>
  commitments.map((commitment) => ({
    ...commitment,
    verdict: verdicts.find(({ commitmentId }) => commitmentId === commitment.id),
    proofs: proofs.filter(({ commitmentId }) => commitmentId === commitment.id),
  }));

/** Such as "3 of 4 commitments met: 2 proved, 1 cited; 1 unproved". Undefined before the first review. */
export function assessmentHeadline({ commitments, verdicts, oldTests }: Assessment): string | undefined {
  if (verdicts.length === 0) return undefined;
  const countsOf = (words: string[], among: Verdict[]) =>
    words
      .map((word) => ({ word, count: among.filter((verdict) => verdictWord(verdict) === word).length }))
      .flatMap(({ word, count }) => (count > 0 ? `${count} ${word}` : []))
      .join(", ");
  const met = verdicts.filter(({ verdict }) => verdict === "satisfied");
  const strengths = countsOf(["proved", "held", "cited"], met);
  return [
    `${met.length} of ${counted(commitments.length, "commitment")} met${strengths && `: ${strengths}`}`,
    countsOf(["unproved", "partly met", "missed"], verdicts),
    oldTests.some(isUnexplainedFailure) && "old tests fail",
  ]
    .filter(Boolean)
    .join("; ");
}

/** One word for a verdict. For a commitment that is met, that is its strength. */
export function verdictWord({ verdict, strength }: Verdict): string {
  if (verdict === "satisfied") return strength ?? verdict;
  return { unverified: "unproved", partial: "partly met", missed: "missed" }[verdict];
}

export const isUnexplainedFailure = ({ failures, changedBy }: OldTests): boolean =>
  failures.length > 0 && changedBy.length === 0;

/** The run of a proof without the change and the one with it. The latter is the failure, if it ever failed. */
export function beforeAndAfter({ runs }: Proof): { before: ProofRun | undefined; after: ProofRun | undefined } {
  const onHead = runs.filter(({ stage }) => stage === "head");
  return {
    before: runs.find(({ stage }) => stage === "base"),
    after: onHead.find(({ passed }) => !passed) ?? onHead[0],
  };
}

/** The runs without the change and with it. Those alone can make a fake look right, so the one that exposed it follows. */
export function runsToShow(proof: Proof): ProofRun[] {
  const { before, after } = beforeAndAfter(proof);
  const last = proof.strength === "none" ? proof.runs.at(-1) : undefined;
  return [before, after, last?.stage === "head" || last === before ? undefined : last].filter(
    (run) => run !== undefined,
  );
}

/**
 * Where there is room. The base may fail only for lack of a name, and then the restored code shows the old behaviour.
 * The last such run is the one that has all the new names.
 */
export const runsToShowInFull = (proof: Proof): ProofRun[] => [
  ...new Set([...runsToShow(proof), ...proof.runs.filter(({ stage }) => stage === "restored").slice(-1)]),
];

const stageWords: Record<ProofRun["stage"], string> = {
  head: "with the change",
  base: "without the change",
  restored: "with the old code and any new functions left empty",
  stubbed: "with the changed code cut short",
  control: "with an edit that has no effect",
  reverted: "with the new functions alone",
};

/** Such as "fails without the change". */
export const proofRunText = ({ stage, passed }: ProofRun): string =>
  `${passed ? "passes" : "fails"} ${stageWords[stage]}`;

/** Bad if anything was missed, and good only if every commitment is met and no old test fails without a reason. */
export function assessmentTone({ commitments, verdicts, oldTests }: Assessment): "good" | "warning" | "bad" {
  if (verdicts.some(({ verdict }) => verdict === "missed")) return "bad";
  const met = verdicts.filter(({ verdict }) => verdict === "satisfied");
  return met.length === commitments.length && !oldTests.some(isUnexplainedFailure) ? "good" : "warning";
}

/** One word for what a proof showed. */
export const proofWord = ({ strength }: Pick<Proof, "strength">): string =>
  strength === "none" ? "unproved" : strength;

/** A verdict's evidence, without the citations that only name one of the proofs shown beside it. */
export const otherEvidence = ({ verdict, proofs }: AssessedCommitment): Citation[] =>
  (verdict?.evidence ?? []).filter(
    (cited) => cited.kind !== "proof" || !proofs.some(({ command }) => command === cited.command),
  );

export function oldTestsText({ files, failures }: OldTests): string {
  const result = failures.length > 0 ? "fail" : "pass";
  return `The base's own tests ${result} on the new code, without the change to ${files.join(", ")}.`;
}
