import type { GcReport } from "@candyland/contracts";
import type { Git } from "../../workspace/git/git.ts";
import type { Needs } from "../dependencies.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { clonesInUse, dropSavedRefs, pruneClones, sizeOfSavedRefs } from "./saved-refs.ts";
import { dropTranscripts, findTranscripts, sizeOfTranscripts, type TranscriptNeeds } from "./transcripts.ts";
import { type Mark, markDropped, neededIn, type ReopenedPrs, readGroups, unneededIn } from "./unneeded-work.ts";

interface DropRequest {
  /** Work that ended before these times loses its transcripts, and its saved refs. */
  transcripts: string | undefined;
  savedRefs: string | undefined;
  reopened: ReopenedPrs;
  dryRun: boolean;
}

/** Drops what was asked for. Even if nothing was, it deletes the objects that an earlier drop had to leave. */
export async function dropOldWork(
  deps: TranscriptNeeds & RepoNeeds & Needs<"supervisor">,
  git: Git,
  { transcripts, savedRefs, reopened, dryRun }: DropRequest,
  kept: GcReport["kept"],
): Promise<Pick<GcReport, "dropped" | "needed">> {
  const { store, supervisor } = deps;
  const dropped: GcReport["dropped"] = {};
  const needed = new Map<string, string>();
  // Work that has only just ended is about to be released.
  if (transcripts || savedRefs) for (const { id } of store.work.unreleased()) await supervisor.settled(id);

  function select(mark: Mark, cutoff: string) {
    const groups = readGroups(store, cutoff, reopened);
    const works = unneededIn(groups, mark);
    for (const { id, why } of neededIn(groups, mark, cutoff)) needed.set(id, why);
    if (!dryRun) markDropped(store, works, mark);
    return { works, ids: works.flatMap((work) => (work[mark] ? [] : work.id)) };
  }

  if (savedRefs) {
    const { works, ids } = select("refsDroppedAt", savedRefs);
    if (dryRun) kept.push(...(await clonesInUse(deps, git, works)));
    else await dropSavedRefs(deps, git, works, kept);
    dropped.savedRefs = { work: ids, bytes: dryRun ? (await sizeOfSavedRefs(deps, git, works)).total : 0 };
  }
  const freed = dryRun ? 0 : await pruneClones(deps, git, kept);
  if (freed > 0) dropped.savedRefs = { work: dropped.savedRefs?.work ?? [], bytes: freed };
  if (transcripts) {
    const { works, ids } = select("transcriptsDroppedAt", transcripts);
    const bytes = dryRun
      ? sizeOfTranscripts(await findTranscripts(deps, works))
      : await dropTranscripts(deps, works, kept);
    dropped.transcripts = { work: ids, bytes };
  }
  return { dropped, needed: [...needed].map(([id, why]) => ({ id, why })) };
}
