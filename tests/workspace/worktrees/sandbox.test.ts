import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { runCommand } from "../../../apps/candyland/src/workspace/setup/run-command.ts";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

async function setUp(env = {}) {
  const world = await createWorld({ env: { CANDYLAND_SANDBOX_WRITE: "", ...env } });
  const app = await world.repo({ remote: "bare" });
  const opened = await openWorkspace(world, app.path);
  const worktree = await opened.repo.worktree("task-a", opened.base);
  const sh = async (command) => (await runCommand(worktree, command, 20_000)).output.trim();
  return { world, app, worktree, sh, ...opened };
}

test("an object that an agent forges never reaches the clone, loose or in a pack", async () => {
  const { repo, worktree, sh } = await setUp();
  const [loose, packed] = (await sh("for n in 1 2; do echo honest $n | git hash-object --stdin; done")).split("\n");
  const forge = (id) => {
    writeFiles(worktree.gitFolder, { [`objects/${id.slice(0, 2)}/${id.slice(2)}`]: "" });
    writeFileSync(join(worktree.gitFolder, "objects", id.slice(0, 2), id.slice(2)), deflateSync("blob 7\0forged\n"));
  };
  forge(loose);
  forge(packed);
  await sh(`echo ${packed} | git pack-objects -q "$(git rev-parse --git-path objects/pack)/pack"; git prune-packed`);
  expect(await sh(`git cat-file blob ${loose}; git cat-file blob ${packed}`)).toBe("forged\nforged");

  await worktree.snapshot();

  for (const id of [loose, packed]) expect(await repo.clone.git.succeeds(["cat-file", "-e", id])).toBe(false);
});

test("the clone gains a worktree's new objects, and no duplicates of those that it has", async () => {
  const { repo, worktree, sh } = await setUp();
  const looseObjects = async () => Number.parseInt(await repo.clone.git.read(["count-objects"]), 10);
  await sh("for n in $(seq 50); do echo $n > $n.txt; done; git add --all; git commit -qm files");
  await worktree.keep(await worktree.head());
  await repo.clone.git.read(["repack", "-adq"]);
  const before = await looseObjects();
  await sh('rm -r "$(git rev-parse --git-path objects)"/??; touch -d tomorrow *.txt; echo new > new.txt');

  const snapshot = await worktree.snapshot();

  expect(await repo.clone.git.read(["show", `${snapshot}:new.txt`])).toBe("new");
  // These are the file, the tree and the commit.
  expect((await looseObjects()) - before).toBe(3);
});

test("git stores none of a new worktree's files again, and sees an edit that is made at once", async () => {
  const { repo, worktree, sh } = await setUp();
  await sh("for n in $(seq 9); do echo $n > $n.txt; done; git add --all; git commit -qm files");
  const fresh = await repo.worktree("task-b", await worktree.head());
  writeFileSync(join(fresh.path, "1.txt"), "x\n");

  await fresh.git.read(["add", "--all"]);

  expect(await fresh.git.read(["status", "--porcelain"])).toBe("M  1.txt");
  expect(await fresh.git.read(["count-objects"])).toMatch(/^1 objects/);
});

test("links and pipes in a git folder lead Candyland to read or write nothing outside", async () => {
  const { world, repo, base, worktree, sh } = await setUp();
  writeFiles(world.env.HOME, { ".ssh/key": "SECRET", "notes/mine": "mine" });
  await sh(`cd ${worktree.gitFolder}; rm -r packed-refs info hooks index; mkfifo packed-refs
    ln -s ~/notes info; ln -s ~/notes hooks; ln -s ~/.ssh/key index; ln -sf ~/notes/mine config.worktree`);

  await (await repo.worktree("task-a", base)).snapshot().catch(() => {});

  expect(await sh(`grep -r SECRET ${worktree.gitFolder}; ls ~/notes; cat ~/notes/mine`)).toBe("mine\nmine");
});

test("the objects of a hidden repository are not copied through a link", async () => {
  const { world, repo, worktree, sh } = await setUp();
  const store = "mkdir ~/.password-store && cd ~/.password-store && git init -q";
  const fill =
    "for n in packed loose; do echo $n | git hash-object -w --stdin; done > ids; head -1 ids | git pack-objects -q .git/objects/pack/pack > /dev/null; cat ids";
  const ids = (await world.exec("sh", ["-c", `${store} && ${fill}`])).stdout.trim().split("\n");
  for (const name of ["pack", ids[1].slice(0, 2)])
    await sh(`cd ${worktree.gitFolder}/objects && rm -rf ${name} && ln -s ~/.password-store/.git/objects/${name} .`);

  await worktree.head();

  for (const id of ids) expect(await repo.clone.git.succeeds(["cat-file", "-e", id])).toBe(false);
});

test("files in Git LFS go to the server that the base names, and not to one that an agent names", async () => {
  const world = await createWorld();
  const [app, server, other] = [
    await world.repo({ remote: "bare" }),
    await world.repo({ name: "server" }),
    await world.repo({ name: "other" }),
  ];
  const lfsAt = ({ path }) => ({ ".lfsconfig": `[lfs]\nurl = file://${path}/.git\n` });
  await app.commit({ ".gitattributes": "*.bin filter=lfs -text\n", ...lfsAt(server) });
  await app.git("push", "--quiet");
  const { repo, build } = await openWorkspace(world, app.path);

  await new Branches(repo).push("origin", (await build({ "new.bin": "large", ...lfsAt(other) })).commit, "work");

  expect([server, other].map(({ path }) => existsSync(join(path, ".git/lfs/objects")))).toEqual([true, false]);
});

test("a library in the worktree is not loaded into the sandbox's own program", async () => {
  const { worktree, sh } = await setUp({ LD_LIBRARY_PATH: "." });
  writeFiles(worktree.path, { "libcap.so.2": "not a library" });

  expect(await sh("echo $LD_LIBRARY_PATH")).toBe(".");
});

test("a command that is ended has time to clean up", async () => {
  const { worktree } = await setUp();
  const ending = new AbortController();
  const { git, inSandbox } = worktree;
  const script = "trap 'sleep 0.2; touch cleaned; exit' TERM; touch begun; while :; do sleep 0.05; done";
  const abortable = { git: { ...git, signal: ending.signal }, inSandbox };
  const command = runCommand(abortable, `sh -c "${script}"; true`, 60_000).catch(() => {});
  await until("the command to begin", () => existsSync(join(worktree.path, "begun")));

  ending.abort();
  await command;

  expect(existsSync(join(worktree.path, "cleaned"))).toBe(true);
});

test("the pre-push hook is given what git would give it", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare" });
  const log = join(world.folder, "pushes");
  writeFiles(app.path, { ".git/hooks/pre-push": `#!/bin/sh\n{ echo "$@"; cat; } >> ${log}\n` });
  const { repo, build } = await openWorkspace(world, app.path);
  const commits = [(await build({ a: "" })).commit, (await build({ b: "" })).commit];

  for (const commit of commits) await new Branches(repo).push("origin", commit, "work");
  const ours = readFileSync(log, "utf8");
  await app.git("fetch", "--quiet");
  await app.remote.git("branch", "-D", "work");
  for (const commit of commits) {
    await app.git("branch", "--force", "work", commit);
    await app.git("push", "--quiet", "origin", "work");
  }

  expect(ours).toContain(commits[0]);
  expect(readFileSync(log, "utf8")).toBe(ours + ours);
});
