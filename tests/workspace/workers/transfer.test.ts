import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { commitFiles, git } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { commitsMissing, packOf, tipsOf } from "../../../apps/candyland/src/workspace/transfer/packs.ts";
import { receivePack } from "../../../apps/candyland/src/workspace/transfer/receive-pack.ts";
import { restoreSavedRefs, savedRefsOf } from "../../../apps/candyland/src/workspace/transfer/saved-refs.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";
import { createWorker, finalCommit } from "./worker.ts";

const noise = (bytes) => randomBytes(bytes).toString("base64");
const manyFiles = () => Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`files/${n}`, noise(1000)]));

async function setUp(files = {}) {
  const world = await createWorld();
  const app = await world.repo({ files });
  const worker = createWorker(world);
  const users = await openWorkspace(world, app.path);
  return { world, app, worker, users, remote: await worker.take(users) };
}

async function cloneOf(world, source, ...flags) {
  const path = join(world.folder, "clone");
  await git(world.folder, world.env, "clone", "--quiet", ...flags, `file://${source}`, path);
  return path;
}

/** Builds on the worker, and has the user's clone check all that comes back. */
async function roundTrip(worker, users) {
  const remote = await worker.take(users);
  const { commit } = await finalCommit(remote, { "new.txt": "new\n" });
  await remote.collect(commit);
  expect(await users.changesIn(commit)).toEqual(["new.txt"]);
  await users.repo.clone.git.read(["fsck", "--connectivity-only"]);
  return (await remote.repo.worktree("task-b", users.base)).git;
}

test("commits travel both ways, and a second run gets only what is new", async () => {
  const { world, app, worker, users, remote } = await setUp(manyFiles());
  const { commit } = await finalCommit(remote, { "a.txt": "a\n" });
  expect(remote.bytes).toBeGreaterThan(100_000);
  expect(await remote.collect(commit)).toBeLessThan(1000);
  expect(await users.repo.clone.readFile(commit, "a.txt")).toBe("a");

  const next = (workId) => openWorkspace(world, app.path, { workId, clones: users.clones });
  expect((await worker.take(await next("r-2"))).bytes).toBe(0);
  await app.commit({ "b.txt": "b\n" });
  expect((await worker.take(await next("r-3"))).bytes).toBeLessThan(1000);
});

test("a worker gets no other branch, and learns no hash of other work", async () => {
  const world = await createWorld();
  const app = await world.repo();
  await app.git("switch", "--quiet", "--create", "private");
  await app.commit({ "plans.txt": "private\n" });
  await app.git("tag", "--annotate", "--message=Private", "private-tag");
  const secret = await app.git("rev-parse", "HEAD");
  await app.git("switch", "--quiet", "main");
  const users = await openWorkspace(world, app.path);
  await users.repo.clone.keep("r-other/final", secret);

  const remote = await createWorker(world).take(users);

  expect(await commitsMissing(remote.repo.clone, [secret, users.base])).toEqual([secret]);
  expect(JSON.stringify(remote.settings)).not.toMatch(/private/);
  expect(await tipsOf(users.repo.clone, "r-1")).toEqual([]);
});

describe("a pack is refused, and leaves nothing behind, if", () => {
  async function expectRefused({ repo: { clone } }, bytes, commit, error) {
    const receiving = receivePack(clone, Readable.from(bytes), { workId: "r-1", wants: [commit] });
    await expect(receiving).rejects.toThrow(error);
    expect(await commitsMissing(clone, [commit])).toEqual([commit]);
    expect(readdirSync(join(clone.path, "objects")).filter((name) => name.startsWith("tmp"))).toEqual([]);
  }
  const packed = async ({ repo }, wants, haves) => buffer(await packOf(repo.clone, { wants, haves }));

  test.each([
    ["few", () => ({ "a.txt": "a\n" })],
    ["many", manyFiles],
  ])("it is cut short, or lacks a parent, with %s objects", async (_, files) => {
    const { users, remote } = await setUp();
    const { commit: parent, worktree } = await remote.build({ "first.txt": "1\n" });
    await commitFiles(worktree.path, remote.repo.context.git.env, files(), "Second");
    const commit = await worktree.head();
    const whole = await packed(remote, [commit], []);

    await expectRefused(users, whole.subarray(0, -30), commit, /failed/);
    await expectRefused(users, whole.subarray(0, 5), commit, /ended early/);
    await expectRefused(users, await packed(remote, [commit], [parent]), commit, /failed/);
    await expectRefused(users, await packed(remote, [parent], []), commit, /is missing/);
  });

  test("a tree has a .git folder", async () => {
    const { users, remote } = await setUp();
    const { git } = remote.repo.clone;
    const tree = await git.read(["mktree"], {
      input: `040000 tree ${await remote.repo.clone.treeOf(users.base)}\t.git\n`,
    });
    const commit = await git.read(["commit-tree", "-m", "Bad", tree]);

    await expectRefused(users, await packed(remote, [commit], []), commit, /hasDotgit/);
  });

  test("its stream fails", async () => {
    const { users, remote } = await setUp();
    const { commit } = await remote.build({ "a.txt": "a\n" });
    const whole = await packed(remote, [commit], []);
    async function* broken() {
      yield whole.subarray(0, 40);
      throw new Error("connection lost");
    }

    await expectRefused(users, broken(), commit, /connection lost/);
  });
});

test("only the full hash of a commit that is there can be asked for", async () => {
  const { users } = await setUp();
  const ask = (want) => packOf(users.repo.clone, { wants: [want], haves: [] });

  for (const want of ["--all", "HEAD", users.base.slice(0, 12)])
    await expect(ask(want)).rejects.toThrow(/full git hash/);
  for (const want of ["1".repeat(40), await users.repo.clone.treeOf(users.base)])
    await expect(ask(want)).rejects.toThrow(/is missing/);
});

