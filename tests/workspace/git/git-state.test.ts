import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { Commits } from "../../../apps/candyland/src/workspace/git/commits.ts";
import { Git } from "../../../apps/candyland/src/workspace/git/git.ts";
import { commitAll } from "../../../apps/candyland/src/workspace/git/working-commits.ts";
import { statePathOf } from "../../../apps/candyland/src/workspace/worktrees/state-folder.ts";
import { upgradeWorktrees } from "../../../apps/candyland/src/workspace/worktrees/upgrade.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

async function setUp(files = {}) {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare", files: { "a.txt": "a\n", ...files } });
  await app.git("tag", "--annotate", "--message=One", "v1");
  const workspace = await openWorkspace(world, app.path);
  /** Runs commands as an agent would. */
  async function sh({ path }, script) {
    const { code, stdout, stderr } = await world.exec("sh", ["-ec", script], { cwd: path });
    expect(code, stderr).toBe(0);
    return stdout.trim();
  }
  const otherRun = () => openWorkspace(world, app.path, { workId: "r-2", clones: workspace.clones });
  return { ...workspace, world, app, sh, otherRun };
}

const WRITES_SETTINGS = `
  at() { git rev-parse --git-path "$1"; }
  git config merge.theirs.driver "cp %B %A"; git config --worktree alias.mine status
  echo "*.txt merge=theirs -diff" > "$(at info/attributes)"; echo "*.txt" > "$(at info/exclude)"
  git rev-parse HEAD > "$(at info/grafts)"
  printf '#!/bin/sh\\nexit 1\\n' > "$(at hooks/pre-commit)"; chmod +x "$(at hooks/pre-commit)"`;

const WRITES_STATE = `
  echo x > stashed; git stash -qu; git branch mine; git tag mine-1; git tag -d v1; git notes add -m mine
  git update-ref -d refs/remotes/origin/main
  git replace "$(git rev-parse HEAD:a.txt)" "$(echo forged | git hash-object -w --stdin)"
  mkdir -p "$(git rev-parse --git-path rr-cache/abc)"; git gc -q --prune=now`;

const READS_STATE = `
  git for-each-ref --format='%(refname)' | grep -Ev '/(edit|checks)-[0-9a-f]{8}$'; git stash list; git describe
  git cat-file blob HEAD:a.txt; git config --get-regexp '^(merge|alias)' || true
  git check-attr --all a.txt; git check-ignore b.txt || true
  for file in rr-cache info/grafts hooks/pre-commit; do test ! -e "$(git rev-parse --git-path $file)"; done`;

const UNTOUCHED = "refs/heads/main\nrefs/remotes/origin/main\nrefs/tags/v1\nv1\na";

test("two tasks and another run that stash at once each get their own work back", async () => {
  const { repo, base, sh, otherRun } = await setUp();
  const other = (await otherRun()).repo;
  const worktrees = await Promise.all([
    repo.worktree("task-a", base),
    repo.worktree("task-b", base),
    other.worktree("task-a", base),
  ]);

  for (const [n, worktree] of worktrees.entries()) await sh(worktree, `touch work-${n}; git stash -qu`);

  for (const [n, worktree] of worktrees.entries())
    expect(await sh(worktree, "git stash pop >&2; git status --short")).toBe(`?? work-${n}`);
});

test("no ref, setting or hook of an agent's or a check's reaches a sibling, a later check or later work", async () => {
  const { repo, base, sh, otherRun } = await setUp();
  const [mine, sibling] = [await repo.worktree("task-a", base), await repo.worktree("task-b", base)];

  await sh(mine, WRITES_STATE + WRITES_SETTINGS);
  await repo.inCleanWorktree(base, (ofChecks) => sh(ofChecks, WRITES_STATE + WRITES_SETTINGS));

  expect(await sh(sibling, READS_STATE)).toBe(UNTOUCHED);
  expect(await repo.inCleanWorktree(base, (ofChecks) => sh(ofChecks, READS_STATE))).toBe(UNTOUCHED);
  expect(await repo.clone.readFile(base, "a.txt")).toBe("a");
  await repo.discard("task-a");
  const later = await (await otherRun()).repo.worktree("task-a", base);
  expect(later.path).toBe(mine.path);
  expect(await sh(later, READS_STATE)).toBe(UNTOUCHED);
});

test("an agent's settings sway neither Candyland's commit, nor its diff, nor its merge in that worktree", async () => {
  const { repo, base, sh, build } = await setUp();
  const theirs = await build({ "a.txt": "theirs\n" }, "task-b");
  await sh(await repo.worktree("task-a", base), `${WRITES_STATE}${WRITES_SETTINGS}\necho ours > a.txt; echo b > b.txt`);

  const { commit } = await commitAll(await repo.worktree("task-a", base), "Work", base);

  expect((await new Commits(repo.clone).patch(base, commit)).patch).toMatch(/^-a\n\+ours$.*^\+b$/ms);
  const moved = await repo.worktree("task-a", commit);
  expect(await sh(moved, "git stash list; git tag")).toBe("v1");
  expect(await moved.merge(theirs.commit)).toEqual(["a.txt"]);
});

