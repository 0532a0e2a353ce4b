import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { commitAll } from "../../../apps/candyland/src/workspace/git/working-commits.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

test.for([
  ["shallow", ["--depth=1"]],
  ["borrowing", ["--reference=remotes/app.git"]],
  ["partial and sparse", ["--filter=blob:none", "--sparse"]],
  ["shallow, partial and sparse", ["--depth=1", "--filter=blob:none", "--sparse"]],
])("a %s clone gives a whole worktree, and takes its delivery", async ([, flags]) => {
  const world = await createWorld();
  const { remote } = await world.repo({
    remote: "bare",
    files: { "deep/kept.txt": "kept\n", "deep/moving.txt": "0\n" },
  });
  await remote.git("config", "uploadpack.allowFilter", "true");
  await remote.commit({ "deep/moving.txt": "1\n" });
  const path = join(world.folder, "thin");
  await git(world.folder, world.env, "clone", "--quiet", ...flags, `file://${remote.path}`, path);
  await remote.commit({ "deep/moving.txt": "2\n" });
  await remote.commit({ "deep/moving.txt": "3\n" });

  const { repo, build, changesIn } = await openWorkspace(world, path);
  const { worktree, commit } = await build({ "deep/new.txt": "new\n" });
  await new Branches(repo).push("origin", commit, "pushed");
  await new Branches(repo).writeLocal(commit, "handed");

  expect(readFileSync(join(worktree.path, "deep/kept.txt"), "utf8")).toBe("kept\n");
  expect(await changesIn(commit)).toEqual(["deep/new.txt"]);
  expect(await remote.files("pushed")).toMatchObject({ "deep/moving.txt": "3\n", "deep/new.txt": "new\n" });
  expect(await git(path, world.env, "rev-parse", "handed")).toBe(commit);
});

test("LFS files are whole in a worktree and reach the remote, and LFS installs no hook in the checkout", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare" });
  await app.git("remote", "set-url", "origin", `file://${app.remote.path}`);
  await app.git("lfs", "install", "--local");
  await app.commit({ ".gitattributes": "*.bin filter=lfs -text\n", "old.bin": "old and large\n" });
  await app.git("push", "--quiet");
  await app.git("config", "core.hooksPath", ".githooks");

  const { repo, build } = await openWorkspace(world, app.path);
  const { worktree, commit } = await build({ "new.bin": "new and large\n" });
  await new Branches(repo).push("origin", commit, "work");

  expect(readFileSync(join(worktree.path, "old.bin"), "utf8")).toBe("old and large\n");
  const [, oid] = (await app.remote.files("work"))["new.bin"].match(/oid sha256:(\w+)/);
  const stored = join(app.remote.path, "lfs/objects", oid.slice(0, 2), oid.slice(2, 4), oid);
  expect(readFileSync(stored, "utf8")).toBe("new and large\n");
  expect(existsSync(join(app.path, ".githooks"))).toBe(false);
});

async function appWithSubmodule() {
  const world = await createWorld({ github: true });
  const lib = await world.repo({ name: "lib", files: { "lib.txt": "1\n" } });
  const app = await world.repo({ files: { "shared.txt": "base\n" } });
  // Only the checkout's own config knows this way to the submodule.
  const alias = ["url.http://github.localhost/acme/.insteadOf", "http://github.localhost/alias/"];
  await app.git("config", ...alias);
  await app.git("-c", alias.join("="), "submodule", "--quiet", "add", "http://github.localhost/alias/lib.git", "lib");
  await app.commit({});
  await app.git("push", "--quiet");
  return { world, lib, app, ...(await openWorkspace(world, app.path)) };
}

test("a private submodule is checked out, and a merge with conflicts keeps the base's move of it", async () => {
  const { lib, app, repo, base, build } = await appWithSubmodule();
  const { worktree } = await build({ "shared.txt": "ours\n" });
  expect(readFileSync(join(worktree.path, "lib/lib.txt"), "utf8")).toBe("1\n");

  const moved = await lib.remote.commit({ "lib.txt": "2\n" });
  await app.git("update-index", "--cacheinfo", `160000,${moved},lib`);
  await app.write({ "shared.txt": "theirs\n" });
  await app.git("commit", "--quiet", "--include", "shared.txt", "--message", "Move the submodule");
  await app.git("push", "--quiet");
  expect(await worktree.merge(await new Branches(repo).fetchBase())).toEqual(["shared.txt"]);
  writeFiles(worktree.path, { "shared.txt": "both\n" });
  const { commit } = await commitAll(worktree, "Merge", base);

  expect(await worktree.git.read(["rev-parse", `${commit}:lib`])).toBe(moved);
});

test("a pooled worktree from before a submodule was added gets it whole, and is then not pooled again", async () => {
  const { world, repo, base } = await appWithSubmodule();
  const before = await repo.worktree("task-a", await repo.clone.git.read(["rev-parse", `${base}^`]));
  await repo.discard("task-a");

  const { path } = await repo.worktree("task-b", base);
  expect(path).toBe(before.path);
  expect(await git(join(path, "lib"), world.env, "rev-parse", "--show-toplevel")).toBe(join(path, "lib"));
  await repo.discard("task-b");
  expect(existsSync(path)).toBe(false);
});

test("a push from inside a submodule goes nowhere", async () => {
  const { lib, repo, base } = await appWithSubmodule();
  const { git } = await repo.worktree("task-a", base);

  const { stderr } = await git.tryRun(["-C", "lib", "push", "origin", "HEAD:refs/heads/early"]);

  expect(stderr).toContain("do-not-push");
  expect(Object.keys(await lib.remote.branches())).toEqual(["main"]);
});

test("edits inside a submodule or a nested repository are refused rather than left behind", async () => {
  const { world, build, base } = await appWithSubmodule();
  const { worktree, ...inSubmodule } = await build({ "lib/lib.txt": "edited\n", "a.txt": "a\n" });
  expect(inSubmodule).toEqual({ kind: "rejected", output: expect.stringContaining("inside the submodule lib") });

  await worktree.reset(base);
  await git(worktree.path, world.env, "init", "--quiet", "my tool");
  await git(join(worktree.path, "my tool"), world.env, "commit", "--quiet", "--allow-empty", "--message", "Scaffold");
  const { output } = await commitAll(worktree, "Work", base);
  expect(output).toMatch(/^my tool is a git repository of its own[^\n]+$/);
});

test("a required filter whose program is missing is named when the files are first checked out", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { ".gitattributes": "*.enc filter=vault\n", "key.enc": "sealed\n" } });
  for (const [key, value] of Object.entries({ smudge: "no-such-vault", clean: "cat", required: "true" }))
    await app.git("config", `filter.vault.${key}`, value);
  const { check, base } = await openWorkspace(world, app.path);

  await expect(check(base)).rejects.toMatchObject({
    reason: { code: "setup-failed", message: expect.stringContaining("no-such-vault") },
  });
});

test("eight worktrees start at once while someone else holds config.lock", async () => {
  const world = await createWorld();
  const app = await world.repo();
  const { repo, base } = await openWorkspace(world, app.path);
  const locks = [join(app.path, ".git/config.lock"), join(repo.clone.path, "config.lock")];
  writeFiles("/", Object.fromEntries(locks.map((lock) => [lock, ""])));

  const worktrees = await Promise.all(Array.from({ length: 8 }, (_, n) => repo.worktree(`task-${n}`, base)));

  expect(worktrees.map(({ path }) => readdirSync(path).includes("README.md"))).toEqual(Array(8).fill(true));
  expect(locks.filter(existsSync)).toEqual(locks);
});
