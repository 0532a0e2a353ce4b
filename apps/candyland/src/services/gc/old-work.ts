import type { GcReport } from "@candyland/contracts";
import type { Git } from "../../workspace/git/git.ts";
import type { Needs } from "../dependencies.ts";
import { clonesInUse, dropSavedRefs, pruneClones, sizeOfSavedRefs } from "./saved-refs.ts";
import { dropTranscripts, findTranscripts, sizeOfTranscripts, type TranscriptNeeds } from "./transcripts.ts";
import { findUnneeded, type Mark, markDropped } from "./unneeded-work.ts";

export type Collected = Pick<GcReport, "reclaimed" | "kept">;

interface DropRequest {
  /** Work that ended before these times loses its transcripts, and its saved refs. */
  transcripts: string | undefined;
  savedRefs: string | undefined;
  dryRun: boolean;
}

/** Drops what was asked for. Even if nothing was, it deletes the objects that an earlier drop had to leave. */
export async function dropOldWork(
  deps: TranscriptNeeds & Needs<"clones" | "supervisor">,
  git: Git,
  { transcripts, savedRefs, dryRun }: DropRequest,
  { reclaimed, kept }: Collected,
): Promise<Pick<GcReport, "dropped" | "needed">> {
  const { store, supervisor } = deps;
  const dropped: GcReport["dropped"] = {};
  const needed = new Map<string, string>();
  // Work that has only just ended is about to be released.
  if (transcripts || savedRefs) for (const { id } of store.work.unreleased()) await supervisor.settled(id);

  function select(mark: Mark, cutoff: string) {
    const found = findUnneeded(store, mark, cutoff);
    for (const { id, why } of found.needed) needed.set(id, why);
    if (!dryRun) markDropped(store, found.unneeded, mark);
    return { works: found.unneeded, ids: found.unneeded.flatMap((work) => (work[mark] ? [] : work.id)) };
  }

  if (savedRefs) {
    const { works, ids } = select("refsDroppedAt", savedRefs);
    if (dryRun) kept.push(...(await clonesInUse(deps, git, works)));
    else await dropSavedRefs(deps, git, works, kept);
    dropped.savedRefs = { work: ids, bytes: dryRun ? await sizeOfSavedRefs(deps, git, works) : 0 };
  }
  for (const { path, bytes } of dryRun ? [] : await pruneClones(deps, git, kept)) {
    if (dropped.savedRefs) dropped.savedRefs.bytes += bytes;
    else reclaimed.push({ path, bytes, savedTo: null });
  }
  if (transcripts) {
    const { works, ids } = select("transcriptsDroppedAt", transcripts);
    const bytes = dryRun
      ? sizeOfTranscripts(await findTranscripts(deps, works))
      : await dropTranscripts(deps, works, kept);
    dropped.transcripts = { work: ids, bytes };
  }
  return { dropped, needed: [...needed].map(([id, why]) => ({ id, why })) };
}
