import { chmodSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Branches } from "../../../apps/candyland/src/workspace/git/branches.ts";
import { Commits } from "../../../apps/candyland/src/workspace/git/commits.ts";
import { LinkedRepos } from "../../../apps/candyland/src/workspace/links/linked-repos.ts";
import { EditWorkspace } from "../../../apps/candyland/src/workspace/worktrees/edit-workspace.ts";
import { createWorld } from "../../support/world.ts";
import { addGlobalConfig, openWorkspace } from "../workspace.ts";

const authorOf = ({ worktree }) => worktree.git.read(["log", "-1", "--format=%an <%ae>"]);

test("commits carry the identity that the checkout has, whatever includes or scripts say elsewhere", async () => {
  const world = await createWorld();
  writeFiles(world.env.HOME, { job: "[user]\nemail = me@job.example\n", play: "[user]\nname = Elsewhere\n" });
  addGlobalConfig(world, `[includeIf "gitdir:**/repos/"]\npath = job\n[includeIf "gitdir:**/clones/"]\npath = play\n`);
  const setup = "git config user.name Installer && git config core.autocrlf true";
  const app = await world.repo({ files: { ".candyland.json": JSON.stringify({ setup }) } });

  const first = await openWorkspace(world, app.path);
  expect(await authorOf(await first.build({ "a.txt": "a\n" }))).toBe("Test User <me@job.example>");

  const later = await openWorkspace(world, app.path, { workId: "r-2" });
  const { path } = await later.repo.worktree("task-a", later.base);
  expect(readFileSync(join(path, "README.md"), "utf8")).toBe("# App\n");
});

test("settings that change git's output, merging or transport change no result", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { "a.txt": "a\n", HEAD: "a file\n" } });
  await app.write({ "untracked.order": "*.h\n" });
  await app.asUser(() =>
    addGlobalConfig(
      world,
      `[color]\nui = always\n[diff]\nnoprefix = true\nexternal = false\norderFile = untracked.order\n[merge]\nff = only
[status]\nshowUntrackedFiles = no\nshort = true\nbranch = true\n[commit]\nverbose = true\ncleanup = strip
[core]\nignoreStat = true\nhooksPath = /dev/null\n[safe]\nbareRepository = explicit\n[protocol "file"]\nallow = never
[grep]\npatternType = fixed\n[clone]\ndefaultRemoteName = upstream\n[branch]\nautoSetupMerge = always\n`,
    ),
  );
  const { repo, base, build } = await openWorkspace(world, app.path);
  const ours = await build({ "a.txt": "ours\n" });
  const theirs = await build({ "a.txt": "theirs\n", "b.txt": "b\n" }, "task-b");

  expect((await new Commits(repo.clone).patch(base, ours.commit)).patch).toContain(
    "+++ b/a.txt\n@@ -1 +1 @@\n-a\n+ours",
  );
  expect(await ours.worktree.isClean()).toBe(true);
  expect(await ours.worktree.merge(theirs.commit)).toEqual(["a.txt"]);
  const contents = { states: { app: { base, head: base, checks: [] } } };
  const workspace = new EditWorkspace(new LinkedRepos([repo]), world.folder, {
    repoName: "app",
    slot: "task-a",
    contents,
    addedChecks: [],
  });
  expect(await workspace.filesWithConflictMarkers(["a.txt"])).toEqual(["a.txt"]);
  await ours.worktree.reset("HEAD");
  await new Branches(repo).writeLocal(ours.commit, "handed");
  expect(await app.git("rev-parse", "handed")).toBe(ours.commit);
});

test("with autocrlf, only edited files change, and work that safecrlf refuses is still saved", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { "a.txt": "a\n" } });
  await app.git("config", "core.autocrlf", "true");
  await app.git("config", "core.safecrlf", "true");
  const { repo, build, changesIn } = await openWorkspace(world, app.path);

  const { commit } = await build({ "a.txt": "a\r\nb\r\n" });
  expect(await changesIn(commit)).toEqual(["a.txt"]);
  expect(await repo.clone.readFile(commit, "a.txt")).toBe("a\nb");

  const refused = await build({ "lf.txt": "lf\n" });
  expect(refused.output).toContain("LF would be replaced by CRLF");
  expect(await changesIn((await refused.worktree.save()).commit)).toEqual(["a.txt", "lf.txt"]);
});

