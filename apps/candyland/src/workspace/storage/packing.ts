import { join } from "node:path";
import type { Clone } from "../clone/clone.ts";
import {
  hasAlternates,
  isKept,
  isPartial,
  keepSharedPacks,
  looseObjectsOf,
  objectsFolderOf,
  packsOf,
} from "./object-files.ts";

export const MOST_LOOSE_OBJECTS = 100;
/** Packing leaves each pack at least twice as large as the next, so it always leaves fewer than this. */
const MOST_PACKS = 30;

/**
 * Packs the clone's loose objects once there are many, and merges its small packs. No object is deleted, whether or not
 * a ref reaches it, so this is safe beside running work. If git fails, the objects stay as they are.
 */
export async function packIfDue(clone: Clone): Promise<void> {
  // Merging would lose the mark of a partial clone's packs, and git before 2.41 mishandles those of an alternate.
  const canMerge = !isPartial(clone) && !hasAlternates(clone);
  const ownPacks = () => packsOf(clone).filter(({ name, isShared }) => !isShared && !isKept(clone, name));
  const isDue = () => looseObjectsOf(clone).length > MOST_LOOSE_OBJECTS || (canMerge && ownPacks().length > MOST_PACKS);
  if (!isDue()) return;
  const git = clone.git.withoutTimeout();
  await clone.queues.maintenance.add(async () => {
    if (!isDue()) return;
    keepSharedPacks(clone);
    const merge = ["repack", "--geometric=2", "-d", "-n", "-q", "--no-write-bitmap-index"];
    // git 2.31 lacks `--geometric`.
    if (canMerge && (await git.tryRun(merge)).code === 0) return;
    const input = looseObjectsOf(clone).join("\n");
    const pack = join(objectsFolderOf(clone), "pack", "pack");
    await git.tryRun(["pack-objects", "--quiet", "--non-empty", pack], { input: `${input}\n` });
    await git.tryRun(["prune-packed", "--quiet"]);
  });
}
