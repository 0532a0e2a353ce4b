import { join } from "node:path";
import { type GcInput, type GcReport, isEnded } from "@candyland/contracts";
import PQueue from "p-queue";
import type { Home } from "../../config/home.ts";
import { isInProgress } from "../../engine/lifecycle.ts";
import { badInput, messageOf } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import { removeRemoteCredentials } from "../../workspace/clone/remote-credentials.ts";
import { foldersIn, removeFolder, sizeOf } from "../../workspace/files/folders.ts";
import { Git } from "../../workspace/git/git.ts";
import { pooledWorktrees } from "../../workspace/worktrees/pool.ts";
import { saveAll, sizeOfWork, worktreesOf } from "../../workspace/worktrees/release.ts";
import type { Needs } from "../dependencies.ts";
import { idleClones, release } from "../execution/release.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { nowIn, parseTime, toStoredTime } from "../times.ts";
import { collectAttachments } from "./attachments.ts";
import { measureHome } from "./holdings.ts";
import { dropOldWork } from "./old-work.ts";
import { reopenedPrs } from "./reopened-prs.ts";

export type GcNeeds = RepoNeeds & Needs<"supervisor" | "runtimes" | "attachmentsFolder">;

type Collected = Pick<GcReport, "reclaimed" | "kept">;

const GIT_TIMEOUT_MS = 60_000;

/** Collections run one at a time, or one could save a worktree that another has half deleted. */
const collections = new PQueue({ concurrency: 1 });

export const betweenCollections = <T>(task: () => Promise<T>): Promise<T> => collections.add(task);

/**
 * Deletes the pooled worktrees, those that ended work still holds, the package caches of repos with no work, and the
 * attachments of finished work. The worktrees of work that can continue stay, with their edits saved to refs.
 * Transcripts and saved refs are dropped only on request.
 */
export function collectGarbage(deps: GcNeeds, home: Home, input: GcInput): Promise<GcReport> {
  const { dryRun = false } = input;
  const cutoffs = cutoffsOf(input);
  const git = new Git(deps.workFolder, deps.environments.sidecar, GIT_TIMEOUT_MS);
  const pooled = () => pooledWorktrees(deps.clones, git);
  return collections.add(async () => {
    const report: Collected = { reclaimed: [], kept: [] };
    for (const { path } of pooled()) report.reclaimed.push({ path, bytes: await sizeOf(path), savedTo: null });
    for (const id of foldersIn(deps.workFolder)) await collectWork(deps, id, dryRun, report);
    // This comes later, since the worktrees of ended work have just joined the pool.
    for (const worktree of dryRun ? [] : pooled())
      await worktree.delete().catch((error) => keep(report, worktree.path, error));
    for (const clone of idleClones(deps, git)) await collectCaches(clone, dryRun, report);
    const reopened = await reopenedPrs(deps, Object.values(cutoffs));
    const old = await dropOldWork(deps, git, { ...cutoffs, reopened, dryRun }, report.kept);
    await collectAttachments(deps, dryRun, report);
    return { ...report, ...old, ...(await measureHome(deps, home, git, reopened)) };
  });
}

function cutoffsOf({ transcripts, savedRefs, timeZone }: GcInput) {
  const origin = { now: nowIn(timeZone), direction: "past" } as const;
  function parse(flag: string, text?: string): string | undefined {
    if (text === undefined) return undefined;
    const cutoff = parseTime(flag, text, origin);
    if (cutoff > origin.now) throw badInput(`${flag} ${text} is in the future. Give an age, such as 30d.`);
    return toStoredTime(cutoff);
  }
  return { transcripts: parse("--transcripts", transcripts), savedRefs: parse("--saved-refs", savedRefs) };
}

async function collectCaches(clone: Clone, dryRun: boolean, report: Collected): Promise<void> {
  const path = clone.cachesFolder;
  if (!dryRun) removeRemoteCredentials(clone);
  const bytes = await sizeOf(path);
  if (bytes > 0) report.reclaimed.push({ path, bytes, savedTo: null });
  if (!dryRun) await removeFolder(path).catch((error) => keep(report, path, error));
}

function keep(report: Collected, path: string, error: unknown): void {
  report.reclaimed = report.reclaimed.filter((folder) => folder.path !== path);
  report.kept.push({ path, why: messageOf(error) });
}

async function collectWork(deps: GcNeeds, id: string, dryRun: boolean, report: Collected) {
  const path = join(deps.workFolder, id);
  const work = deps.store.work.find(id);
  try {
    if (!work || !isEnded(work.status)) return void report.kept.push({ path, why: await whyKept(deps, work, dryRun) });
    await deps.supervisor.settled(id);
    if (!foldersIn(deps.workFolder).includes(id)) return;
    // Throws for a folder that has to stay, so that a dry run says so too.
    worktreesOf(path, deps.clones, openRepos(deps, work).git);
    const bytes = await sizeOfWork(path);
    const saved = dryRun ? [] : await release(deps, work);
    if (!dryRun) deps.supervisor.markReleased(id);
    report.reclaimed.push({ path, bytes, savedTo: saved.map(({ ref }) => ref).join(", ") || null });
  } catch (error) {
    keep(report, path, error);
  }
}

async function whyKept(deps: GcNeeds, work: WorkRow | undefined, dryRun: boolean): Promise<string> {
  if (!work) return "this store knows no such work";
  if (isInProgress(work.status) || dryRun) return `it is ${work.status}`;
  const refs = (await saveAll(openRepos(deps, work), deps.clones)).map(({ ref }) => ref);
  return `it is ${work.status}, and can go on${refs.length > 0 ? `; its edits are saved at ${refs.join(", ")}` : ""}`;
}
