import { type CheckResult, runsToShowInFull } from "@candyland/contracts";
import { z } from "zod";
import type { AgentWorkspace } from "../../../agents/assignment.ts";
import { excerpt } from "../../../text/strings.ts";
import { together } from "../../../together.ts";
import { type Change, stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import type { CheckedChange } from "../evidence/check-results.ts";
import { unquoted } from "../evidence/commitments.ts";
import type { Observed } from "../evidence/observer.ts";
import { finished, type Task } from "../task-state.ts";
import { withLogFile } from "./logs.ts";

const PATCH_CHARACTERS = 100_000;
const GREEN_LOG_CHARACTERS = 1000;
const RED_LOG_CHARACTERS = 8000;

const PROOF_LOG_CHARACTERS = 3000;

/** What a coder says that it did. */
export const Account = z.object({ task: z.string(), summary: z.string() });
export type Account = z.infer<typeof Account>;

export const accountsOf = (tasks: Task[]): Account[] =>
  finished(tasks).map(({ title, note }) => ({ task: title, summary: note ?? "" }));

/** Adds the real diffs to a reviewer's brief. A long one is cut there, and whole in a file. */
export async function withDiffs(
  context: Context,
  workspace: AgentWorkspace,
  { states, changed }: Change,
): Promise<AgentWorkspace> {
  const folder = await context.workspaces.attachmentsFolder();
  const diffs = changed.map(async (repo) => {
    const { commits } = context.repo(repo);
    const { base, head: commit } = stateOf(states, repo);
    const [stat, { patch, truncated }] = await Promise.all([commits.stat(base, commit), commits.patch(base, commit)]);
    if (patch.length <= PATCH_CHARACTERS) return { repo, base, commit, stat, patch };

    const file = await context.workspaces.attach(
      `${repo}-${commit.slice(0, 12)}.diff`,
      truncated ? `${patch}\n[… cut here. See the rest with git diff ${base} ${commit} …]\n` : patch,
    );
    const cut = `\n[… cut after ${PATCH_CHARACTERS} of ${patch.length} characters. The whole diff is in ${file} …]`;
    return { repo, base, commit, stat, patch: patch.slice(0, PATCH_CHARACTERS).toWellFormed() + cut, file };
  });
  return { ...workspace, readable: [folder], extras: { ...workspace.extras, diffs: await together(diffs) } };
}

/** Adds the commitments, what Candyland has observed of them, and the coders' accounts as claims to test. */
export async function withEvidence(
  context: Context,
  workspace: AgentWorkspace,
  { commitments, proofs, oldTests, observations }: Observed,
  { accounts, attention = [] }: { accounts: Account[]; attention?: string[] },
): Promise<AgentWorkspace> {
  const shownProofs = proofs.map(async (whole) => {
    const { base: _, head: __, ...proof } = whole;
    const shown = runsToShowInFull(whole).map(({ stage, passed, output }, index, runs) => {
      const same = output && runs.slice(0, index).find((earlier) => earlier.output === output);
      const run = { stage, passed, output: same ? `The same as for ${same.stage}.` : output };
      return withLogFile(context, run, passed ? GREEN_LOG_CHARACTERS / 2 : PROOF_LOG_CHARACTERS);
    });
    return { ...proof, runs: await together(shown) };
  });
  const shownOldTests = oldTests.map(async ({ repo, files, failures }) => ({
    repo,
    files,
    failures: await together(failures.map((failure) => withLogFile(context, failure, RED_LOG_CHARACTERS))),
  }));
  const extras = {
    commitments,
    unquoted: commitments.length > 0 ? unquoted(context, commitments) : [],
    proofs: await together(shownProofs),
    oldTests: await together(shownOldTests),
    claims: accounts,
    attention: [...observations, ...attention],
  };
  return { ...workspace, extras: { ...workspace.extras, ...extras } };
}

/** Check results for a brief: little of a green log, and more of a red one. */
export const checksForBrief = ({ checks, consumerChecks = [] }: CheckedChange): CheckResult[] =>
  [...checks, ...consumerChecks].map(({ output, baseOutput, ...check }) => ({
    ...check,
    output: excerpt(output, check.status === "green" ? GREEN_LOG_CHARACTERS : RED_LOG_CHARACTERS),
    baseOutput: baseOutput && excerpt(baseOutput, RED_LOG_CHARACTERS),
  }));
