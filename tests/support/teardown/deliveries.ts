import { deepStrictEqual } from "node:assert";
import { existsSync, readdirSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { git as runGit } from "@candyland/replay";
import { storeFileOf, withStore } from "../store-file.ts";

/*
 * What must hold of everything that a world has delivered. It reads the store and git itself, and trusts none of the
 * sidecar's own merging or bookkeeping of approvals.
 */

const NEEDS_APPROVAL = "work.autonomy_level = 'L2' and work.campaign_id is null and work.mode is not 'solo'";

const queries = {
  /** Each finished task, with each delivery that must hold it: its run's, and that of its campaign. */
  tasks: `
    select tasks.work_id as runId, tasks.id, tasks.start, tasks."commit", delivery.work_id as workId, delivery.delivered,
      (select max(seq) from events where run_id = tasks.work_id and task_id = tasks.id and kind = 'task.state') as doneAt
    from tasks
    join work on work.id = tasks.work_id
    join repos own on own.work_id = work.id and own.name = tasks.repo and own.delivered is not null
    join repos delivery on delivery.work_id in (work.id, work.campaign_id) and delivery.name = tasks.repo
    where tasks.state = 'done' and tasks."commit" is not null and delivery.delivered is not null
      and work.refs_dropped_at is null`,
  edits: `
    select seq, data ->> 'input' as input from events join agents on agents.id = events.agent_id
    where kind = 'agent.tool-call' and role in ('coder', 'debugger') and data ->> 'tool' in ('Write', 'Edit', 'Bash')`,
  deliveries: `
    select work.id as workId, data ->> 'repo' as repo, data ->> 'commit' as "commit", at
    from events join work on work.id = coalesce(events.run_id, events.quest_id, events.campaign_id)
    where events.kind = 'branch.delivered' and work.refs_dropped_at is null and ${NEEDS_APPROVAL}`,
  approvals: `select work_id as workId, repo, coalesce(tree, "commit") as approved, at from approvals`,
  neverApproved: `select id, kind from work where ${NEEDS_APPROVAL} and id not in (select work_id from approvals)`,
};

export async function assertDeliveriesHold(world) {
  const rows = readRows(storeFileOf(world));
  if (!rows) return;
  const git = (...args: string[]) => gitInClones(world, args);
  // A test that deletes the clones has deleted the commits to compare.
  const hasClones = existsSync(clonesFolderOf(world));
  const faults = [
    ...(hasClones ? await lostChanges(git, rows) : []),
    ...(hasClones ? await unapprovedDeliveries(git, rows) : []),
    ...(await unapprovedBranches(world, rows)),
  ];
  deepStrictEqual(faults, [], faults.join("\n"));
}

/** Nothing if no sidecar of this version has had the store, as in a test of one that is damaged or foreign. */
function readRows(file: string) {
  if (!existsSync(file)) return undefined;
  try {
    return withStore(file, (sqlite) => {
      const newestColumn = "select 1 from pragma_table_info('work') where name = 'refs_dropped_at'";
      if (!sqlite.prepare(newestColumn).get()) return undefined;
      return Object.fromEntries(Object.entries(queries).map(([name, query]) => [name, sqlite.prepare(query).all()]));
    });
  } catch (error) {
    if (/^SQLITE_(NOTADB|CORRUPT|CANTOPEN)/.test(error.code)) return undefined;
    throw error;
  }
}

const clonesFolderOf = (world) => join(world.env.CANDYLAND_HOME, "repos");

/** Runs git where it sees the objects of every clone. */
function gitInClones(world, args: string[]) {
  const folder = clonesFolderOf(world);
  const clones = readdirSync(folder).flatMap((name) => (name.endsWith(".git") ? join(folder, name) : []));
  const objects = clones.map((clone) => join(clone, "objects")).join(delimiter);
  const env = { PATH: world.env.PATH, GIT_ALTERNATE_OBJECT_DIRECTORIES: objects, GIT_LITERAL_PATHSPECS: "1" };
  return runGit(clones[0], env, ...args);
}

/** A change may be undone only by a later tool call of an editing agent that names the file. */
async function lostChanges(git, { tasks, edits }) {
  const faults = [];
  for (const task of tasks) {
    const wasEdited = (file) => edits.some(({ seq, input }) => seq > task.doneAt && input.includes(basename(file)));
    for (const file of await undoneFiles(git, task)) {
      if (!wasEdited(file))
        faults.push(`What ${task.workId} delivered lacks the change to ${file} of task ${task.id} of ${task.runId}.`);
    }
  }
  return faults;
}

/** Where the delivery has a file or some lines as they were before the task. Lines that were rewritten are not undone. */
async function undoneFiles(git, { start, commit, delivered }) {
  const names = async (...args) => (await git("diff", "--name-only", "-z", ...args)).split("\0").filter(Boolean);
  const changed = await names("--no-renames", start, commit);
  const changedSince = await names("--find-renames", "--diff-filter=r", commit, delivered);
  const undone = [];
  for (const file of changed.filter((file) => changedSince.includes(file))) {
    const [own, later] = [await hunks(git, start, commit, file), await hunks(git, commit, delivered, file)];
    const [added, removed] = [own.flatMap((hunk) => hunk.added), own.flatMap((hunk) => hunk.removed)];
    const takesBack = (hunk) =>
      hunk.added.every((line) => removed.includes(line)) &&
      (hunk.added.length > 0 || hunk.removed.some((line) => added.includes(line)));
    const isAsBefore = (await names(start, delivered, "--", file)).length === 0;
    const has = async (at) => (await git("ls-tree", at, "--", file)) !== "";
    const wasPurgedFromBase = async () => (await has(start)) && !(await has(`${delivered}^`));
    if ((isAsBefore || later.some(takesBack)) && !(await wasPurgedFromBase())) undone.push(file);
  }
  return undone;
}

async function hunks(git, from: string, to: string, file: string) {
  const patch = await git("diff", "--unified=0", "--no-renames", from, to, "--", file);
  const linesOf = (hunk, sign) => hunk.split("\n").flatMap((line) => (line.startsWith(sign) ? line.slice(1) : []));
  return patch
    .split(/^@@.*\n/m)
    .slice(1)
    .map((hunk) => ({ added: linesOf(hunk, "+"), removed: linesOf(hunk, "-") }));
}

async function unapprovedDeliveries(git, { deliveries, approvals }) {
  const faults = [];
  for (const { workId, repo, commit, at } of deliveries) {
    const earlier = approvals.filter((given) => given.workId === workId && given.repo === repo && given.at <= at);
    const names = [commit, ...earlier.map(({ approved }) => approved)].map((name) => `${name}^{tree}`);
    const [tree, ...approved] = (await git("rev-parse", ...names)).split("\n");
    if (!approved.includes(tree)) faults.push(`${workId} delivered ${commit} in ${repo} with no approval of its tree.`);
  }
  return faults;
}

/** A default name ends in the start of the work's id, and a pattern may hold all of it. */
const isNamedIn = (branches: string, id: string) =>
  branches.includes(id) || new RegExp(`[/-]${id.slice(2, 7)}$`, "m").test(branches);

/** A branch that went out with no event. A campaign's local branch is where its children land, and no delivery. */
async function unapprovedBranches(world, { neverApproved }) {
  const faults = [];
  for (const { path, remote } of neverApproved.length > 0 ? world.checkouts : []) {
    for (const place of [path, remote?.path].filter((place) => place && existsSync(place))) {
      const listed = await runGit(place, { PATH: world.env.PATH }, "for-each-ref", "refs/heads");
      // A branch that the user asked for with `checkout` is no delivery.
      const branches = place === path ? listed.replace(/refs\/heads\/takeover-.*/g, "") : listed;
      const out = neverApproved.filter(({ id, kind }) => isNamedIn(branches, id) && (kind === "run" || place !== path));
      faults.push(...out.map(({ id }) => `${id} has a branch in ${place} with no approval.`));
    }
  }
  return faults;
}
