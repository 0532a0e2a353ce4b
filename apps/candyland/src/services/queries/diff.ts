import type { RepoDiff } from "@candyland/contracts";
import type { Store } from "../../store/store.ts";
import type { RepoRow } from "../../store/tables/repos.ts";
import { lastCommitOf } from "../../store/tables/tasks.ts";
import { awaitsApproval, type WorkRow } from "../../store/tables/work.ts";
import { proposedPrOf } from "../../store/views/records.ts";
import type { Needs } from "../dependencies.ts";
import { requireSavedRefs } from "../dropped-refs.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

type DiffRange = Pick<RepoDiff, "taskId" | "base" | "commit">;

/**
 * What the work has changed so far, and what its descendants await approval for: all that approving it would deliver.
 */
export async function diffOf(
  deps: RepoNeeds & Needs<"lifecycle">,
  work: WorkRow,
  options: { binary: boolean },
): Promise<RepoDiff[]> {
  requireSavedRefs(work, "show the changes of");
  const diffs: RepoDiff[] = [];
  for (const owner of [work, ...deps.lifecycle.descendants(work.id).filter(awaitsApproval)]) {
    const rows = deps.store.repos.ofWork(owner.id);
    for (const { name, commits } of openRepos(deps, owner).workspaces.repos) {
      const row = rows.find((row) => row.name === name);
      for (const range of row ? rangesOf(deps.store, owner, row) : []) {
        const patch = await commits.patch(range.base, range.commit, options);
        const proposedPr = row && awaitsApproval(owner) ? proposedPrOf(row) : undefined;
        diffs.push({ workId: owner.id, repo: name, ...range, ...patch, proposedPr });
      }
    }
  }
  return diffs;
}

/**
 * The commit that awaits approval; or else the integrated result; or, before that, saved work and each task's changes.
 */
function rangesOf(store: Store, work: WorkRow, { name, baseCommit, start, head, onto, offered }: RepoRow): DiffRange[] {
  // A follow-up starts from its pull request's branch, which is published already.
  const unchanged = work.mode === "follow-up" ? start : baseCommit;
  const upTo = (commit: string | null) =>
    commit && commit !== unchanged ? [{ taskId: null, base: baseCommit, commit }] : [];
  // Its approval adds one commit to that branch.
  if (awaitsApproval(work))
    return upTo(offered).map((range) => (work.mode === "follow-up" && onto ? { ...range, base: onto } : range));
  if (head && head !== start) return upTo(head);

  const ofTasks = store.tasks.ofRun(work.id).flatMap((task) => {
    const commit = lastCommitOf(task);
    return task.repo === name && task.start && commit ? [{ taskId: task.id, base: task.start, commit }] : [];
  });
  return [...(work.kind === "run" ? upTo(start) : []), ...ofTasks];
}
