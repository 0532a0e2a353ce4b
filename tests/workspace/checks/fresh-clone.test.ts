import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const offline = { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" };
const statusesOf = (results) => results.map(({ status }) => status);

/** Commands can note what they do in the file `$LOG`. `check` is the final check, and `checkTask` that of a task. */
async function workspaceWith(settings, files = {}) {
  const world = await createWorld();
  world.env.LOG = join(world.folder, "log");
  writeFiles(world.folder, { log: "" });
  const ignored = "node_modules\ntarget\n.gradle\n.env\ngenerated\n";
  const app = await world.repo({
    files: { ".candyland.json": JSON.stringify(settings), ".gitignore": ignored, ...files },
  });
  const workspace = await openWorkspace(world, app.path);
  await workspace.check(workspace.base, ["true"]);
  const worktree = await workspace.repo.worktree("task-a", workspace.base);
  const commitWith = (files) => {
    writeFiles(worktree.path, files);
    return worktree.snapshot();
  };
  const log = () => readFileSync(world.env.LOG, "utf8").split("\n").filter(Boolean);
  return { ...workspace, world, app, commitWith, log };
}

test("a change that breaks what postinstall generates is not delivered as green", async () => {
  const world = await createWorld({
    env: offline,
    scenario: [
      { job: "build", steps: [{ write: { schema: "bad\n" } }] },
      { job: "repair", steps: [{ write: { schema: "good again\n" } }] },
    ],
  });
  const scripts = { postinstall: "cp schema generated", test: "grep good generated" };
  const lock = { name: "app", lockfileVersion: 3, packages: { "": { name: "app" } } };
  const app = await world.repo({
    files: {
      ".candyland.json": null,
      ".gitignore": "generated\n",
      "package.json": JSON.stringify({ name: "app", scripts }),
      "package-lock.json": JSON.stringify(lock),
      schema: "good\n",
    },
  });

  const { branches, ...run } = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "done", reason: null });
  expect(world.agents({ job: "repair" })).toMatchObject([
    { brief: { feedback: [expect.stringContaining("npm test")] } },
  ]);
  expect(await app.git("show", `${branches[0].commit}:schema`)).toBe("good again");
});

test("a task's check keeps the last install, and the final check installs once for its tree", async () => {
  const settings = { setup: 'cp a generated; echo "install $(cat a)" >> "$LOG"', verify: 'cat generated >> "$LOG"' };
  const { commitWith, check, checkTask, log } = await workspaceWith(settings, { a: "base\n" });
  const commit = await commitWith({ a: "work\n" });

  for (const run of [checkTask, checkTask, check, check]) expect(statusesOf(await run(commit))).toEqual(["green"]);
  expect(log()).toEqual(["install base", "base", "install work", "work"]);

  const withManifest = await commitWith({ a: "more\n", "go.mod": "" });
  for (const run of [checkTask, check]) await run(withManifest);
  expect(log().slice(4)).toEqual(["install more", "more"]);
});

test("a task is not failed by code that was generated for an earlier commit", async () => {
  const settings = { setup: "cp schema generated", verify: "cmp schema generated" };
  const { commitWith, checkTask } = await workspaceWith(settings, { schema: "old" });

  expect(statusesOf(await checkTask(await commitWith({ schema: "new" })))).toEqual(["green"]);
});

test.for(["node_modules/left", "node_modules/.cache", "target", ".gradle", "../beside"])(
  "what an earlier check or a first try left in %s passes no final check",
  async (folder) => {
    const settings = { setup: "mkdir -p node_modules/left; touch node_modules/left/index.js" };
    const { commitWith, check } = await workspaceWith(settings, { "Cargo.toml": "" });
    const commit = await commitWith({ work: "" });
    const leave = `mkdir -p ${folder}; touch ${folder}/built`;

    await check(commit, [leave]);

    const needsIt = `test ! -e work || test -e ${folder}/built || { ${leave}; false; }`;
    expect(statusesOf(await check(commit, [needsIt]))).toEqual(["red"]);
  },
);

test("set-up runs again for the same commit if what it installed outside the worktree is gone", async () => {
  const settings = { setup: 'touch generated; mkdir -p "$POETRY_VIRTUALENVS_PATH"' };
  const { base, check } = await workspaceWith(settings);

  expect(statusesOf(await check(base, ['test -d "$POETRY_VIRTUALENVS_PATH"']))).toEqual(["green"]);
});

test("a green is not reused without the check that built for it, nor after a copied file has changed", async () => {
  const { app, commitWith, check } = await workspaceWith({ copy: ".env" });
  const commit = await commitWith({ work: "" });
  const [needsBuild, needsOld] = ["test -e generated", "grep old .env"];
  await app.write({ ".env": "A=old\n" });
  expect(statusesOf(await check(commit, ["touch generated", needsBuild]))).toEqual(["green", "green"]);
  expect(statusesOf(await check(commit, [needsBuild]))).toEqual(["red-on-base"]);

  expect(statusesOf(await check(commit, [needsOld]))).toEqual(["green"]);
  await app.write({ ".env": "A=new\n" });
  expect(statusesOf(await check(commit, [needsOld]))).toEqual(["red-on-base"]);
});

test("checks see the tracked files that set-up rewrote, and not those that another check rewrote", async () => {
  const verify = ["grep good client && echo good > other", "git diff --quiet -- client", "grep good other"];
  const files = { schema: "good\n", client: "good\n", other: "good\n" };
  const { commitWith, check } = await workspaceWith({ setup: "cp schema client", verify }, files);

  expect(statusesOf(await check(await commitWith({ schema: "bad\n" })))).toEqual(["red", "red", "green"]);
  const spoiled = await commitWith({ schema: "good\n", other: "bad\n" });
  expect(statusesOf(await check(spoiled))).toEqual(["green", "green", "red"]);
});
