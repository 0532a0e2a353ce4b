import { shortCommit } from "@candyland/contracts";
import { z } from "zod";
import type { RepoRow } from "../../../store/scoped/work-store.ts";
import { type RepoStates, stateOf, withRepoState } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { type Ended, failedEdit } from "../endings.ts";
import { freshBase } from "../prepare.ts";
import { mergeIntoWork } from "./integration-workspace.ts";

/* What the user has committed on the branch that `checkout` wrote. */

/** The run that was checked out, and its row for one repo. */
interface Source {
  id: string;
  row: RepoRow | undefined;
}

const ownSource = (run: Context, repo: Repo) => (): Source => ({ id: run.id, row: run.store.repo(repo.name) });

const Incoming = z
  .object({ branch: z.string(), tip: z.string(), ours: z.string(), theirs: z.string(), files: z.array(z.string()) })
  .nullable();

/** Takes the user's new commits into the run, in every repo. */
export async function takeInUsersCommits(run: Context, before: RepoStates) {
  let states = before;
  for (const repo of run.repos) {
    const merged = await mergeUsersCommits(run.scope(repo.name), repo, states, ownSource(run, repo));
    if (merged.kind === "ended") return merged;
    states = merged.states;
  }
  return { kind: "merged" as const, states, hasNew: states !== before };
}

/** Whether the user has committed since the run last took their commits in. */
export function hasUsersCommits(run: Context): Promise<boolean> {
  return run.step("users-commits", z.boolean(), async () => {
    for (const repo of run.repos) {
      if (await readMove(run, repo, ownSource(run, repo))) return true;
    }
    return false;
  });
}

/** Merges what the user has changed since `source` was checked out. A conflict goes to a debugger. */
export async function mergeUsersCommits(
  run: Context,
  repo: Repo,
  before: RepoStates,
  source: () => Source | undefined,
): Promise<{ kind: "merged"; states: RepoStates } | Ended> {
  const { name } = repo;
  const incoming = await run.step("read", Incoming, () => readIncoming(run, repo, stateOf(before, name).head, source));
  if (!incoming) {
    if (source()?.id !== run.id) await run.record("unchanged", () => followBranch(run, name, source()));
    return { kind: "merged", states: before };
  }

  const { branch, tip, ours, theirs, files } = incoming;
  const what = `the user's commits on ${branch}`;
  const merged = await mergeIntoWork(run, repo, withRepoState(before, name, { head: ours }), { commit: theirs, what });
  if (merged.kind !== "ok") return failedEdit(merged, "conflict", `Your commits on ${branch} could not be merged.`);

  await run.record("taken", () => {
    run.store.repeatNotice(`${name}: your commits on ${branch}, up to ${shortCommit(tip)}, are now part of the work.`);
    const own = source()?.id === run.id && { head: merged.commit };
    followBranch(run, name, source(), tip);
    // Following the branch has brought the files of the run that this one goes on from.
    const editedFiles = [...new Set([...(run.store.repo(name)?.editedByUser ?? []), ...files])];
    run.store.updateRepo(name, { editedByUser: editedFiles, ...own });
  });
  return { kind: "merged", states: withRepoState(before, name, { head: merged.commit }) };
}

/** Records how far the branch has been taken in. A run that goes on from another keeps following that one's branch. */
function followBranch({ id, store }: Context, repo: string, source: Source | undefined, tip?: string): void {
  const takeover = source?.row?.takeover;
  if (!takeover) return;
  const runId = takeover.runId ?? (source.id === id ? undefined : source.id);
  const editedByUser = store.repo(repo)?.editedByUser ?? source.row?.editedByUser;
  const moved = tip && { commit: tip, taken: tip };
  store.updateRepo(repo, { takeover: { ...takeover, ...moved, head: null, runId }, editedByUser });
}

/** The lock keeps a `checkout` from being seen between its write of the branch and that of the row. */
function readMove(run: Context, repo: Repo, source: () => Source | undefined) {
  if (!source()?.row?.takeover) return undefined;
  return run.workspaces.withBranchLock(async () => {
    const { id = run.id, row } = source() ?? {};
    const branch = repo.takeoverBranch(row?.takeover?.runId ?? id);
    const tip = await branch.tip();
    if (!row?.takeover || !tip || tip === row.takeover.commit) return undefined;
    return { branch: branch.name, tip, given: row.takeover };
  });
}

/** Two commits whose merge is the work with the user's change, even if the user has amended or rebased the branch. */
async function readIncoming(run: Context, repo: Repo, head: string, source: () => Source | undefined) {
  const move = await readMove(run, repo, source);
  if (!move) return null;
  const { commits } = repo;
  const { branch, tip, given } = move;
  // The branch also holds unfinished edits. They are taken only if no agent has since finished them in its own way.
  const files = given.head === head ? given.commit : head;
  const ours = await commits.withParents(files, [...new Set([head, given.commit])], `The work before ${branch}`);
  const theirs = await commits.commitToMerge(given.commit, tip);
  await repo.keep("takeover", ours);
  await repo.keep("takeover", theirs);
  return { branch, tip, ours, theirs, files: await filesEditedBetween(run, repo, given.commit, tip) };
}

/** If the user has rebased the branch onto a newer base, or merged one, what came with that is not their edit. */
async function filesEditedBetween(run: Context, repo: Repo, given: string, tip: string): Promise<string[]> {
  const { commits } = repo;
  const base = await commits.commonAncestor(await freshBase(run, repo), tip);
  const hasNewerBase = base !== undefined && !(await commits.contains(given, base));
  const onNewerBase = hasNewerBase ? await commits.mergedTree(given, base) : undefined;
  return (await commits.changes(onNewerBase ?? given, tip)).map(({ file }) => file);
}