test("a task's saved ref is made in the user's clone, and no other ref can be", async () => {
  const { users, remote } = await setUp();
  const { commit, worktree } = await remote.build({ "a.txt": "a\n" });
  const { ref } = await worktree.keep(commit);
  await remote.collect(commit);
  const { clone } = users.repo;

  await restoreSavedRefs(clone, "r-1", await savedRefsOf(remote.repo.clone, "r-1"));

  expect(await clone.resolveRef(ref)).toBe(commit);
  const short = commit.slice(0, 12);
  const others = ["heads/main", `candyland/r-2/task-a/${short}`, `candyland/r-1/delivered/${short}`];
  for (const name of [...others, "candyland/r-1/task-a/000000000000", `candyland/r-1/task-a\ndelete x/${short}`])
    await expect(restoreSavedRefs(clone, "r-1", { [`refs/${name}`]: commit })).rejects.toThrow(/not a ref of a task/);
});

describe("a run works in", () => {
  test("a shallow clone, and gets the history that the user adds later", async () => {
    const world = await createWorld();
    const app = await world.repo();
    await app.git("tag", "v1");
    await app.commit({ "a.txt": "a\n" });
    const path = await cloneOf(world, app.path, "--depth=1");
    const worker = createWorker(world);
    const users = await openWorkspace(world, path);
    expect(await (await roundTrip(worker, users)).read(["rev-list", "--count", "HEAD"])).toBe("1");

    await git(path, world.env, "fetch", "--quiet", "--unshallow");
    const later = await roundTrip(worker, await openWorkspace(world, path, { workId: "r-2" }));

    expect(await later.read(["describe", "--tags"])).toMatch(/^v1-1-g/);
    expect((await worker.take(await openWorkspace(world, path, { workId: "r-3" }))).bytes).toBe(0);
  });

  test.each(["blob:none", "tree:0"])("a partial clone with the filter %s", async (filter) => {
    const world = await createWorld();
    const app = await world.repo({ files: { "src/a.txt": "old\n" } });
    await app.commit({ "src/a.txt": "new\n" });
    await app.git("config", "uploadpack.allowFilter", "true");
    await app.git("config", "uploadpack.allowAnySHA1InWant", "true");
    const users = await openWorkspace(world, await cloneOf(world, app.path, `--filter=${filter}`));

    expect(await (await roundTrip(createWorker(world), users)).read(["show", "HEAD~:src/a.txt"])).toBe("old");
  });

  test("a SHA-256 repo", async () => {
    const world = await createWorld();
    const path = join(world.folder, "sha256");
    await git(world.folder, world.env, "init", "--quiet", "--initial-branch=main", "--object-format=sha256", path);
    await commitFiles(path, world.env, manyFiles(), "First");
    await git(path, world.env, "tag", "--annotate", "--message=One", "v1");

    expect(await (await roundTrip(createWorker(world), await openWorkspace(world, path))).read(["describe"])).toBe(
      "v1",
    );
  });

  test("a repo whose old commits have the faults of old tools", async () => {
    const world = await createWorld();
    const app = await world.repo();
    const tree = await app.git("rev-parse", "HEAD^{tree}");
    const input = `tree ${tree}\nauthor A<a@example.com> 1 +051800\ncommitter A <a@example.com> 1 +051800\n\nOld\n`;
    const { stdout } = await world.exec("git", ["hash-object", "-w", "-t", "commit", "--literally", "--stdin"], {
      input,
    });
    await app.git("reset", "--quiet", stdout.trim());

    const worktree = await roundTrip(createWorker(world), await openWorkspace(world, app.path));

    expect(await worktree.read(["log", "--format=%s"])).toBe("Old");
  });

  test("a repo with Git LFS, whose files travel both ways, also those that the user has not fetched", async () => {
    const world = await createWorld();
    const app = await world.repo();
    await app.git("lfs", "install", "--local");
    await app.commit({ ".gitattributes": "*.bin filter=lfs -text\n" });
    const path = await cloneOf(world, app.path);
    const large = noise(300_000);
    await app.commit({ "old.bin": large, "empty.bin": "" });
    const users = await openWorkspace(world, path);
    const remote = await createWorker(world).take(users);

    const { worktree, commit } = await remote.build({ "new.bin": "new and large\n" });

    expect(readFileSync(join(worktree.path, "old.bin"), "utf8")).toBe(large);
    expect(await remote.collect(commit)).toBeLessThan(2000);
    expect(await users.repo.clone.readFile(commit, "new.bin")).toMatch(/^version https/);
    const back = await users.repo.worktree("task-a", commit);
    expect(readFileSync(join(back.path, "new.bin"), "utf8")).toBe("new and large\n");
  });

  test("a repo with Git LFS, on a base that is older than one which the worker has", async () => {
    const world = await createWorld();
    const app = await world.repo();
    await app.git("lfs", "install", "--local");
    await app.commit({ ".gitattributes": "*.bin filter=lfs -text\n", "a.bin": "old\n" });
    await app.commit({ "a.bin": "new\n" });
    const worker = createWorker(world);
    await worker.take(await openWorkspace(world, app.path));
    await app.git("reset", "--quiet", "--hard", "HEAD~");

    const { worktree } = await (await worker.take(await openWorkspace(world, app.path, { workId: "r-2" }))).build({});

    expect(readFileSync(join(worktree.path, "a.bin"), "utf8")).toBe("old\n");
  });
});
