import { existsSync, lstatSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Clone } from "../clone/clone.ts";
import { namesIn } from "../files/folders.ts";

export const objectsFolderOf = ({ path }: Clone): string => join(path, "objects");

const packFolderOf = (clone: Clone) => join(objectsFolderOf(clone), "pack");

export const looseObjectsOf = (clone: Clone): string[] =>
  namesIn(objectsFolderOf(clone))
    .filter((folder) => /^[\da-f]{2}$/.test(folder))
    .flatMap((folder) => namesIn(join(objectsFolderOf(clone), folder)).map((name) => folder + name))
    .filter((id) => /^[\da-f]+$/.test(id));

/** `isShared` says that the pack is hard-linked with the checkout's, and so takes no space of its own. */
export const packsOf = (clone: Clone): { name: string; bytes: number; isShared: boolean }[] =>
  namesIn(packFolderOf(clone)).flatMap((name) => {
    const stats = name.endsWith(".pack") && lstatSync(join(packFolderOf(clone), name), { throwIfNoEntry: false });
    return stats ? [{ name, bytes: stats.size, isShared: stats.nlink > 1 }] : [];
  });

/**
 * Marks the shared packs so that git leaves them alone, since a new pack with their objects would be a second copy of
 * the user's history. `--keep-pack` cannot do this: with `--geometric`, git before 2.37 may delete such a pack.
 */
export function keepSharedPacks(clone: Clone): void {
  for (const { name, isShared } of packsOf(clone))
    if (isShared && !isKept(clone, name)) writeFileSync(keepFileOf(clone, name), "");
}

export const isKept = (clone: Clone, pack: string): boolean => existsSync(keepFileOf(clone, pack));

const keepFileOf = (clone: Clone, pack: string) => join(packFolderOf(clone), pack.replace(/pack$/, "keep"));

export const isPartial = (clone: Clone): boolean =>
  namesIn(packFolderOf(clone)).some((name) => name.endsWith(".promisor"));

export const hasAlternates = (clone: Clone): boolean => existsSync(join(objectsFolderOf(clone), "info", "alternates"));

/** Gives an object's file its place in the clone. git deletes a folder that packing has emptied, at any moment. */
export function placeObject(from: string, to: string): void {
  const move = () => {
    mkdirSync(dirname(to), { recursive: true });
    renameSync(from, to);
  };
  try {
    move();
  } catch {
    move();
  }
}
