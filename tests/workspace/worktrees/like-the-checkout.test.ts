import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { commitFiles, git, writeFiles } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

describe("refs", () => {
  test("a worktree has the checkout's branches, tags and remote branches as they are at each launch", async () => {
    const world = await createWorld();
    const app = await world.repo({ remote: "bare" });
    await app.git("branch", "deleted");
    await app.git("tag", "moved");
    const { clones } = await openWorkspace(world, app.path);
    await app.commit({ "a.txt": "a\n" });
    await app.git("push", "--quiet", "origin", "main", "main:develop");
    await app.git("remote", "set-head", "origin", "main");
    await app.git("branch", "--move", "deleted", "deleted/renamed");
    await app.git("tag", "--force", "moved");
    await app.git("tag", "--annotate", "--message=Local", "v1.2.3");
    const { repo, base } = await openWorkspace(world, app.path, { workId: "r-2", clones });

    const worktree = await repo.worktree("task-a", base);

    const list = ["for-each-ref", "--format=%(refname) %(objectname) %(symref)"];
    const ownBranch = await worktree.git.read(["symbolic-ref", "HEAD"]);
    const refs = (await worktree.git.read(list)).split("\n").filter((line) => !line.startsWith(ownBranch));
    expect(refs.join("\n").trim()).toBe((await app.git(...list)).trim());
    expect(await worktree.git.read(["describe"])).toBe("v1.2.3");
  });

  test("history that the user has added to a shallow checkout is there at the next launch", async () => {
    const world = await createWorld();
    const app = await world.repo();
    await app.git("tag", "v1");
    await app.commit({ "a.txt": "a\n" });
    const shallow = join(world.folder, "shallow");
    await git(world.folder, world.env, "clone", "--quiet", "--depth=1", `file://${app.path}`, shallow);
    const { clones } = await openWorkspace(world, shallow);
    await git(shallow, world.env, "fetch", "--quiet", "--unshallow");
    const { repo, base } = await openWorkspace(world, shallow, { workId: "r-2", clones });

    expect(await (await repo.worktree("task-a", base)).git.read(["describe", "--tags"])).toMatch(/^v1-1-g/);
  });

  test("the base's remote branch is the fetched one, however old the checkout's is", async () => {
    const world = await createWorld();
    const app = await world.repo({ remote: "bare" });
    const other = join(world.folder, "other");
    await git(world.folder, world.env, "clone", "--quiet", app.remote.path, other);
    await commitFiles(other, world.env, { "a.txt": "a\n" }, "Work by another");
    await git(other, world.env, "push", "--quiet");
    const { repo, base } = await openWorkspace(world, app.path);

    expect(await (await repo.worktree("task-a", base)).git.read(["rev-parse", "origin/main"])).toBe(base);
  });
});

describe("a file that git would store differently than it was committed", () => {
  async function openWithSuchFiles() {
    const world = await createWorld();
    const files = { "crlf.txt": "a\r\n", "mixed.bat": "a\r\nb\n", "edited.txt": "a\r\n", "run.nb": "code\noutput\n" };
    const app = await world.repo({ files });
    await app.write({ ".gitattributes": "*.txt text\n*.bat text eol=crlf\n*.nb filter=strip\n" });
    await app.git("update-index", "--add", ".gitattributes");
    await app.git("commit", "--message=Add attributes");
    await app.git("config", "filter.strip.clean", "grep -v output");
    const workspace = await openWorkspace(world, app.path);
    const worktree = await workspace.repo.worktree("task-a", workspace.base);
    for (const file of Object.keys(files)) utimesSync(join(worktree.path, file), 1, 1);
    return { ...workspace, worktree };
  }

  test("stays out of a snapshot and a commit unless it was edited", async () => {
    const { worktree, base, build, changesIn } = await openWithSuchFiles();
    expect(await worktree.snapshot()).toBe(base);

    const { commit } = await build({ "edited.txt": "b\r\n" });

    expect(await changesIn(commit)).toEqual(["edited.txt"]);
  });

  test("stays out even if the agent has committed it", async () => {
    const { worktree, build, changesIn } = await openWithSuchFiles();
    await worktree.git.read(["commit", "--all", "--message=All"]);

    expect(await changesIn((await build({ "new.txt": "a\n" })).commit)).toEqual(["new.txt"]);
  });

  test("is renormalised by work that changes the attributes", async () => {
    const { build, changesIn } = await openWithSuchFiles();

    const { commit } = await build({ ".gitattributes": "crlf.txt text\n" });

    expect(await changesIn(commit)).toContain("crlf.txt");
  });
});

