import type { FixReport, ProofClaim, Review, ReviewFinding } from "@candyland/contracts";
import { z } from "zod";
import { stateOf, withRepoState } from "../../../../workspace/repo-states.ts";
import type { Repo } from "../../../../workspace/workspaces.ts";
import type { Context } from "../../../context.ts";
import { type Ended, failedEdit } from "../../endings.ts";
import { attemptUntilGreen, type EditJob } from "../../jobs/edit-job.ts";
import { askTechLead } from "../../jobs/escalation.ts";
import type { Passed } from "../../jobs/verification.ts";
import { librariesFirst, librariesOf } from "../../links.ts";
import { type Candidate, changedRepos, commitAndCheck, saveStates } from "../integrate.ts";
import { attemptWithEscalation, integrationEdit, integrationWorkspace } from "../integration-workspace.ts";

/** The tech lead's word on a blocker that the coder disputed. */
export interface Ruling {
  finding: ReviewFinding;
  dispute: string;
  upheld: boolean;
  text: string;
}

interface Fixed {
  kind: "fixed";
  candidate: Candidate;
  summaries: string[];
  /** For each blocker, the summary of the last coder who was sent it. */
  summaryOf: Map<ReviewFinding, string>;
  rulings: Ruling[];
}

const FROM_THE_USER =
  "The user has read this change and sent it back. The findings are their words, so carry out each. None can be disputed.";

/**
 * Has a coder resolve the blockers, repo by repo. What it disputes goes to the tech lead, and comes back if upheld.
 * Blockers that are the user's cannot be disputed.
 */
export async function fixBlockers(
  context: Context,
  before: Candidate,
  blockers: ReviewFinding[],
  { areUsers = false } = {},
): Promise<Fixed | Ended> {
  const repos = await context.step("repos", z.array(z.string()), () =>
    Promise.all(blockers.map((finding) => repoOf(context, before, finding))),
  );
  const fixed: Fixed = { kind: "fixed", candidate: before, summaries: [], summaryOf: new Map(), rulings: [] };

  for (const name of new Set(repos)) {
    let findings = blockers.filter((_, n) => repos[n] === name);
    let feedback = areUsers ? [FROM_THE_USER] : [];
    for (const turn of ["first", "upheld"]) {
      const scoped = context.scope(`${name}/${turn}`);
      const result = await fixInRepo(scoped, context.repo(name), fixed.candidate, { findings, feedback, areUsers });
      if (result.kind === "ended") return result;
      fixed.candidate = result.candidate;
      fixed.summaries.push(result.summary);
      for (const finding of findings) fixed.summaryOf.set(finding, result.summary);

      const rulings = turn === "first" ? await settleDisputes(scoped, result.candidate, findings, result.disputed) : [];
      fixed.rulings.push(...rulings);
      const upheld = rulings.filter((ruling) => ruling.upheld);
      if (upheld.length === 0) break;
      findings = upheld.map(({ finding }) => finding);
      feedback = upheld.map(
        ({ finding, text }) => `The finding "${finding.issue}" was disputed, and it stands: ${text}`,
      );
    }
  }
  return fixed;
}

/** Puts beside each blocker what its coder said of the fix. */
export function withFixes(review: Review, { summaryOf }: Fixed): Review {
  const findings = review.findings.map((finding) => {
    const fix = summaryOf.get(finding);
    return fix ? { ...finding, fix } : finding;
  });
  return { ...review, findings };
}

async function fixInRepo(
  context: Context,
  repo: Repo,
  candidate: Candidate,
  { findings, feedback, areUsers }: { findings: ReviewFinding[]; feedback: string[]; areUsers: boolean },
) {
  const workspace = integrationWorkspace(context, repo, candidate.states, candidate.tasks);
  await context.act("reset", () => workspace.reset());
  const result = await attemptWithEscalation(context, "fixing the review's blockers", {
    workspace,
    job: "fix",
    purpose: "finishing",
    feedback,
    extras: { findings, proofs: proofsIn(context, repo.name) },
    validate: ({ disputed = [] }) =>
      areUsers && disputed.length > 0
        ? [
            "These findings are the user's, so none can be disputed. Carry them out, or say in your summary what cannot be done.",
          ]
        : disputed
            .filter(({ finding }) => finding >= findings.length)
            .map(({ finding }) => `There is no finding ${finding}; they count from 0.`),
    ...integrationEdit(workspace, candidate.tasks, "Address review findings"),
  });
  if (result.kind !== "ok") return failedEdit(result, "fix-failed", "The review's blockers could not be fixed.");

  const fixed = await withFix(context, candidate, repo.name, result);
  if (fixed.kind === "ended") return fixed;

  const { summary = "", disputed = [] } = result.report ?? {};
  return {
    kind: "fixed" as const,
    candidate: fixed,
    summary: result.commit === workspace.start ? `No file was changed. The coder said: ${summary}` : summary,
    disputed,
  };
}

