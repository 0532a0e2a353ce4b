import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Clone } from "../clone/clone.ts";
import { Commits } from "../git/commits.ts";
import { type Refs, readRef, refsOf } from "../git/reading/ref-files.ts";
import { asLines } from "../git/syntax.ts";

/** A piece of work as one clone knows it. */
export interface RefOwner {
  id: string;
  /** The branches that it made, as `<remote>/<name>`. The clone's copy of each is fetched again if it is needed. */
  branches: string[];
}

/** It is outside `refs/candyland/<id>/`, so that the quest's agents do not see it. */
const archiveOf = (questId: string) => `refs/archive/${questId}`;

export const allRefsOf = ({ path }: Clone): Refs => refsOf(path, ["refs/"]);

/** Those of the clone's refs that exist only for the sake of `owners`. */
export function refsOwnedBy(owners: RefOwner[], refs: Refs): Refs {
  const ids = new Set(owners.map(({ id }) => id));
  const copies = new Set(owners.flatMap(({ branches }) => branches.map((branch) => `refs/remotes/${branch}`)));
  const isOwned = (ref: string) =>
    copies.has(ref) || ids.has(ref.match(/^refs\/(?:candyland|archive)\/([^/]+)/)?.[1] ?? "");
  return new Map([...refs].filter(([ref]) => isOwned(ref)));
}

/**
 * Replaces the refs of a quest's run with one commit on the quest's archive ref. That has their commits as its parents
 * and their names in its message, so no object becomes unreachable. The refs in `named` stay. Safe to repeat.
 */
export function archiveRefs(clone: Clone, questId: string, run: RefOwner, named: string[]): Promise<void> {
  return clone.queues.maintenance.add(async () => {
    const refs = [...refsOwnedBy([run], allRefsOf(clone))].filter(([ref]) => !named.includes(ref));
    const archive = archiveOf(questId);
    const earlier = readRef(clone.path, archive);
    const commits = [...new Set(refs.map(([, commit]) => commit))];
    if (!commits[0]) return;
    const message = [`The refs of ${run.id}`, "", ...refs.map(([ref, commit]) => `${commit} ${ref}`)].join("\n");
    const tip = await new Commits(clone).withParents(commits[0], earlier ? [earlier, ...commits] : commits, message);
    await changeRefs(clone, new Map([[archive, tip]]), new Map(refs));
  });
}

/**
 * git writes `updated` before it deletes `deleted`. Call this from the maintenance queue, as every other deletion is: a
 * lock that is there already can then only have been left by a git that was killed.
 */
export async function changeRefs({ git, path }: Clone, updated: Refs, deleted: Refs): Promise<void> {
  if (updated.size + deleted.size === 0) return;
  for (const name of ["packed-refs", ...updated.keys(), ...deleted.keys()])
    await rm(join(path, `${name}.lock`), { force: true });
  await rm(join(path, "packed-refs.new"), { force: true });
  const input = asLines([
    ...[...updated].map(([ref, commit]) => `update ${ref} ${commit}`),
    ...[...deleted.keys()].map((ref) => `delete ${ref}`),
  ]);
  await git.withoutTimeout().read(["update-ref", "--no-deref", "--stdin"], { input });
}
