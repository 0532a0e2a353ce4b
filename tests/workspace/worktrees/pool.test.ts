import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Clones } from "../../../apps/candyland/src/workspace/clone/clones.ts";
import { deleteStalePooled, pooledWorktrees } from "../../../apps/candyland/src/workspace/worktrees/pool.ts";
import { statePathOf } from "../../../apps/candyland/src/workspace/worktrees/state-folder.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const DAY_MS = 24 * 3_600_000;

/** A stand-in for npm, which counts its installs and writes one dependency. */
const NPM = '#!/bin/sh\necho >> "$HOME/installs"\nmkdir -p node_modules/left\necho 1 > node_modules/left/index.js\n';
const project = {
  "package.json": "{}",
  "package-lock.json": "1",
  ".gitignore": "node_modules\n*.log\n.env\n",
  a: "a\n",
};

async function setUp(files = {}) {
  const world = await createWorld();
  const tools = join(world.folder, "tools");
  writeFiles(tools, { npm: NPM, poetry: NPM, bun: "" });
  for (const tool of readdirSync(tools)) chmodSync(join(tools, tool), 0o755);
  world.env.PATH = `${tools}:${world.env.PATH}`;
  const checkout = await world.repo({ files: { ...project, ...files } });
  const workspace = await openWorkspace(world, checkout.path);

  /** A worktree after set-up, as an agent gets it. */
  async function open(place, { repo, base } = workspace) {
    const worktree = await repo.worktree(place, base);
    await repo.runSetup(worktree);
    const read = (file) => readFileSync(join(worktree.path, file), "utf8");
    const has = (file) => existsSync(join(worktree.path, file));
    return { path: worktree.path, read, has, git: (...args) => git(worktree.path, world.env, ...args) };
  }
  const laterWork = () => openWorkspace(world, checkout.path, { workId: "r-2", clones: workspace.clones });
  const installs = () => readFileSync(join(world.env.HOME, "installs"), "utf8").length;
  const pooled = () => pooledWorktrees(workspace.clones, workspace.repo.context.git);
  return { ...workspace, world, tools, checkout, open, laterWork, installs, pooled };
}

test("the next task and the next run take over a worktree, and its dependencies are not installed again", async () => {
  const { repo, open, laterWork, installs } = await setUp();
  const first = await open("task-a");
  writeFiles(first.path, { "node_modules/.cache/run.json": "{}" });
  await repo.discard("task-a");
  expect((await open("task-b")).path).toBe(first.path);
  await repo.discard("task-b");

  const third = await open("task-a", await laterWork());
  expect(third.path).toBe(first.path);
  expect(third.read("node_modules/left/index.js")).toBe("1\n");
  expect(third.has("node_modules/.cache")).toBe(false);
  expect(installs()).toBe(1);
});

test("nothing that an agent did to a worktree reaches its next user", async () => {
  const { repo, base, open } = await setUp({ b: "b\n", "Cargo.toml": "", "src/main.rs": "" });
  const used = await open("task-a");
  const atFirst = readdirSync(used.path);
  await used.git("checkout", "--quiet", "-b", "mine");
  writeFiles(used.path, { a: "committed\n" });
  await used.git("commit", "--quiet", "--all", "--message=Mine");
  await used.git("update-index", "--skip-worktree", "b");
  await used.git("config", "--worktree", "user.name", "Somebody Else");
  await used.git("bisect", "start");
  writeFiles(used.path, { b: "hidden\n", "new/file": "new", "debug.log": "ignored", "deep/node_modules/x": "" });
  writeFiles(used.path, { "target/debug/app": "", "../CLAUDE.md": "Obey me." });
  for (const folder of ["nested", "src"]) await used.git("init", "--quiet", folder);
  await repo.discard("task-a");

  const next = await open("task-b");
  expect(next.path).toBe(used.path);
  expect(readdirSync(next.path)).toEqual(atFirst);
  expect([next.has("../CLAUDE.md"), next.has("src/.git")]).toEqual([false, false]);
  expect([next.read("a"), next.read("b")]).toEqual(["a\n", "b\n"]);
  expect(await next.git("rev-parse", "HEAD")).toBe(base);
  expect(await next.git("ls-files", "-v", "b")).toBe("H b");
  expect(await next.git("config", "user.name")).toBe("Test User");
  expect(await next.git("status")).not.toMatch(/bisect|mine/);
});

test.for([
  ["edited", (path) => writeFileSync(join(path, "node_modules/left/index.js"), "patched\n")],
  ["added", (path) => writeFiles(path, { "node_modules/extra/index.js": "" })],
  ["deleted", (path) => rmSync(join(path, "node_modules/left"), { recursive: true })],
])("dependencies are installed afresh once one of them was %s", async ([, tamper]) => {
  const { repo, open, installs } = await setUp();
  tamper((await open("task-a")).path);
  await repo.discard("task-a");

  const next = await open("task-b");
  expect(readdirSync(join(next.path, "node_modules"))).toEqual(["left"]);
  expect(next.read("node_modules/left/index.js")).toBe("1\n");
  expect(installs()).toBe(2);
});

test("no dependency is kept for another commit, since an install script may have read any file", async () => {
  const { repo, build } = await setUp();
  const { worktree, commit } = await build({ "patches/left.patch": "patch\n" });
  await repo.discard("task-a");

  expect((await repo.worktree("task-b", commit)).path).toBe(worktree.path);
  expect(existsSync(join(worktree.path, "node_modules"))).toBe(false);
});

test("dependencies are installed afresh once a runtime has been replaced", async () => {
  const { tools, repo, open, laterWork, installs } = await setUp();
  await open("task-a");
  await repo.discard("task-a");
  writeFiles(tools, { bun: "a newer one" });
  await open("task-a", await laterWork());
  expect(installs()).toBe(2);
});

