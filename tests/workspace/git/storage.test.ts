import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git } from "@candyland/replay";
import { expect, test } from "vitest";
import { looseObjectsOf, packsOf } from "../../../apps/candyland/src/workspace/storage/object-files.ts";
import { MOST_LOOSE_OBJECTS, packIfDue } from "../../../apps/candyland/src/workspace/storage/packing.ts";
import { dropRefs, prune } from "../../../apps/candyland/src/workspace/storage/pruning.ts";
import { pooledWorktrees } from "../../../apps/candyland/src/workspace/worktrees/pool.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const manyFiles = (name) =>
  Object.fromEntries(Array.from({ length: MOST_LOOSE_OBJECTS + 1 }, (_, n) => [`${name}/${n}.txt`, `${name} ${n}\n`]));

async function setUp(flags = []) {
  const world = await createWorld();
  const { remote } = await world.repo({ remote: "bare", files: { "old.txt": "0\n" } });
  await remote.git("config", "uploadpack.allowFilter", "true");
  await remote.commit({ "old.txt": "1\n" });
  const path = join(world.folder, "copy");
  const given = flags.map((flag) => flag.replace("REMOTE", remote.path));
  await git(world.folder, world.env, "clone", "--quiet", ...given, `file://${remote.path}`, path);
  return { ...(await openWorkspace(world, path)), path };
}

async function releaseWorktrees(repo, ...slots) {
  for (const slot of slots) await repo.discard(slot);
  for (const pooled of pooledWorktrees(repo.context.clones, repo.context.git)) await pooled.delete();
}

test.for([
  ["whole", []],
  ["partial", ["--filter=blob:none"]],
  ["shallow", ["--depth=1"]],
  ["borrowing", ["--reference=REMOTE"]],
])("in a %s clone, packing loses no object, and pruning only those of dropped refs", async ([, flags]) => {
  const { repo, build, base } = await setUp(flags);
  const { clone } = repo;
  const has = async (object) => (await clone.git.tryRun(["cat-file", "-e", object])).code === 0;
  const dropped = await build(manyFiles("dropped"), "task-a");
  const kept = await build(manyFiles("kept"), "task-b");

  await packIfDue(clone);
  expect(looseObjectsOf(clone)).toEqual([]);
  expect([await has(`${dropped.commit}:dropped/1.txt`), await has(`${kept.commit}:kept/1.txt`)]).toEqual([true, true]);
  expect(await kept.worktree.isClean()).toBe(true);

  await clone.keep("r-1/task-a", dropped.commit);
  writeFileSync(join(clone.path, "packed-refs.lock"), "");
  await dropRefs(clone, [{ id: "r-1", branches: [] }]);
  const onRecord = async () => new Map([[kept.commit, "r-2"]]);
  await expect(prune(clone, onRecord)).rejects.toThrow("may need them");
  await releaseWorktrees(repo, "task-a", "task-b");
  await prune(clone, onRecord);

  expect(await clone.git.read(["cat-file", "--batch-all-objects", "--batch-check"])).not.toContain(dropped.commit);
  expect([await has(`${kept.commit}:kept/1.txt`), await has(`${base}:old.txt`)]).toEqual([true, true]);
  await clone.git.read(["fsck", "--connectivity-only"]);
});

test("packing and pruning make no second copy of the history that is hard-linked with the checkout's", async () => {
  const { repo, build, path } = await setUp();
  const [shared] = packsOf(repo.clone);
  await repo.clone.keep("r-1/task-a", (await build(manyFiles("a"), "task-a")).commit);
  await packIfDue(repo.clone);
  expect(packsOf(repo.clone)).toEqual(expect.arrayContaining([shared, expect.objectContaining({ isShared: false })]));

  await releaseWorktrees(repo, "task-a");
  await dropRefs(repo.clone, [{ id: "r-1", branches: [] }]);
  await prune(repo.clone, async () => new Map());

  expect(packsOf(repo.clone)).toEqual([shared]);
  expect(statSync(join(path, ".git/objects/pack", shared.name)).nlink).toBe(2);
});

test("packing again and again leaves few packs", async () => {
  const { repo, build } = await setUp();
  for (let round = 0; round < 8; round++) {
    await build(manyFiles(`round-${round}`));
    await packIfDue(repo.clone);
  }
  expect(packsOf(repo.clone).length).toBeLessThanOrEqual(5);
});
