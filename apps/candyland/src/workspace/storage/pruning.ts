import { existsSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isObjectId } from "../../text/object-id.ts";
import type { Clone } from "../clone/clone.ts";
import { sizeOf } from "../files/folders.ts";
import type { Refs } from "../git/reading/ref-files.ts";
import { asLines } from "../git/syntax.ts";
import { gitFoldersOf } from "../worktrees/git-folder.ts";
import { kindOf, worktreePointerOf } from "../worktrees/slots.ts";
import { keepSharedPacks, objectsFolderOf } from "./object-files.ts";
import { allRefsOf, changeRefs, type RefOwner, refsOwnedBy } from "./work-refs.ts";

/** With these, a commit that is gone is passed over, and a partial clone asks its remote for nothing. */
const WALK = ["rev-list", "--ignore-missing", "--missing=allow-any", "--stdin"];

/** This file exists from before refs are dropped until their objects are gone, so that a later `gc` can finish. */
const markerOf = ({ path }: Clone) => join(path, "prune-due");

export const isPruneDue = (clone: Clone): boolean => existsSync(markerOf(clone));

/** About how much space the objects take that only the refs of `owners` reach, once those of `gone` are dropped. */
export async function sizeOfRefs(clone: Clone, owners: RefOwner[], gone: RefOwner[] = []): Promise<number> {
  const all = allRefsOf(clone);
  for (const ref of refsOwnedBy(gone, all).keys()) all.delete(ref);
  const owned = refsOwnedBy(owners, all);
  if (owned.size === 0) return 0;
  const input = asLines([...all].map(([ref, object]) => (owned.has(ref) ? object : `^${object}`)));
  return Number(await clone.git.withoutTimeout().read([...WALK, "--objects", "--disk-usage"], { input }));
}

/** Deletes the refs of `owners`. Their objects stay until `prune`. */
export function dropRefs(clone: Clone, owners: RefOwner[]): Promise<void> {
  return clone.queues.maintenance.add(async () => {
    // Even with no ref left, a branch that the user has since deleted may have kept their objects.
    writeFileSync(markerOf(clone), "");
    await changeRefs(clone, new Map(), refsOwnedBy(owners, allRefsOf(clone)));
  });
}

/**
 * Deletes the objects that neither a ref nor a record reaches, and returns the bytes that this freed. `onRecord` gives
 * the commits that records name, each with the id of its work, and must throw if some work may be making objects. Work
 * that starts after that waits for the maintenance queue before it makes any.
 */
export function prune(clone: Clone, onRecord: () => Promise<Map<string, string>>): Promise<number> {
  const git = clone.git.withoutTimeout();
  return clone.queues.maintenance.add(async () => {
    const commits = await onRecord();
    // The store may not know the work that holds it.
    const edited = worktreesOf(clone).find((path) => kindOf(basename(dirname(path))) === "edit");
    if (edited) throw new Error(`${edited} may need them, so the objects of dropped refs stay until a later gc`);
    await changeRefs(clone, await refsForUnreachable(clone, commits), new Map());

    const before = await sizeOf(objectsFolderOf(clone));
    keepSharedPacks(clone);
    await git.read(["repack", "-a", "-d", "-l", "-n", "-q", "--no-write-bitmap-index"]);
    await git.read(["prune", "--expire=now"]);
    rmSync(markerOf(clone));
    return Math.max(0, before - (await sizeOf(objectsFolderOf(clone))));
  });
}

/** A record may name a commit that no ref keeps, such as a base that has since been rewritten. */
async function refsForUnreachable({ git }: Clone, owners: Map<string, string>): Promise<Refs> {
  const input = asLines([...owners.keys()].filter(isObjectId));
  if (input === "") return new Map();
  const options = { input, maxBytes: Number.POSITIVE_INFINITY };
  const unreachable = (await git.withoutTimeout().read([...WALK, "--not", "--all"], options)).split("\n");
  return new Map(
    unreachable
      .filter((commit) => owners.has(commit))
      .map((commit) => [`refs/candyland/${owners.get(commit)}/recorded/${commit.slice(0, 12)}`, commit]),
  );
}

const worktreesOf = (clone: Clone): string[] =>
  gitFoldersOf(clone)
    .flatMap((gitFolder) => worktreePointerOf(gitFolder) ?? [])
    .map(dirname);
