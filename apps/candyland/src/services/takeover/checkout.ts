import { existsSync } from "node:fs";
import { type Branch, isDelivered, isEnded, type WorkRecord, whyNoCheckout, workerText } from "@candyland/contracts";
import { asRefusal, Refusal } from "../../errors.ts";
import { savedTasksOf } from "../../flows/run/saved-work.ts";
import { campaignBranchOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { RepoRow } from "../../store/tables/repos.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { workRecord } from "../../store/views/records.ts";
import { listOf } from "../../text/strings.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { localBranches } from "../../workspace/git/branch-names.ts";
import { INTEGRATION_SLOT, MAIN_TASK, taskSlot } from "../../workspace/repo-states.ts";
import { TakeoverBranch } from "../../workspace/takeover/takeover-branch.ts";
import { treeOfWork } from "../../workspace/takeover/tree-of-work.ts";
import { snapshotAt } from "../../workspace/takeover/worktree-snapshot.ts";
import type { Needs } from "../dependencies.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

type CheckoutNeeds = RepoNeeds & Needs<"supervisor">;

interface CheckedOut {
  branch: Branch;
  notices: string[];
}

/** Puts the work on local branches, and returns its record with those branches and what there is to say of them. */
export async function checkOut(deps: CheckoutNeeds, work: WorkRow): Promise<WorkRecord> {
  const { store } = deps;
  const refusal = (why: string) => new Refusal("wrong-status", `Cannot check out ${work.id}: ${why}.`);
  const why = whyNoCheckout(workRecord(store, work));
  if (why) throw refusal(why);
  const gone = store.repos.ofWork(work.id).find(({ path }) => !existsSync(path));
  if (gone) throw refusal(`${gone.path} is gone`);

  const results = work.kind === "campaign" ? await campaignBranches(deps, work) : [];
  for (const run of work.kind === "run" ? [work] : runsToCheckOut(store, work))
    results.push(...(await checkOutRun(deps, run, run === work).catch(asRefusal)));
  if (results.length === 0) throw refusal(`it has changed nothing${isEnded(work.status) ? "" : " yet"}`);
  return {
    ...workRecord(store, store.work.get(work.id)),
    branches: results.map(({ branch }) => branch),
    notices: results.flatMap(({ notices }) => notices),
  };
}

/** What has landed is on a local branch already. */
async function campaignBranches(deps: CheckoutNeeds, campaign: WorkRow): Promise<CheckedOut[]> {
  const name = campaignBranchOf(campaign);
  const results: CheckedOut[] = [];
  for (const repo of openRepos(deps, campaign).repos) {
    const commit = (await localBranches(repo.checkout)).get(name);
    if (commit) results.push({ branch: { repo: repo.name, name, commit }, notices: [] });
  }
  return results;
}

/** The runs whose work is nowhere else. A quest that has none gives those that it has delivered. */
function runsToCheckOut(store: Store, { id, kind }: WorkRow): WorkRow[] {
  const runs = store.work.runsUnder(id).filter(({ status }) => status !== "no-change");
  const undelivered = runs.filter(({ status }) => !isDelivered(status));
  return undelivered.length > 0 || kind === "campaign" ? undelivered : runs;
}

async function checkOutRun(deps: CheckoutNeeds, run: WorkRow, withUnchanged: boolean): Promise<CheckedOut[]> {
  const { store, supervisor, clones } = deps;
  if (isEnded(store.work.get(run.id).status)) await supervisor.settled(run.id);
  const { repos, spec } = openRepos(deps, run);
  const results: CheckedOut[] = [];
  for (const repo of repos.filter(({ name }) => spec.writable?.includes(name) ?? true)) {
    const work = await readWork(store, run, repo);
    if (!withUnchanged && work.tree === (await repo.clone.treeOf(work.parent))) continue;
    const { branch, notices } = await clones.branchLock.add(() => writeBranch(store, run, repo, work));
    results.push({ branch, notices: [...notices, ...editsOnWorker(store, run, repo)] });
  }
  return results;
}

/** A worker sends only commits, so what its agents are editing now cannot be checked out. */
function editsOnWorker(store: Store, { id }: WorkRow, { name }: ClonedRepo): string[] {
  const worker = store.placements.current(id)?.worker.name;
  if (!worker) return [];
  return [
    `${name}: the branch has what ${id} has committed. Edits under way on the worker ${workerText(worker)} are not in it.`,
  ];
}

function rowOf(store: Store, run: WorkRow, { name }: ClonedRepo): RepoRow {
  const row = store.repos.ofWork(run.id).find((row) => row.name === name);
  if (!row) throw new Error(`${run.id} has no repo named ${name}`);
  return row;
}

/** The files of the run as they are now. The rows are read last, since a task records its commit before it gives up its worktree. */
async function readWork(store: Store, run: WorkRow, repo: ClonedRepo) {
  const tasksNow = () => store.tasks.ofRun(run.id).filter((task) => task.repo === repo.name);
  // Until there is a plan, the tech lead may be building.
  const ofTechLead = tasksNow().length === 0 ? await snapshotAt(repo, taskSlot(MAIN_TASK)) : undefined;
  const ofTasks = new Map<string, string | undefined>();
  for (const { id } of tasksNow().filter(({ state }) => state === "running" || state === "blocked"))
    ofTasks.set(id, (await snapshotAt(repo, taskSlot(id)))?.commit);
  const integrated = await snapshotAt(repo, INTEGRATION_SLOT);

  const row = rowOf(store, run, repo);
  const tasks = tasksNow();
  const head = row.head ?? row.start ?? row.baseCommit;
  const unfinished = tasks.flatMap(({ id, state }) => (state === "done" ? [] : (ofTasks.get(id) ?? [])));
  if (ofTechLead) unfinished.push(ofTechLead.commit);
  const saved = savedTasksOf(row, tasks, { hasOtherWork: unfinished.length > 0 }).missing;
  // A worktree that the work has moved on from holds older files than the head.
  const first = row.head && !row.delivered && integrated?.start === head ? integrated.commit : head;
  const parent = row.delivered ?? row.onto ?? row.baseCommit;
  const commits = [...saved.map(({ commit }) => commit), ...unfinished];
  const takenIn = row.takeover?.taken;
  return { ...(await treeOfWork(repo, { parent, takenIn, head, first, commits })), parent, head };
}

async function writeBranch(
  store: Store,
  run: WorkRow,
  repo: ClonedRepo,
  { tree, parent, head, conflicts, withAttachments }: Awaited<ReturnType<typeof readWork>>,
): Promise<CheckedOut> {
  const { takeover } = rowOf(store, run, repo);
  const branch = new TakeoverBranch(repo, takeover?.runId ?? run.id);
  const { name } = branch;
  const result = (commit: string, ...notices: string[]) => ({ branch: { repo: repo.name, name, commit }, notices });
  const tip = await branch.tip();
  if (tip && tip !== takeover?.commit)
    return result(
      tip,
      `${repo.name}: ${name} has commits of yours that the work has not taken in, so it stays as it is.`,
    );
  if (tip && tree === (await repo.clone.treeOf(tip))) return result(tip);
  if (tip && (await branch.isCheckedOut()))
    return result(tip, `${repo.name}: the work has moved on, but ${name} is checked out, so it stays as it is.`);

  const commit = await branch.commit(tree, parent, tip);
  await branch.moveTo(commit);
  store.repos.update(run.id, repo.name, { takeover: { ...takeover, commit, head } });
  const notices = [
    conflicts.length > 0 && `tasks that are not yet merged conflict in ${listOf(conflicts)}. See the markers there.`,
    withAttachments.length > 0 &&
      `the edits to ${listOf(withAttachments)} are left out, since they hold an attachment that may not be committed.`,
  ];
  return result(commit, ...notices.flatMap((notice) => (notice ? `${repo.name}: ${notice}` : [])));
}