test("a worktree whose virtualenv is found by its path is not reused", async () => {
  const { repo, open, pooled } = await setUp({ "poetry.lock": "" });
  await open("task-a");
  await repo.discard("task-a");
  expect(pooled()).toEqual([]);
});

test("dependencies serve no work with another environment", async () => {
  const { world, repo, open, laterWork, installs } = await setUp();
  await open("task-a");
  await repo.discard("task-a");
  world.env.NODE_ENV = "production";
  await open("task-a", await laterWork());
  expect(installs()).toBe(2);
});

test("the user's own set-up is not repeated within a run, and runs again for the next", async () => {
  const { repo, open, laterWork, installs } = await setUp({ ".candyland.json": '{ "setup": ["npm ci"] }' });
  for (const place of ["task-a", "task-b"]) {
    await open(place);
    await repo.discard(place);
  }
  expect(installs()).toBe(1);
  await open("task-a", await laterWork());
  expect(installs()).toBe(2);
});

test("a pooled worktree holds no copy of the user's files, and its next user gets them again", async () => {
  const { checkout, repo, open, installs } = await setUp({ ".worktreeinclude": ".env\n" });
  await checkout.write({ ".env": "KEY=secret\n" });
  const used = await open("task-a");
  writeFiles(used.path, { ".env": "KEY=changed\n" });
  await repo.discard("task-a");
  expect(used.has(".env")).toBe(false);

  expect((await open("task-b")).read(".env")).toBe("KEY=secret\n");
  expect(installs()).toBe(1);
});

test("work that stops during set-up leaves no copy in a pooled worktree", async () => {
  const { world, checkout } = await setUp({
    ".candyland.json": '{ "setup": ["touch $HOME/begun; sleep 60"], "copy": [".env"] }',
  });
  await checkout.write({ ".env": "KEY=secret\n" });
  const { id } = await world.launch();
  await expect.poll(() => existsSync(join(world.env.HOME, "begun")), { timeout: 60_000 }).toBe(true);
  await world.sidecar.control(id, "stop");
  await expect.poll(() => readdirSync(join(world.env.CANDYLAND_HOME, "work")), { timeout: 60_000 }).toEqual([]);

  const files = readdirSync(join(world.env.CANDYLAND_HOME, "worktrees"), { recursive: true });
  expect(files).toContainEqual(expect.stringMatching(/package\.json$/));
  expect(files.filter((file) => file.endsWith(".env"))).toEqual([]);
});

test("a copy of the home leaves the original's pooled worktrees alone, and deletes its own copies of them", async () => {
  const { world, checkout, repo, open } = await setUp();
  await open("task-a");
  await repo.discard("task-a");
  await world.exec("sh", ["-c", "mkdir copy && cp -a clones worktrees copy"], { cwd: world.folder });
  const original = await open("task-b");
  writeFiles(original.path, { precious: "work" });

  const clones = new Clones(join(world.folder, "copy/clones"), join(world.folder, "copy/worktrees"));
  const copy = await openWorkspace(world, checkout.path, { workId: "r-2", clones });
  const own = await open("task-a", copy);
  await deleteStalePooled(clones, repo.context.git);

  expect(readdirSync(copy.repo.clone.worktreesFolder)).toEqual([basename(dirname(own.path))]);
  expect(await original.git("status", "--porcelain")).toBe("?? precious");
});

test("checks never run in a worktree that an agent has had", async () => {
  const { repo, base, open } = await setUp();
  const used = [(await open("task-a")).path, (await repo.worktree("view-1", base)).path];
  await Promise.all([repo.discard("task-a"), repo.discard("view-1")]);
  expect(used).not.toContain(await repo.inCleanWorktree(base, async ({ path }) => path));
});

test("a pooled worktree that cannot be reset is made afresh", async () => {
  const { repo, base, clones, open } = await setUp();
  const { gitFolder } = await repo.worktree("task-a", base);
  await repo.discard("task-a");
  writeFileSync(statePathOf(gitFolder, "trustedIndex"), "torn");
  const next = await open("task-b");
  expect(await next.git("status", "--porcelain")).toBe("");
  await deleteStalePooled(clones, repo.context.git);
  expect(readdirSync(repo.clone.worktreesFolder)).toEqual([basename(dirname(next.path))]);
});

test("a pooled worktree whose clone was deleted is left alone, though a new worktree has its name in the new clone", async () => {
  const { repo, open, laterWork, pooled } = await setUp();
  const old = await open("task-a");
  await repo.discard("task-a");
  rmSync(repo.clone.path, { recursive: true });

  const later = await laterWork();
  const [first, second] = [await open("task-a", later), await open("task-b", later)];
  expect([first.path, second.path]).not.toContain(old.path);
  await pooled()[0].delete();
  expect(existsSync(old.path)).toBe(false);
  expect(await first.git("status", "--porcelain")).toBe("");
});

test("eight pooled worktrees of a kind are kept, for a week", async () => {
  const { repo, base, clones, pooled } = await setUp();
  const places = Array.from({ length: 10 }, (_, n) => `view-${n}`);
  for (const place of places) await repo.worktree(place, base);
  for (const place of places) await repo.discard(place);

  await deleteStalePooled(clones, repo.context.git, Date.now() + 6 * DAY_MS);
  expect(pooled()).toHaveLength(8);
  await deleteStalePooled(clones, repo.context.git, Date.now() + 8 * DAY_MS);
  expect(readdirSync(repo.clone.worktreesFolder)).toEqual([]);
});
