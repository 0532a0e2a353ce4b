import { existsSync } from "node:fs";
import { mainTask } from "../../flows/run/planning/plan.ts";
import { STOPPED_FIRST } from "../../flows/run/saved-work.ts";
import { payersOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { removeRemoteCredentials } from "../../workspace/clone/remote-credentials.ts";
import type { Git } from "../../workspace/git/git.ts";
import { INTEGRATION_SLOT, MAIN_TASK, taskSlot } from "../../workspace/repo-states.ts";
import { packIfDue } from "../../workspace/storage/packing.ts";
import { archiveRefs } from "../../workspace/storage/work-refs.ts";
import { deleteStalePooled } from "../../workspace/worktrees/pool.ts";
import { releaseAll, type SavedWorktree, saveAll } from "../../workspace/worktrees/release.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { refOwnerOf } from "../ref-owner.ts";

/** Releases the worktrees of work that has ended, once their edits are saved. */
export async function release(deps: RepoNeeds, work: WorkRow): Promise<SavedWorktree[]> {
  const { store, clones } = deps;
  const opened = openRepos(deps, work);
  const { folder, git, workspaces } = opened;
  await workspaces.watchCheckouts("work-ended");
  const saved = await saveAll(opened, clones);
  if (work.status === "stopped") store.transactions.run(() => recordInterruptedEdits(store, work, saved));
  await releaseAll(folder, clones, git);
  if (work.status === "stopped") await adoptPrs(deps, work);
  await tidyClones(store, work, opened.repos, saved);
  await deleteStalePooled(clones, git);
  // A clone keeps the checkout's credentials only while they are needed.
  for (const clone of idleClones(deps, git)) removeRemoteCredentials(clone);
  return saved;
}

/**
 * A quest may start runs without end, so the refs of one that is done or changed nothing go to the quest's archive.
 * Other runs keep theirs, which name work that is nowhere else. So does a worker, since the sidecar has yet to read them.
 */
async function tidyClones(store: Store, work: WorkRow, repos: ClonedRepo[], saved: SavedWorktree[]): Promise<void> {
  const questId = payersOf(work).find((id) => store.work.find(id)?.kind === "quest");
  if (work.kind !== "run" || !questId) return;
  const isArchived = work.status === "done" || work.status === "no-change";
  const ofTasks = store.tasks.ofRun(work.id).flatMap(({ savedRef }) => savedRef ?? []);
  const named = [...ofTasks, ...saved.map(({ ref }) => ref)];
  for (const { clone, spec } of repos.filter(({ clone }) => existsSync(clone.path))) {
    if (spec.isMirror) await packIfDue(clone);
    else if (isArchived) await archiveRefs(clone, questId, refOwnerOf(store, work, spec), named);
  }
}

/** Records the edits that a stop interrupted, so that `diff` and `--from` find them. */
function recordInterruptedEdits(store: Store, { id, title }: WorkRow, saved: SavedWorktree[]): void {
  // What a tech lead was building has no task until its plan is stored.
  const ofTechLead = saved.find(({ slot, commit, start }) => slot === taskSlot(MAIN_TASK) && commit !== start);
  if (ofTechLead && store.tasks.ofRun(id).length === 0) {
    const { repo, start } = ofTechLead;
    store.tasks.replan(id, [], [{ ...mainTask(title, store.work.input(id).spec.instruction), repo, start }]);
  }
  const unfinished = store.tasks.ofRun(id).filter(({ state }) => ["running", "pending", "blocked"].includes(state));
  for (const task of unfinished) {
    const edits = saved.find(
      ({ slot, repo, commit }) => slot === taskSlot(task.id) && repo === task.repo && commit !== task.start,
    );
    const kept = edits && { savedCommit: edits.commit, savedRef: edits.ref };
    store.tasks.update(id, task.id, { state: "skipped", note: STOPPED_FIRST, ...kept });
  }
  for (const { name, head, delivered } of store.repos.ofWork(id)) {
    const integrated = saved.find(({ slot, repo }) => slot === INTEGRATION_SLOT && repo === name);
    // A worktree that the work has moved on from holds older files than the head.
    if (integrated && head && !delivered && (integrated.start ?? head) === head)
      store.repos.update(id, name, { head: integrated.commit });
  }
}

/** Records a pull request that the forge opened just before a stop, and whose response never arrived. */
async function adoptPrs(deps: RepoNeeds, work: WorkRow): Promise<void> {
  const { store } = deps;
  const { spec, forge } = openRepos(deps, work);
  const known = store.prs.ofWork(work.id).map(({ repo }) => repo);
  for (const { name, branch } of spec.deliver === "pr" ? store.repos.ofWork(work.id) : []) {
    const hosted = spec.repos.find((repo) => repo.name === name)?.hosted;
    const pr = hosted && branch && !known.includes(name) && (await forge.findPr(hosted, branch));
    if (pr) store.prs.save(work.id, { repo: name, ...pr });
  }
}

/** The clones that neither work that can go on nor a tracked pull request needs. */
export function idleClones({ store, clones }: RepoNeeds, git: Git): Clone[] {
  const activeWork = [...store.work.unended(), ...store.prs.open().map(({ work }) => work)];
  const repos = activeWork.flatMap(({ id }) => store.work.input(id).spec.repos);
  const inUse = new Set(repos.map(({ gitDir }) => clones.of(gitDir, git).path));
  return clones.all(git).filter(({ path }) => !inUse.has(path));
}