test("an agent reads the refs saved of its own work, and the clone has an agent's commits, packed or not", async () => {
  const { repo, base, sh, build, changesIn, otherRun } = await setUp();
  const reader = await repo.worktree("task-b", base);
  await sh(reader, "git switch -qc mine; touch packed; git add .; git commit -qm Packed; git gc -q --prune=now");
  const { ref } = await (await build({ "saved.txt": "" })).worktree.save();

  await repo.worktree("task-b", base);

  expect(await sh(reader, `git diff --name-only ${base} ${ref}; git clone -q . ../copy; git fsck`)).toBe("saved.txt");
  expect(await changesIn(await reader.head())).toEqual(["packed"]);
  const stranger = await (await otherRun()).repo.worktree("task-a", base);
  expect(await sh(stranger, "git log --all --format=%H")).toBe(base);
});

test("a linked worktree of release 0.1.0 keeps its commits, index and edits, and then shares nothing", async () => {
  const { world, repo, base, sh } = await setUp();
  const path = join(repo.clone.worktreesFolder, "edit-0123abcd", "app");
  const link = join(repo.context.folder, "task-a", "app");
  await git(repo.clone.path, world.env, "worktree", "add", "--quiet", "-b", "old", path, base);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(path, link);
  await sh({ path }, 'touch "$(git rev-parse --git-dir)/candyland-whole" one two; git add one; git commit -qm One');
  await sh({ path }, "git add two; echo edited > a.txt");

  for (const _time of ["first", "again"]) await upgradeWorktrees(repo.context.clones, repo.context.git);
  const worktree = await repo.worktree("task-a", base);
  await repo.clone.git.read(["worktree", "prune"]);

  expect(await sh(worktree, "git log -1 --format=%s; git status --short")).toBe("One\n M a.txt\nA  two");
  await sh(worktree, "git stash -q");
  expect(await repo.clone.git.readIfAny(["rev-parse", "--verify", "--quiet", "refs/stash"])).toBeUndefined();
  await repo.discard("task-a");
  expect(await new Branches(repo).fetchBase()).toBe(base);
});

test("a set-up that links a copied file's folder to the checkout costs the user no file", async () => {
  const { world, app } = await setUp({ ".worktreeinclude": "*.db\n", ".gitignore": "*.db\n" });
  await app.write({ "data/dev.db": "precious" });
  const setup = `rm -rf data && ln -s ${app.path}/data data`;
  await app.commit({ ".candyland.json": JSON.stringify({ setup }) });
  await app.git("push", "--quiet");
  const { repo, build } = await openWorkspace(world, app.path);

  await build({ "b.txt": "" });
  await build({ "package.json": "{}" });
  await build({ "c.txt": "" });
  await repo.discard("task-a");
  await build({ "b.txt": "" }, "task-b");

  expect(readFileSync(join(app.path, "data/dev.db"), "utf8")).toBe("precious");
});

test("links in place of a worktree's hooks, or of the worktree, lead Candyland nowhere", async () => {
  const { app, repo, base } = await setUp();
  await app.write({ ".git/hooks/post-merge": "#!/bin/sh\n", untracked: "" });
  const hooks = readdirSync(join(app.path, ".git/hooks"));
  const worktree = await repo.worktree("task-a", base);
  const linkTo = (target, path) => {
    rmSync(path, { recursive: true });
    symlinkSync(target, path);
  };

  linkTo(join(app.path, ".git/hooks"), join(worktree.gitFolder, "hooks"));
  await repo.worktree("task-a", base);
  linkTo(app.path, worktree.path);

  await expect(worktree.clean()).rejects.toMatchObject({ reason: { code: "worktree-lost" } });
  expect(readdirSync(join(app.path, ".git/hooks"))).toEqual(hooks);
  expect(existsSync(join(app.path, "untracked"))).toBe(true);
});

test("a worktree whose record of its set-up is empty is set up again", async () => {
  const { repo, build, changesIn } = await setUp({ ".candyland.json": '{ "setup": "true" }' });
  const { worktree } = await build({ "b.txt": "" });
  writeFileSync(statePathOf(worktree.gitFolder, "setup"), "");

  expect(await repo.runSetup(worktree)).toBeUndefined();
  expect(await changesIn((await build({ "c.txt": "" })).commit)).toEqual(["b.txt", "c.txt"]);
});

test("a file is absent only if git says so, and not when git fails or times out", async () => {
  const { world, repo, base, build } = await setUp({ "src/b.txt": "b\n" });
  const { clone } = repo;
  for (const file of ["missing", "src", "../a.txt", "a.txt/x", "new\nline"])
    expect(await clone.readFile(base, file), file).toBeUndefined();

  const { commit } = await build({ "torn.txt": "torn\n" });
  const blob = await clone.git.read(["rev-parse", `${commit}:torn.txt`]);
  const object = `objects/${blob.slice(0, 2)}/${blob.slice(2)}`;
  rmSync(join(clone.path, object));
  writeFiles(clone.path, { [object]: "torn" });
  await expect(clone.readFile(commit, "torn.txt")).rejects.toThrow("git cat-file failed");

  const hasty = new Git(world.folder, world.env, 200);
  await expect(hasty.readIfAny(["-c", "alias.hang=!sleep 30", "hang"])).rejects.toThrow("timed out");
});
