import { existsSync } from "node:fs";
import { setImmediate as otherWork } from "node:timers/promises";
import type { GcReport } from "@candyland/contracts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { messageOf } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { commitsNeeded } from "../../store/views/commits.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import type { Git } from "../../workspace/git/git.ts";
import { dropRefs, isPruneDue, prune, sizeOfRefs } from "../../workspace/storage/pruning.ts";
import type { RefOwner } from "../../workspace/storage/work-refs.ts";
import type { Needs } from "../dependencies.ts";
import { refOwnerOf } from "../ref-owner.ts";

type RefNeeds = Needs<"store" | "clones">;

/** Each clone that exists, with those of `works` that have used it. */
async function ownersByClone({ store, clones }: RefNeeds, git: Git, works: WorkRow[]) {
  const byPath = new Map<string, { clone: Clone; owners: RefOwner[] }>();
  for (const work of works) {
    for (const repo of store.work.input(work.id).spec.repos) {
      const clone = clones.of(repo.gitDir, git);
      const entry = byPath.get(clone.path) ?? { clone, owners: [] };
      entry.owners.push(refOwnerOf(store, work, repo));
      byPath.set(clone.path, entry);
    }
    await otherWork();
  }
  return [...byPath.values()].filter(({ clone }) => existsSync(clone.path));
}

/**
 * The bytes that only the refs of `works` keep, and how many of them would go with the refs of `unneededIds`. A clone
 * that git cannot read counts as nothing. Dropping its refs reports why.
 */
export async function sizeOfSavedRefs(deps: RefNeeds, git: Git, works: WorkRow[], unneededIds = new Set<string>()) {
  let droppable = 0;
  let rest = 0;
  for (const { clone, owners } of await ownersByClone(deps, git, works)) {
    const unneeded = owners.filter(({ id }) => unneededIds.has(id));
    droppable += await sizeOfRefs(clone, unneeded).catch(() => 0);
    rest += await sizeOfRefs(clone, owners, unneeded).catch(() => 0);
  }
  return { total: droppable + rest, droppable };
}

/** Deletes the refs of work that is marked for it. */
export async function dropSavedRefs(deps: RefNeeds, git: Git, works: WorkRow[], kept: GcReport["kept"]): Promise<void> {
  for (const { clone, owners } of await ownersByClone(deps, git, works))
    await dropRefs(clone, owners).catch((error) => kept.push({ path: clone.path, why: messageOf(error) }));
}

/** Deletes the objects of the refs that this or an earlier `gc` has dropped, and returns the bytes freed. */
export async function pruneClones(deps: RefNeeds, git: Git, kept: GcReport["kept"]): Promise<number> {
  let freed = 0;
  for (const clone of deps.clones.all(git).filter(isPruneDue)) {
    try {
      freed += await prune(clone, () => {
        const why = whyInUse(deps, clone);
        if (why) throw new Error(why);
        return commitsOnRecord(deps, clone);
      });
    } catch (error) {
      kept.push({ path: clone.path, why: messageOf(error) });
    }
  }
  return freed;
}

/** The clones in which the objects of `works` could not be deleted now. */
export async function clonesInUse(deps: RefNeeds, git: Git, works: WorkRow[]): Promise<GcReport["kept"]> {
  return (await ownersByClone(deps, git, works)).flatMap(({ clone }) => {
    const why = whyInUse(deps, clone);
    return why ? { path: clone.path, why } : [];
  });
}

/** The names that a piece of work has for the clone's repo. */
function namesOf({ store, clones }: RefNeeds, clone: Clone, { id }: WorkRow): string[] {
  const isOfClone = ({ gitDir }: RepoSpec) => clones.of(gitDir, clone.git).path === clone.path;
  return store.work
    .input(id)
    .spec.repos.filter(isOfClone)
    .map(({ name }) => name);
}

/**
 * The newest objects of unfinished work have no ref yet, and some may be the same as dropped ones. A quest only reads,
 * and its runs make the commits, so one that watches for months is not in the way.
 */
function whyInUse(deps: RefNeeds, clone: Clone): string | undefined {
  const unsettled = [...deps.store.work.unended(), ...deps.store.work.unreleased()];
  const user = unsettled.find((work) => work.kind !== "quest" && namesOf(deps, clone, work).length > 0);
  return user && `${user.id} still uses it, so the objects of dropped refs stay until a later gc`;
}

async function commitsOnRecord(deps: RefNeeds, clone: Clone): Promise<Map<string, string>> {
  const { store } = deps;
  const owners = new Map<string, string>();
  for (const work of store.workGroups().flat()) {
    if (work.refsDroppedAt) continue;
    for (const name of namesOf(deps, clone, work))
      for (const commit of commitsNeeded(store, work.id, name)) owners.set(commit, work.id);
    await otherWork();
  }
  return owners;
}