test("a filter finds the key that it keeps in the checkout's git folder, as git-crypt does", async () => {
  const world = await createWorld();
  const app = await world.repo();
  await app.write({ ".git/git-crypt/keys/default": "n-za-m" });
  const cipher = 'key=$(cat "$(git rev-parse --git-dir)/git-crypt/keys/default") && tr a-z "$key"';
  for (const [key, value] of Object.entries({ clean: cipher, smudge: cipher, required: "true" }))
    await app.git("config", `filter.git-crypt.${key}`, value);
  await app.commit({ ".gitattributes": "*.secret filter=git-crypt\n", "a.secret": "plain\n" });
  const { repo, build, check } = await openWorkspace(world, app.path);

  const { commit } = await build({ "b.secret": "plain\n" });

  expect(await repo.clone.readFile(commit, "b.secret")).toBe("cynva");
  expect(await check(commit, ["grep plain a.secret", "grep plain b.secret"])).toMatchObject([
    { status: "green" },
    { status: "green" },
  ]);
});

test("ignored settings of package and version managers are copied, and an ignored .env is pointed out", async () => {
  const world = await createWorld();
  const files = { ".gitignore": ".npmrc\n.python-version\n.env\nnode_modules\n", "web/index.js": "" };
  const app = await world.repo({ files });
  await app.write({ "web/.npmrc": "a=1\n", ".python-version": "3\n", ".env": "A=1\n", "node_modules/a/.npmrc": "" });
  const { notices, build, changesIn } = await openWorkspace(world, app.path);

  const { worktree, commit } = await build({ ".gitignore": "" });

  expect(await worktree.listFiles("--others")).toEqual([".python-version", "web/.npmrc"]);
  expect(await changesIn(commit)).toEqual([".gitignore"]);
  expect(notices).toEqual([expect.stringMatching(/git ignores \.env, so no worktree has it.*\.worktreeinclude/)]);
});

test("NODE_ENV=production in the shell keeps no development dependency from being installed", async () => {
  const world = await createWorld({ env: { NODE_ENV: "production" } });
  const manifest = {
    devDependencies: { tool: "file:tool" },
    scripts: { test: `node -e "require('tool'); console.log('mode', process.env.NODE_ENV)"` },
  };
  const files = { "package.json": json(manifest), "tool/package.json": json({ name: "tool" }), "tool/index.js": "" };
  const app = await world.repo({ files: { ...files, ".candyland.json": "{}" } });
  const { base, check } = await openWorkspace(world, app.path);

  expect(await check(base)).toMatchObject([{ status: "green", output: expect.stringContaining("mode production") }]);
});

test("an install script that takes .git for a folder is told why it fails", async () => {
  const world = await createWorld();
  const setup = "cp README.md .git/hooks/pre-commit";
  const app = await world.repo({ files: { ".candyland.json": json({ setup }) } });
  const { base, check } = await openWorkspace(world, app.path);

  await expect(check(base, ["true"])).rejects.toThrow("In a worktree, .git is a file.");
});

test("a submodule that the user has not checked out, and cannot reach, is left empty", async () => {
  const world = await createWorld();
  const app = await world.repo();
  const library = await world.repo({ name: "library" });
  writeFiles(world.env.HOME, { ".config/git/config": '[protocol "file"]\n  allow = always\n' });
  for (const checkout of [app, library]) checkout.allowChanges();
  for (const name of ["public", "private"]) await app.git("submodule", "--quiet", "add", library.path, name);
  await app.git("config", "--file=.gitmodules", "submodule.private.url", join(world.folder, "no-access"));
  await app.commit({}, "Add submodules");
  await app.git("submodule", "--quiet", "deinit", "private");
  const { build, changesIn } = await openWorkspace(world, app.path);

  const { worktree, commit } = await build({ "a.txt": "a\n" });

  expect(readFileSync(join(worktree.path, "public/README.md"), "utf8")).toBe("# App\n");
  expect(await changesIn(commit)).toEqual(["a.txt"]);
});
