import { expect, test } from "vitest";
import { Commits } from "../../../apps/candyland/src/workspace/git/commits.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const LINES = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";

async function setUp() {
  const world = await createWorld();
  const checkout = await world.repo({ files: { shared: LINES } });
  const workspace = await openWorkspace(world, checkout.path);
  const commitOf = async (files) => (await workspace.build(files, `task-${crypto.randomUUID()}`)).commit;
  return { ...workspace, commitOf };
}

test("changes to different files are merged by the user, with both parents", async () => {
  const { repo, base, commitOf, changesIn } = await setUp();
  const [ours, theirs] = [await commitOf({ a: "a" }), await commitOf({ b: "b" })];
  const merged = await new Commits(repo.clone).merge(ours, theirs, "Merge task b");

  expect(await changesIn(merged)).toEqual(["a", "b"]);
  const log = await repo.clone.git.read(["log", "-1", "--format=%P|%an|%B", merged]);
  expect(log).toBe(`${ours} ${theirs}|Test User|Merge task b\n`);
  expect(await new Commits(repo.clone).merge(base, ours, "Forward")).toBe(ours);
  expect(await new Commits(repo.clone).merge(merged, ours, "Held already")).toBe(merged);
});

test("a file that both sides changed is left to a worktree, where merge drivers apply", async () => {
  const { repo, commitOf } = await setUp();
  const [ours, theirs] = [await commitOf({ shared: `0\n${LINES}` }), await commitOf({ shared: `${LINES}10\n` })];
  expect(await new Commits(repo.clone).merge(ours, theirs, "Merge")).toBeUndefined();
});
