import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

/** Commands can note what they do in the file `$LOG`, and look for signals in the folder `$OUTSIDE`. */
async function workspaceWith(settings, files = {}) {
  const world = await createWorld();
  Object.assign(world.env, { LOG: join(world.folder, "log"), OUTSIDE: world.folder });
  writeFiles(world.folder, { log: "" });
  const app = await world.repo({ files: { ".candyland.json": JSON.stringify(settings), ...files } });
  const log = () => readFileSync(world.env.LOG, "utf8").split("\n").filter(Boolean);
  return { world, app, log, ...(await openWorkspace(world, app.path)) };
}

test("a green result is reused for an identical tree, and only for that", async () => {
  const { build, check, log } = await workspaceWith({ verify: 'cat a >> "$LOG"' });
  const first = await build({ a: "one\n" });
  const second = await build({ a: "two\n" });
  const again = await build({ a: "one\n" });

  for (const { commit } of [first, second, again])
    expect(await check(commit)).toMatchObject([{ commit, status: "green" }]);

  expect(log()).toEqual(["one", "two"]);
});

test("a failure is compared with the base, and is not reused once its cause is fixed", async () => {
  const verify = ['cat a; test -e "$OUTSIDE/database"', "grep base a"];
  const { world, build, check } = await workspaceWith({ verify }, { a: "base\n" });
  const { commit } = await build({ a: "work\n" });
  const [outside, own] = await check(commit);
  expect(outside).toMatchObject({
    status: "red-on-base",
    output: "work\n\n[exit code 1]",
    baseOutput: "base\n\n[exit code 1]",
  });
  expect(own.status).toBe("red");

  writeFiles(world.folder, { database: "" });
  expect(await check(commit, verify.slice(0, 1))).toMatchObject([{ status: "green" }]);
});

test("a flake on the base does not excuse a real failure", async () => {
  const verify = 'test ! -e broken && { test -s "$LOG" || { echo flake > "$LOG"; false; }; }';
  const { build, check } = await workspaceWith({ verify });

  expect(await check((await build({ broken: "" })).commit)).toMatchObject([{ status: "red" }]);
});

test("a missing program is a set-up failure, unless the work itself began to call it", async () => {
  const { build, check } = await workspaceWith({}, { "old.sh": "no-such-tool\n", "new.sh": "true\n" });
  const { commit } = await build({ "new.sh": "no-such-tool\n" });

  expect(await check(commit, ["sh new.sh"])).toMatchObject([{ status: "red" }]);
  await expect(check(commit, ["sh old.sh"])).rejects.toMatchObject({
    reason: { code: "setup-failed", message: expect.stringContaining("no-such-tool") },
  });
});

test("set-up runs again when a manifest changes, and one that the work broke is a red check", async () => {
  const settings = { setup: 'grep good pkg/go.mod >> "$LOG"', verify: "true" };
  const { repo, base, check, checkTask, log } = await workspaceWith(settings, { "pkg/go.mod": "good 1\n" });
  const worktree = await repo.worktree("task-a", base);
  async function checkWith(files) {
    writeFiles(worktree.path, files);
    return checkTask(await worktree.snapshot());
  }

  await check(base);
  await checkWith({ a: "" });
  await checkWith({ "pkg/go.mod": "good 2\n" });
  expect(log()).toEqual(["good 1", "good 2"]);
  expect(await checkWith({ "pkg/go.mod": "bad\n" })).toMatchObject([
    { status: "red", output: expect.stringContaining("Set-up failed") },
  ]);
});

test.for([1, 2])(
  "with parallelChecks %i, that many checks of a repo run at once, across runs",
  async (parallelChecks) => {
    const verify = 'echo start >> "$LOG"; until test -e "$OUTSIDE/go"; do sleep 0.05; done; echo end >> "$LOG"';
    const first = await workspaceWith({ verify, parallelChecks });
    const { world, app, clones, repo, log } = first;
    const second = await openWorkspace(world, app.path, { workId: "r-2", clones });

    const checks = Promise.all([first, second].map(({ check, base }) => check(base)));
    const { checks: queue } = repo.clone.queues;
    await until("both to run or queue", () => log().length + queue.size === 2 && log().length > 0);
    writeFiles(world.folder, { go: "" });
    await checks;

    expect(log().join(" ")).toBe(parallelChecks === 1 ? "start end start end" : "start start end end");
  },
);
