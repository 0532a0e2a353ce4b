import { type Assessment, isUnexplainedFailure, type Reason } from "@candyland/contracts";
import type { Context } from "../../context.ts";
import { binds, describeCommitment, type JudgedCommitment, withVerdict } from "./commitments.ts";

/** Otherwise what is unproved is only stated. Where the repos disagree, it is required. */
export const isProofRequired = ({ repos, writable, settings }: Context): boolean =>
  repos.some(({ name, spec }) => writable.includes(name) && (spec.settings.proof ?? settings.proof) !== "report");

const reasonOf = (code: string, heading: string, lines: string[]): Reason | undefined =>
  lines.length > 0 ? { code, message: [heading, ...lines].join("\n") } : undefined;

/** Why Candyland does not count a commitment as met, although no reviewer found it missed. */
export function whyUnproved({ kind, proofs, verdict, notes }: JudgedCommitment): string {
  if (verdict.strength !== "none") return `The reviewer could not confirm it. ${notes}`.trim();
  if (kind === "text") return "No whole line of the change is cited for it.";
  const failed = proofs.filter(({ strength }) => strength === "none").map(({ explanation }) => explanation);
  if (failed.length > 0) return [...new Set(failed)].join(" ");
  if (proofs.length > 0) return "It has no proof in one of the repos that it binds.";
  return kind === "preserve" ? "No test of it is known to pass both before and after." : "No proof was given.";
}

/** What the evidence fails to show: commitments that are unproved, or else old tests that fail for no stated reason. */
export function lackOfProof(assessment: Assessment): Reason | undefined {
  const unproved = withVerdict(assessment, "unverified").map(
    (one) => `${one.id}: ${one.statement} (${whyUnproved(one)})`,
  );
  const failing = assessment.oldTests
    .filter(isUnexplainedFailure)
    .flatMap(({ repo, failures }) => failures.map(({ command }) => `\`${command}\` in ${repo}`));
  return (
    reasonOf("unproved", "Unproved:", unproved) ??
    reasonOf(
      "old-tests-fail",
      "The base's own tests fail on the new code, and no commitment is said to require that:",
      failing,
    )
  );
}

/** Why a change is less than what was committed to, if it is. */
export const shortfallOf = (context: Context, assessment: Assessment): Reason | undefined =>
  reasonOf("commitment-missed", "Missed:", withVerdict(assessment, "missed").map(describeCommitment)) ??
  (isProofRequired(context) ? lackOfProof(assessment) : undefined) ??
  reasonOf("commitment-partial", "Partly met:", withVerdict(assessment, "partial").map(describeCommitment));

/** What the evidence lacks in one repo, each of which makes its pull request a draft. */
export function shortfallsIn(context: Context, assessment: Assessment, repo: string) {
  if (!isProofRequired(context)) return {};
  const has = (wanted: "unverified" | "missed" | "partial", isDue = (_: JudgedCommitment) => true) =>
    withVerdict(assessment, wanted).some((commitment) => binds(commitment, repo) && isDue(commitment));
  const lacksProof = ({ kind, verdict }: JudgedCommitment) => kind !== "text" && verdict.strength === "none";
  return {
    unproved: has("unverified") || has("partial", lacksProof),
    missed: has("missed"),
    oldTestsFail: assessment.oldTests.some((old) => old.repo === repo && isUnexplainedFailure(old)),
  };
}
