import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createWorld } from "./world.ts";

/** A world whose teardown the test calls itself. */
async function worldWithTeardown() {
  const hooks = [];
  const world = await createWorld({}, { onTestFinished: (hook) => hooks.push(hook) });
  onTestFinished(() => rmSync(world.folder, { recursive: true, force: true }));
  return { world, tearDown: () => hooks[0]({ task: {} }) };
}

test.concurrent.for(["github", "bare"])("a repo pulls from its %s remote", async (remote, context) => {
  const world = await createWorld({ github: true }, context);
  const repo = await world.repo({ remote, branch: "develop" });
  const commit = await repo.remote.commit({ "news.txt": "news\n" });
  await repo.git("pull", "--ff-only");

  expect(await repo.git("rev-parse", "HEAD")).toBe(commit);
});

test("teardown fails if a checkout was changed", async () => {
  const { world, tearDown } = await worldWithTeardown();
  writeFileSync(join((await world.repo()).path, "stray.txt"), "");

  await expect(tearDown()).rejects.toThrow("stray.txt");
});

test("teardown fails if a process survives, and ends it", async () => {
  const { world, tearDown } = await worldWithTeardown();
  await world.exec("sh", ["-c", "sleep 60 >/dev/null 2>&1 &"]);

  await expect(tearDown()).rejects.toThrow("sleep 60");
  await expect.poll(() => world.processes()).toEqual([]);
});