/** Has a coder supply what is unproved in one repo. If that fails, the work stays as it was, and goes on unproved. */
export async function fixProofs(
  context: Context,
  name: string,
  candidate: Candidate,
  findings: ReviewFinding[],
  logs: string[],
): Promise<Candidate> {
  const workspace = integrationWorkspace(context, context.repo(name), candidate.states, candidate.tasks);
  await context.act("reset", () => workspace.reset());
  const commitMessage = await context.step(
    "message",
    z.string().nullable(),
    () => context.store.repo(name)?.commitMessage ?? null,
  );
  const edit: EditJob = {
    workspace,
    job: "fix",
    // Near a cap, what is left pays for the review.
    purpose: "new-work",
    feedback: logs,
    extras: { findings, proofs: proofsIn(context, name) },
    ...integrationEdit(workspace, candidate.tasks, "Prove the change"),
  };
  const result = await context.unlessCutShort(() => attemptUntilGreen(context, edit, undefined));
  const fixed = result.kind === "ok" ? await withFix(context, candidate, name, result) : undefined;
  if (fixed?.kind === "candidate") return fixed;
  await context.record("kept", () => {
    for (const repo of new Set([name, ...candidate.changed])) {
      const { head } = stateOf(candidate.states, repo);
      context.store.updateRepo(repo, { head, finalCommit: head });
    }
    context.store.updateRepo(name, { commitMessage });
  });
  return candidate;
}

function proofsIn({ store }: Context, name: string): ProofClaim[] {
  const withdrawn = store.withdrawnCommitments().map(({ id }) => id);
  return store
    .proofClaims()
    .filter(({ commitmentId }) => !withdrawn.includes(commitmentId))
    .flatMap(({ repo, commitmentId, command, files }) => (repo === name ? { commitmentId, command, files } : []));
}

/** A fix in a library can break the repos that depend on it, so those are checked again, and repaired if need be. */
async function withFix(context: Context, before: Candidate, name: string, fix: Passed): Promise<Candidate | Ended> {
  let candidate = await withCommit(context, before, name, fix);
  if (fix.commit === stateOf(before.states, name).head) return candidate;
  const consumers = candidate.changed.filter((repo) => librariesOf(context, repo).includes(name));
  for (const consumer of librariesFirst(context, consumers)) {
    const scoped = context.scope(`consumer/${consumer}`);
    const checked = await commitAndCheck(scoped, context.repo(consumer), candidate.states, candidate.tasks);
    if (checked.kind === "ended") return checked;
    candidate = await withCommit(scoped, candidate, consumer, checked);
  }
  return candidate;
}

async function withCommit(context: Context, candidate: Candidate, name: string, fix: Passed): Promise<Candidate> {
  const states = withRepoState(candidate.states, name, { head: fix.commit });
  await saveStates(context, states);
  const checks = [...candidate.checks.filter((check) => check.repo !== name), ...fix.checks];
  return { ...candidate, states, checks, changed: await changedRepos(context, states) };
}

async function settleDisputes(
  context: Context,
  { states }: Candidate,
  findings: ReviewFinding[],
  disputed: NonNullable<FixReport["disputed"]>,
): Promise<Ruling[]> {
  const rulings: Ruling[] = [];
  for (const [n, finding] of findings.entries()) {
    const dispute = disputed.find((dispute) => dispute.finding === n)?.reason;
    if (dispute === undefined) continue;
    const { action, text } = await askTechLead(context.scope(`dispute-${n}`), {
      text: `The coder disputes a blocker of the review.\nThe finding: ${JSON.stringify(finding)}\nThe coder's reason: ${dispute}`,
      actions: {
        drop: "the finding is dismissed",
        answer: "the finding stands, and the coder must fix it with your text as guidance",
      },
      contents: { states },
    });
    rulings.push({ finding, dispute, upheld: action !== "drop", text });
  }
  return rulings;
}

/** The repo that a finding names, or else the first changed one that has its file. */
async function repoOf(
  context: Context,
  { states, changed }: Candidate,
  { repo, file }: ReviewFinding,
): Promise<string> {
  const writable = context.repos.map(({ name }) => name).filter((name) => context.writable.includes(name));
  const names = [...new Set([...changed, ...writable])];
  if (repo && names.includes(repo)) return repo;
  for (const name of names.length > 1 && file ? names : []) {
    const text = await context.repo(name).commits.readFile(stateOf(states, name).head, file);
    if (text !== undefined || file.startsWith(`${name}/`)) return name;
  }
  return names[0] ?? "";
}
