import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { storeFileOf, withStore } from "../store-file.ts";
import { createWorld } from "../world.ts";
import { assertDeliveriesHold } from "./deliveries.ts";

/** A world whose teardown the test calls itself. */
async function worldWithTeardown(options = {}) {
  const hooks = [];
  const world = await createWorld(options, { onTestFinished: (hook) => hooks.push(hook) });
  onTestFinished(() => rmSync(world.folder, { recursive: true, force: true }));
  return { world, tearDown: () => hooks[0]({ task: {} }) };
}

test("teardown fails if a checkout was changed", async () => {
  const { world, tearDown } = await worldWithTeardown();
  writeFileSync(join((await world.repo()).path, "stray.txt"), "");

  await expect(tearDown()).rejects.toThrow("stray.txt");
});

test.for([
  ["index", ["rm", "--cached", "README.md"]],
  ["branch", ["switch", "--create", "other"]],
  ["commit", ["commit", "--allow-empty", "--message", "Stray"]],
  ["settings", ["config", "core.hooksPath", "stray"]],
  ["user's settings", ["config", "--global", "core.hooksPath", "stray"]],
  ["stash", ["update-ref", "--create-reflog", "refs/stash", "HEAD"]],
])("teardown fails on a change to the %s", async ([, args]) => {
  const { world, tearDown } = await worldWithTeardown();
  await world.repo();
  expect((await world.exec("git", args)).code).toBe(0);

  await expect(tearDown()).rejects.toThrow("Expected values to be strictly deep-equal");
});

test("teardown fails if a process survives, and ends it", async () => {
  const { world, tearDown } = await worldWithTeardown();
  await world.exec("sh", ["-c", "sleep 60 >/dev/null 2>&1 &"]);

  await expect(tearDown()).rejects.toThrow("sleep 60");
  await expect.poll(() => world.processes()).toEqual([]);
});

test("teardown fails if a delivery lacks a task's change or its approval, and allows what a fix took out", async () => {
  const files = { "list.txt": "one\n-\n-\ntwo\n", "new.txt": "new\n", "dropped.txt": "" };
  const findings = [{ severity: "blocker", file: "dropped.txt", issue: "Not wanted." }];
  const { world, tearDown } = await worldWithTeardown({
    scenario: [
      { job: "build", steps: [{ write: files }] },
      { job: "review", times: 1, report: { summary: "Not yet.", findings } },
      { job: "fix", steps: [{ bash: "rm dropped.txt" }] },
    ],
  });
  const repo = await world.repo({ files: { "list.txt": "-\n-\n" } });
  const { id } = await world.run({ noPlan: true, autonomyLevel: "L2" });
  await world.sidecar.control(id, "approve");
  const [{ name, commit }] = (await world.sidecar.waitForStatus(id, "done")).branches;
  await world.sidecar.stop();
  await assertDeliveriesHold(world);

  // As if the sidecar had delivered a commit without one of the task's lines, and without its new file.
  await repo.git("switch", "--quiet", "--detach", commit);
  await repo.commit({ "list.txt": "one\n-\n-\n", "new.txt": null });
  const wrong = await repo.git("rev-parse", "HEAD");
  const [clone] = readdirSync(join(world.env.CANDYLAND_HOME, "repos")).filter((entry) => entry.endsWith(".git"));
  await repo.git("-C", join(world.env.CANDYLAND_HOME, "repos", clone), "fetch", "--quiet", repo.path, "HEAD");
  const alter = (statement, ...values) =>
    withStore(storeFileOf(world), (sqlite) => sqlite.prepare(statement).run(...values));
  alter("update repos set delivered = ?", wrong);
  alter(
    "insert into events (at, kind, run_id, data) values (?, 'branch.delivered', ?, ?)",
    new Date().toISOString(),
    id,
    JSON.stringify({ repo: "app", name, commit: wrong }),
  );
  await expect(assertDeliveriesHold(world)).rejects.toHaveProperty("actual", [
    expect.stringContaining("lacks the change to list.txt of task main"),
    expect.stringContaining("lacks the change to new.txt of task main"),
    `${id} delivered ${wrong} in app with no approval of its tree.`,
  ]);

  alter("delete from approvals");
  await expect(tearDown()).rejects.toThrow(`${id} has a branch in ${repo.path} with no approval.`);
});
