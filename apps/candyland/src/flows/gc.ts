import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { type GcReport, isEnded } from "@candyland/contracts";
import PQueue from "p-queue";
import { isUnderWay } from "../engine/lifecycle.ts";
import type { Supervisor } from "../engine/supervisor.ts";
import { messageOf } from "../faults.ts";
import type { WorkRow } from "../store/work-rows.ts";
import { foldersIn, saveAll, worktreesOf } from "../workspace/reclaim.ts";
import { openWorkplace, type Ports } from "./context.ts";
import { release } from "./release.ts";

async function sizeOf(folder: string): Promise<number> {
  let bytes = 0;
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    bytes += entry.isDirectory() ? await sizeOf(path) : (await lstat(path)).size;
  }
  return bytes;
}

/** One at a time, or a sweep could save a worktree that another has half deleted. */
const sweeps = new PQueue({ concurrency: 1 });

/** Reclaims the worktrees that ended work still holds. Those of work that can go on stay, with their edits saved to refs. */
export function collectGarbage(ports: Ports, supervisor: Supervisor, dryRun: boolean): Promise<GcReport> {
  return sweeps.add(() => sweep(ports, supervisor, dryRun));
}

async function sweep(ports: Ports, supervisor: Supervisor, dryRun: boolean): Promise<GcReport> {
  const report: GcReport = { reclaimed: [], kept: [] };
  for (const id of foldersIn(ports.workFolder)) {
    const path = join(ports.workFolder, id);
    const work = ports.store.work.find(id);
    try {
      if (!work || !isEnded(work.status)) {
        report.kept.push({ path, why: await whyKept(ports, work, dryRun) });
        continue;
      }
      await supervisor.settled(id);
      if (!foldersIn(ports.workFolder).includes(id)) continue;
      // Throws for a folder that has to stay, so that a dry run says so too.
      worktreesOf(id, path, ports.clones, openWorkplace(ports, work).git);
      const bytes = await sizeOf(path);
      const saved = dryRun ? [] : await release(ports, work);
      report.reclaimed.push({ path, bytes, savedTo: saved.map(({ ref }) => ref).join(", ") || null });
    } catch (error) {
      report.kept.push({ path, why: messageOf(error) });
    }
  }
  return report;
}

async function whyKept(ports: Ports, work: WorkRow | undefined, dryRun: boolean): Promise<string> {
  if (!work) return "this store knows no such work";
  if (isUnderWay(work.status) || dryRun) return `it is ${work.status}`;
  const { folder, git } = openWorkplace(ports, work);
  const refs = (await saveAll(work.id, folder, ports.clones, git)).map(({ ref }) => ref);
  return `it is ${work.status}, and can go on${refs.length > 0 ? `; its edits are saved at ${refs.join(", ")}` : ""}`;
}
