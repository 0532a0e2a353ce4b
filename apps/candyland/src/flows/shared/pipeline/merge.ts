import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import { lockfileAt } from "../../../workspace/setup/lockfiles.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import type { EditJob } from "../jobs/edit-job.ts";
import { commitEdits, ok, type Passed, plainText, problemsOf, red, Verification } from "../jobs/verification.ts";

export interface Incoming {
  commit: string;
  /** What is being merged in, as a phrase: "task api". */
  what: string;
  /** It stands for a branch that was force-pushed, perhaps to get something out of its history. */
  isRewrite?: boolean;
}

const StartedMerge = z.object({ verification: Verification, conflicts: z.array(z.string()) });

const REWRITTEN =
  "That branch was force-pushed, perhaps to remove a secret or a large file. Keep only this work's own change, and bring " +
  "back nothing that the rewrite took out.";

/** Merges a commit into the workspace. A conflict, or a hook's refusal, becomes a debugger's job, which `resolve` runs. */
export async function merge<C extends Context, Resolution>(
  context: C,
  workspace: EditWorkspace,
  incoming: Incoming,
  resolve: (context: C, edit: EditJob) => Promise<Resolution>,
): Promise<(Passed & { wasClean: boolean }) | Resolution> {
  const { verification, conflicts } = await context.step("merge", StartedMerge, () =>
    startMerge(context, workspace, incoming),
  );
  if (verification.kind === "ok") return { ...verification, wasClean: conflicts.length === 0 };

  return resolve(context.scope("resolve"), {
    workspace,
    job: "repair",
    purpose: "finishing",
    feedback: problemsOf(verification),
    verify: (attempt) =>
      attempt.step("commit", Verification, () => finishMerge(attempt, workspace, incoming, conflicts)),
  });
}

async function startMerge(context: Context, workspace: EditWorkspace, incoming: Incoming) {
  const message = `Merge ${incoming.what}`;
  const plain = plainText(context, context.repo(workspace.repoName), message);
  const merged = await workspace.mergeWithoutWorktree(incoming.commit, plain);
  if (merged) return { verification: ok(merged), conflicts: [] };

  const { conflicts, isResolved } = await workspace.startMerge(incoming.commit);
  if (isResolved) return { conflicts, verification: await commitEdits(context, workspace, message) };

  const lines = [
    `Merging ${incoming.what} (${incoming.commit}) has conflicts in: ${listOf(conflicts, 50)}.`,
    "The merge is in progress in your worktree.",
    ...(incoming.isRewrite ? await keepRewrite(workspace, incoming.commit, conflicts) : []),
    ...conflicts.flatMap((file) => {
      const command = lockfileAt(file)?.regenerate;
      return command ? [`Regenerate ${file} with \`${command}\` once its manifest is resolved.`] : [];
    }),
  ];
  return { conflicts, verification: red(lines.join("\n")) };
}

/** git would keep a file that the work changed and the rewrite removed, and with it all that was to be removed. */
async function keepRewrite(workspace: EditWorkspace, commit: string, conflicts: string[]): Promise<string[]> {
  const removed = await workspace.deleteAbsentFrom(commit, conflicts);
  if (removed.length === 0) return [REWRITTEN];
  return [
    REWRITTEN,
    `The rewrite removed ${listOf(removed, 50)}, which this work had changed. That is deleted in your worktree, and must ` +
      "stay so. If the work needs its own lines from there, `git log -p HEAD` shows them: put them in another file.",
  ];
}

async function finishMerge(context: Context, workspace: EditWorkspace, incoming: Incoming, conflicts: string[]) {
  const marked = await workspace.filesWithConflictMarkers(conflicts);
  if (marked.length > 0) return red(`Conflict markers are still in: ${listOf(marked, 50)}.`);

  const committed = await commitEdits(context, workspace, `Merge ${incoming.what}`);
  const isAbandoned = committed.kind === "ok" && !(await workspace.contains(incoming.commit));
  return isAbandoned ? red(`The merge was abandoned. Run \`git merge ${incoming.commit}\` and resolve it.`) : committed;
}
