import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { CheckoutState } from "../../../apps/candyland/src/workspace/clone/checkout/checkout-state.ts";
import { Commits } from "../../../apps/candyland/src/workspace/git/commits.ts";
import { contentsOf, newFilesIn } from "../../../apps/candyland/src/workspace/git/new-files.ts";
import { leftoversOf } from "../../../apps/candyland/src/workspace/setup/leftovers.ts";
import { createWorld } from "../../support/world.ts";
import { hasGit, openWorkspace } from "../workspace.ts";

/* Candyland reads some refs, objects and folders itself. These tests compare what it finds with what git does. */

const FILES = { ".gitignore": "*.log\n", "deep/old.txt": "old\n", "dëep/spa ce.txt": "kept\n" };

/** A checkout with two commits and no remote. `prepare` may change it, and may return the path of another to use. */
async function setUp({ flags = [], prepare = async () => {} } = {}) {
  // A world would otherwise prefer a git that is beside Node.
  const world = await createWorld({ env: { PATH: process.env.PATH } });
  const first = join(world.folder, "first");
  const run = (...args) => git(first, world.env, ...args);
  writeFiles(first, FILES);
  await run("init", "--quiet", "--initial-branch=main", ...flags);
  await run("commit", "--quiet", "--allow-empty", "--message=Start");
  await run("add", "--all");
  await run("commit", "--quiet", "--message=Files");
  const other = join(world.folder, "other");
  await prepare({ run, first, other });
  const path = existsSync(other) ? other : first;
  return { path, inCheckout: (...args) => git(path, world.env, ...args), ...(await openWorkspace(world, path)) };
}

const kinds = {
  "SHA-256": { flags: ["--object-format=sha256"] },
  reftable: { flags: ["--ref-format=reftable"] },
  "packed refs and objects": { prepare: ({ run }) => run("gc", "--quiet") },
  alternates: { prepare: ({ run, other }) => run("clone", "--quiet", "--shared", ".", other) },
  "a shallow history": {
    prepare: ({ run, first, other }) => run("clone", "-q", "--depth=1", `file://${first}`, other),
  },
  "a linked worktree": { prepare: ({ run, other }) => run("worktree", "add", "--quiet", "--force", other, "main") },
  "a replaced commit": { prepare: ({ run }) => run("replace", "HEAD", "HEAD^") },
};

test.for(Object.keys(kinds))("refs, commits and files are read as git reads them, with %s", async (kind, { skip }) => {
  skip(kind === "reftable" && !hasGit("2.45"), "This needs git 2.45 or later.");
  const { repo, base, build, inCheckout } = await setUp(kinds[kind]);
  const { clone, checkout } = repo;
  const commits = new Commits(clone);
  const ask = (...args) => clone.git.read(args);
  const { worktree, commit } = await build({ "deep/old.txt": "changed\n", "new.txt": "néw" });

  expect(base).toBe(await inCheckout("rev-parse", "main"));
  expect([await checkout.hasBranch("main"), await checkout.hasBranch("absent")]).toEqual([true, false]);
  expect(await (await CheckoutState.read(checkout)).gitPaths(["hooks"])).toEqual([
    await inCheckout("rev-parse", "--path-format=absolute", "--git-path", "hooks"),
  ]);
  expect(commit).toBe(await worktree.git.read(["rev-parse", "HEAD"]));
  for (const id of [base, commit]) {
    expect(await clone.treeOf(id)).toBe(await ask("rev-parse", `${id}^{tree}`));
    const root = await clone.rootAt(id);
    expect(await root.paths()).toEqual(await clone.git.list(["ls-tree", "-r", "-z", "--name-only", id]));
    for (const file of await root.paths()) expect(await root.read(file)).toBe(await ask("show", `${id}:${file}`));
  }
  expect([await commits.contains(commit, base), await commits.contains(base, commit)]).toEqual([true, false]);

  const read = [];
  for await (const [{ path, bytes }, text] of contentsOf(clone, await newFilesIn(clone, commit, [base]), false))
    read.push([path, bytes, text]);
  expect(read).toEqual([
    ["deep/old.txt", 8, "changed\n"],
    ["new.txt", 4, "néw"],
  ]);

  const { ref } = await worktree.keep(commit);
  expect(await ask("rev-parse", "--verify", ref)).toBe(commit);
  await ask("gc", "--quiet");
  expect(await clone.resolveRef(ref)).toBe(commit);
  expect((await clone.git.tryRun(["fsck", "--no-dangling"])).code).toBe(0);
});

test("a reused worktree loses what stands in the place of a tracked file or folder, and follows no link", async () => {
  const { repo, base, path } = await setUp();
  const used = await repo.worktree("task-a", base);
  for (const entry of ["deep", ".gitignore"]) rmSync(join(used.path, entry), { recursive: true });
  symlinkSync(join(path, "dëep"), join(used.path, "deep"));
  writeFiles(used.path, { ".gitignore/inner": "", "dëep/.gitattributes": "* text eol=crlf\n", "dëep/spa ce.txt": "" });
  await repo.discard("task-a");

  const next = await repo.worktree("task-b", base);
  expect(next.path).toBe(used.path);
  expect(await next.git.read(["status", "--porcelain", "--ignored"])).toBe("");
  for (const [file, text] of Object.entries(FILES)) expect(readFileSync(join(next.path, file), "utf8")).toBe(text);
  expect(readdirSync(join(path, "dëep"))).toEqual(["spa ce.txt"]);
});

test("a reused worktree loses what was put in the folder of a submodule that is not checked out", async () => {
  const { repo, base } = await setUp({
    async prepare({ run }) {
      await run("update-index", "--add", "--cacheinfo", `160000,${await run("rev-parse", "HEAD")},lib`);
      await run("commit", "--quiet", "--message=Submodule");
    },
  });
  const used = await repo.worktree("task-a", base);
  writeFiles(used.path, { "lib/left.txt": "" });
  await repo.discard("task-a");

  const next = await repo.worktree("task-b", base);
  expect(next.path).toBe(used.path);
  expect(readdirSync(join(next.path, "lib"))).toEqual([]);
});

test("leftovers are found and deleted under a name that is not UTF-8", async ({ skip }) => {
  skip(process.platform !== "linux", "Only Linux allows such names.");
  const inLatin1 = (root, path) => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, "latin1")]);
  const { repo, base } = await setUp({
    async prepare({ run, first }) {
      mkdirSync(inLatin1(first, "café"));
      writeFileSync(inLatin1(first, "café/menu.txt"), "");
      await run("add", "--all");
      await run("commit", "--quiet", "--message=Latin-1");
    },
  });
  const used = await repo.worktree("task-a", base);
  writeFileSync(inLatin1(used.path, "café/left.log"), "");
  expect(await leftoversOf(used, base)).toHaveLength(1);
  await repo.discard("task-a");

  const next = await repo.worktree("task-b", base);
  expect(next.path).toBe(used.path);
  expect(readdirSync(inLatin1(next.path, "café"))).toEqual(["menu.txt"]);
});