test("odd names, links and modes arrive as they were made, through a relative remote", async () => {
  const world = await createWorld();
  const app = await world.repo({ name: "l'été $HOME [1]", remote: "bare", files: { "run.sh": "echo\n" } });
  await app.asUser(() => renameSync(app.remote.path, join(world.folder, "repos", "hub.git")));
  await app.git("remote", "set-url", "origin", "../hub.git");
  await app.write({ ".git/hooks/commit-msg": '#!/bin/sh\necho "Hooked: yes" >> "$1"\n' });
  const names = ["-rf", ":(top)x", "a b.txt", "new\nline", 'quo"te', "star*", "日本語/é.txt"];
  const { repo, base, build, changesIn } = await openWorkspace(world, app.path);
  const { path } = await repo.worktree("task-a", base);
  symlinkSync("run.sh", join(path, "link"));
  chmodSync(join(path, "run.sh"), 0o755);

  const { commit } = await build(Object.fromEntries(names.map((name) => [name, "x\n"])));
  await new Branches(repo).push("origin", commit, "work");

  expect(await changesIn(commit)).toEqual([...names, "link", "run.sh"].sort());
  const inHub = (...args) => app.git("--git-dir=../hub.git", ...args);
  expect(await inHub("ls-tree", "--format=%(objectmode)", "work", "link", "run.sh")).toBe("120000\n100755");
  expect(await inHub("log", "-1", "--format=%B", "work")).toContain("Hooked: yes");
});

test("an installer that writes hooks neither changes nor displaces the user's own", async () => {
  const world = await createWorld();
  const setup = 'echo "exit 0" > "$(git rev-parse --git-path hooks)/pre-commit"';
  const app = await world.repo({ files: { ".candyland.json": JSON.stringify({ setup }) } });
  const hook = "#!/bin/sh\necho mine\nexit 1\n";
  await app.write({ ".git/hooks/pre-commit": hook });

  const { build } = await openWorkspace(world, app.path);

  expect(await build({ "a.txt": "a\n" })).toMatchObject({ kind: "rejected", output: "mine" });
  expect(readFileSync(join(app.path, ".git/hooks/pre-commit"), "utf8")).toBe(hook);
});

test("a pre-push hook's refusal is called one, whatever its output sounds like", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare" });
  const said = "error: connection refused; authentication failed; 403";
  await app.write({ ".git/hooks/pre-push": `#!/bin/sh\necho "${said}" >&2\nexit 1\n` });
  const { repo, build } = await openWorkspace(world, app.path);

  await expect(new Branches(repo).push("origin", (await build({ a: "" })).commit, "work")).rejects.toMatchObject({
    reason: { code: "push-refused", message: expect.stringContaining("The pre-push hook refused it") },
  });
});

test("no remote or URL takes a push from an agent or a check, before or after Candyland's own", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare" });
  await app.git("config", "remote.origin.pushurl", app.remote.path);
  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\n" });
  const { repo, build } = await openWorkspace(world, app.path);
  const { worktree, commit } = await build({ a: "" });
  const triesToPush = async ({ git }) => {
    for (const target of ["origin", app.remote.path, `file://${app.remote.path}`, app.path]) {
      expect((await git.tryRun(["push", target, "HEAD:refs/heads/early"])).stderr).toContain("do-not-push");
    }
    expect(await git.tryRun(["fetch", "origin"])).toMatchObject({ code: 0 });
  };

  await triesToPush(worktree);
  await repo.inCleanWorktree(commit, triesToPush);
  await new Branches(repo).push("origin", commit, "work");
  await repo.inCleanWorktree(commit, triesToPush);

  expect(Object.keys(await app.remote.branches())).toEqual(["main", "work"]);
});

test("a repo's tests can still push to repositories of their own", async () => {
  const world = await createWorld();
  const { base, check } = await openWorkspace(world, (await world.repo({ remote: "bare" })).path);
  const fromOwn =
    "git init -q own && cd own && git commit -qm x --allow-empty && git push -q ../hub HEAD:refs/heads/own";
  const fromHere = `git push -q ./hub HEAD:refs/heads/here && git push -q ${world.env.TMPDIR}/hub HEAD:refs/heads/here`;
  const pushes = `git init -q --bare hub && git init -q --bare ${world.env.TMPDIR}/hub && ${fromHere} && ${fromOwn}`;

  expect(await check(base, [pushes])).toMatchObject([{ status: "green" }]);
});
