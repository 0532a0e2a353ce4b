import { CheckResult } from "@candyland/contracts";
import { z } from "zod";
import { isUnderCampaign } from "../../../lineage.ts";
import { excerpt } from "../../../text/strings.ts";
import type { RepoState } from "../../../workspace/repo-states.ts";
import type { Committed, EditWorkspace, Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { usersFilesIn } from "../users-edits.ts";

const LOG_CHARACTERS = 16_000;

/** What Candyland found when it committed and checked an agent's edits. Each problem is worded for the next agent. */
export const Verification = z.discriminatedUnion("kind", [
  /** Nothing is wrong so far. `checks` is empty until `checkCommit` has run them. */
  z.object({ kind: z.literal("ok"), commit: z.string(), checks: z.array(CheckResult) }),
  /** A check, a hook or a merge failed. `commit` is there if the edits could be committed. */
  z.object({ kind: z.literal("red"), problems: z.array(z.string()), commit: z.string().optional() }),
  /** The change holds what must never be published. Its author takes that out. */
  z.object({ kind: z.literal("refused"), problems: z.array(z.string()) }),
  z.object({ kind: z.literal("unchanged") }),
]);
export type Verification = z.infer<typeof Verification>;
export type Passed = Extract<Verification, { kind: "ok" }>;

export const ok = (commit: string, checks: CheckResult[] = []): Passed => ({
  kind: "ok",
  commit,
  checks,
});

export const red = (problem: string): Verification => ({ kind: "red", problems: [problem] });

export const problemsOf = (verification: Verification): string[] =>
  "problems" in verification ? verification.problems : [];

/** For a commit message or a title. Secrets are looked for twice: making text plain may alter one, or put one together. */
export const plainText = ({ redactor, forge }: Context, repo: Repo, text: string): string =>
  redactor.redactSuspected(forge.escapePlainText(repo.spec.hosted, redactor.redactSuspected(text)));

const HOOK_PROBLEM = "git could not commit the work. Fix what it objects to, and never skip a hook.";

export const verificationOfCommit = ({ redactor }: Context, result: Committed): Verification =>
  result.kind === "committed" ? ok(result.commit) : red(`${HOOK_PROBLEM}\n${redactor.redactKnown(result.output)}`);

/** Makes a private working commit of all that the worktree holds. */
export const commitEdits = async (context: Context, workspace: EditWorkspace, message: string): Promise<Verification> =>
  verificationOfCommit(context, await workspace.commit(plainText(context, context.repo(workspace.repoName), message)));

/** Refuses a commit that adds a known secret, an attachment, an oversized file or installed dependencies to `parents`. */
export async function refuseUnpublishable(
  context: Context,
  repo: Repo,
  commit: string,
  parents: string[],
): Promise<Verification> {
  const { redactor } = context;
  const { kept } = await usersFilesIn(context, repo.name, commit);
  const problems = await repo.unpublishableIn(commit, parents, redactor, kept);
  return problems.length === 0 ? ok(commit) : { kind: "refused", problems: problems.map(redactor.redactKnown) };
}

/**
 * The step that runs the checks on a commit. A check that is red on the base too is a failure only if the user named
 * it, and only for the finished work: not for one task, nor for one child of a campaign.
 */
export function checkCommit(context: Context, workspace: EditWorkspace, commit: string): Promise<Verification> {
  const mustEndGreen =
    hasNamedChecks(context, context.repo(workspace.repoName)) && !workspace.taskId && !isUnderCampaign(context.work);
  const isFailure = ({ status }: CheckResult) => status === "red" || (status === "red-on-base" && mustEndGreen);
  return context.step("check", Verification, async () => {
    const checks = await runChecks(context, workspace, commit);
    const problems = checks.filter(isFailure).map(describeRedCheck);
    return problems.length === 0 ? ok(commit, checks) : { kind: "red" as const, problems, commit };
  });
}

export const hasNamedChecks = ({ spec }: Context, repo: Repo): boolean =>
  spec.verify.length + repo.spec.settings.verify.length > 0;

/** The checks of all that a change can affect. Those that the user named always run, and a library can affect any. */
export async function checksAffectedBy(context: Context, repo: Repo, state: RepoState): Promise<string[]> {
  if (hasNamedChecks(context, repo)) return state.checks;
  return repo.spec.links ? repo.remainingChecks(state) : repo.selectChecks(state, "affected");
}

/** A task runs the checks of what it touches, and leaves those of its dependents to the integrated commit. */
export async function runChecks(context: Context, workspace: EditWorkspace, commit: string): Promise<CheckResult[]> {
  const { state, start, taskId, addedChecks } = workspace;
  const repo = await workspace.linkedRepo();
  const commands =
    taskId && !hasNamedChecks(context, repo)
      ? await repo.selectChecks({ ...state, base: start, head: commit }, "touched")
      : await checksAffectedBy(context, repo, { ...state, head: commit });
  return context.checker(repo, state.base, taskId).check({ commit, base: state.base, commands, added: addedChecks });
}

function describeRedCheck({ command, output, baseOutput }: CheckResult): string {
  const note =
    baseOutput === undefined ? "" : " It fails on the base commit too, but the user named this check, so it must pass.";
  return `The check \`${command}\` fails.${note}\n${excerpt(output, LOG_CHARACTERS)}`;
}
