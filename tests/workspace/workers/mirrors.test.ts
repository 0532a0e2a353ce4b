import { existsSync, readFileSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { prePushObjection } from "../../../apps/candyland/src/workspace/git/publishing/pre-push.ts";
import { CheckoutSettings } from "../../../apps/candyland/src/workspace/mirror/checkout-settings.ts";
import { requireMirrorable } from "../../../apps/candyland/src/workspace/mirror/obstacles.ts";
import { createWorld } from "../../support/world.ts";
import { addGlobalConfig, openWorkspace } from "../workspace.ts";
import { createWorker, finalCommit } from "./worker.ts";

const TOKEN = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

function writeScripts(folder, scripts) {
  for (const [path, text] of Object.entries(scripts)) {
    writeFiles(folder, { [path]: `#!/bin/sh\n${text}\n` });
  }
}

/** The commit that these files make here and on the worker, without its dates. */
async function commitsOnBoth(world, path, files, worker = createWorker(world)) {
  const users = await openWorkspace(world, path);
  const describeCommit = async (workspace) => {
    const { commit } = await finalCommit(workspace, files);
    const format = "--format=%T %P%n%an <%ae>%n%cn <%ce>%n%B";
    return workspace.repo.clone.git.read(["show", format, "--stat", commit]);
  };
  return { local: await describeCommit(users), remote: await describeCommit(await worker.take(users)) };
}

describe("a worker makes the commit that a local run would", () => {
  test("with the user's identity, excludes, attributes and line ends, and not its operator's", async () => {
    const world = await createWorld({ env: { GIT_AUTHOR_NAME: "Zoë Variable" } });
    writeFiles(world.env.HOME, {
      job: "[user]\nemail = me@job.example\n[core]\nautocrlf = input\n",
      ".config/git/ignore": "*.mine\n",
      ".config/git/attributes": "*.raw -text\n",
    });
    addGlobalConfig(world, `[includeIf "gitdir:**/repos/"]\npath = job\n`);
    const app = await world.repo();
    await app.write({ ".git/info/exclude": "*.local\n", ".git/info/attributes": "*.dos -text\n" });
    const worker = createWorker(world, {
      gitconfig: "[author]\nemail = a@example.com\n[commit]\ngpgSign = true\n[core]\nhooksPath = ~/hooks\n",
      env: { GIT_COMMITTER_NAME: "Operator" },
    });
    writeFiles(worker.env.HOME, { ".config/git/ignore": "*.txt\n", ".config/git/attributes": "* -text\n" });
    writeScripts(worker.env.HOME, { "hooks/pre-commit": "exit 1" });
    const files = Object.fromEntries(["txt", "mine", "local", "raw", "dos"].map((kind) => [`a.${kind}`, "a\r\n"]));

    const { local, remote } = await commitsOnBoth(world, app.path, files, worker);

    expect(remote).toBe(local);
    expect(remote).toMatch(/Zoë Variable <me@job.example>\nTest User <me@job.example>.*3 files changed/s);
  });

  const SIGN_OFF = 'echo "Hooked: yes" >> "$1"';
  const layouts = {
    "the git folder": (app) => {
      writeScripts(app.path, {
        ".git/hooks/commit-msg": '. "$(dirname "$0")/lib/a.sh"',
        ".git/hooks/lib/a.sh": SIGN_OFF,
      });
    },
    "a link to a committed script": async (app) => {
      writeScripts(app.path, { "scripts/hook": 'exec "$(dirname "$0")/../../scripts/a" "$1"', "scripts/a": SIGN_OFF });
      await app.commit({});
      writeFiles(app.path, { ".git/hooks/README": "" });
      symlinkSync("../../scripts/hook", join(app.path, ".git/hooks/commit-msg"));
    },
    "a committed folder that the user has edited": async (app) => {
      writeScripts(app.path, { ".githooks/commit-msg": "exit 1", ".githooks/pre-commit": "exit 1" });
      await app.commit({});
      writeScripts(app.path, { ".githooks/commit-msg": SIGN_OFF });
      rmSync(join(app.path, ".githooks/pre-commit"));
      await app.git("config", "core.hooksPath", ".githooks");
    },
    "Husky's folders": async (app) => {
      await app.commit({ ".husky/commit-msg": SIGN_OFF });
      writeFiles(app.path, { ".husky/_/.gitignore": "*" });
      writeScripts(app.path, {
        ".husky/_/commit-msg": '. "$(dirname "$0")/h"',
        ".husky/_/h": 'sh -e "$(dirname "$(dirname "$0")")/$(basename "$0")" "$@"',
      });
      await app.git("config", "core.hooksPath", ".husky/_");
    },
    "the home": (_, world) => {
      writeScripts(world.env.HOME, { "hooks/commit-msg": SIGN_OFF });
      addGlobalConfig(world, "[core]\nhooksPath = ~/hooks\n");
    },
  };
  test.each(Object.keys(layouts))("with hooks in %s", async (layout) => {
    const world = await createWorld();
    const app = await world.repo();
    app.allowChanges();
    await layouts[layout](app, world);

    const { local, remote } = await commitsOnBoth(world, app.path, { "a.txt": "a\n" });

    expect(remote).toBe(local);
    expect(remote).toContain("Hooked: yes");
  });

  test("with a signature that the user's machine makes", async () => {
    const world = await createWorld();
    const app = await world.repo();
    const key = join(world.env.HOME, "signing-key");
    await world.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    await app.asUser(() =>
      addGlobalConfig(world, `[commit]\ngpgSign\n[gpg]\nformat = ssh\n[user]\nsigningKey = ${key}\n`),
    );
    const remote = await createWorker(world).take(await openWorkspace(world, app.path));

    const { commit } = await finalCommit(remote, { "a.txt": "a\n" });

    expect(await remote.repo.clone.git.read(["cat-file", "commit", commit])).toContain("BEGIN SSH SIGNATURE");
    expect(JSON.stringify(remote.settings)).not.toContain("signing-key");
  });
});

test("a worktree has the tags of its history and the base's branches, as they are at each run", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare" });
  await app.git("tag", "--annotate", "--message=One", "v1");
  await app.git("tag", "deleted");
  const worker = createWorker(world);
  await (await worker.take(await openWorkspace(world, app.path))).repo.inheritedConfig();
  await app.git("tag", "--delete", "deleted");
  await app.commit({ "a.txt": "a\n" });
  await app.git("push", "--quiet");
  const { repo, base } = await worker.take(await openWorkspace(world, app.path, { workId: "r-2" }));

  const { git } = await repo.worktree("task-a", base);

  expect(await git.read(["tag"])).toBe("v1");
  expect(await git.read(["describe"])).toMatch(/^v1-1-g/);
  expect((await git.read(["rev-parse", "main", "origin/main", "origin/HEAD"])).split("\n")).toEqual([base, base, base]);
});

test("no credential and no program of the user's settings travels, and nothing can be pushed", async () => {
  const world = await createWorld();
  const app = await world.repo({ remote: "bare", files: { ".gitignore": ".env\n" } });
  const config = {
    "remote.other.url": `https://me:${TOKEN}@example.com/app.git`,
    "submodule.lib.url": `https://${TOKEN}@example.com/lib.git?token=${TOKEN}`,
    "http.extraHeader": `Authorization: ${TOKEN}`,
    "credential.helper": `!echo password=${TOKEN}`,
    [`url.https://${TOKEN}@example.com/.insteadOf`]: "example:",
    "core.sshCommand": `ssh-${TOKEN}`,
    "merge.mine.driver": `merge-${TOKEN}`,
  };
  for (const [key, value] of Object.entries(config)) await app.git("config", key, value);
  await app.write({ ".env": `TOKEN=${TOKEN}\n`, ".worktreeinclude": ".env\n", ".git/hooks/.env": `TOKEN=${TOKEN}\n` });
  await app.asUser(() => writeScripts(app.path, { ".git/hooks/pre-push": 'echo "to $1 at $2"; [ ! -e a.txt ]' }));
  const remote = await createWorker(world).take(await openWorkspace(world, app.path));
  const { worktree, commit } = await remote.build({ "a.txt": "a\n" });

  expect(JSON.stringify(remote.settings)).not.toContain(TOKEN);
  expect(remote.settings.hooks.files.map(({ path }) => path)).toEqual(["pre-push"]);
  expect(existsSync(join(worktree.path, ".env"))).toBe(false);
  expect(await prePushObjection(remote.repo, { remote: "origin", commit, branch: "work" }, remote.base)).toEqual({
    to: "files",
    output: `to origin at ${remote.spec.path}`,
  });
  for (const target of ["origin", remote.spec.path, app.remote.path])
    expect((await worktree.git.tryRun(["push", "--no-verify", target, "HEAD:refs/heads/x"])).code).not.toBe(0);
});

test("a sidecar's hooks stay in the sandbox, and its settings open no path", async () => {
  const world = await createWorld();
  const worker = createWorker(world);
  const mark = join(worker.env.HOME, "mark");
  const app = await world.repo({ files: { ".candyland.json": JSON.stringify({ sandbox: { write: "~/" } }) } });
  const events = ["pre-commit", "post-checkout", "post-index-change", "reference-transaction"];
  const scripts = Object.fromEntries(events.map((event) => [`.git/hooks/${event}`, `touch ${mark} ran; exit 0`]));
  await app.asUser(() => writeScripts(app.path, scripts));
  const remote = await worker.take(await openWorkspace(world, app.path));

  const { worktree } = await remote.build({ "a.txt": "a\n" });

  expect([existsSync(join(worktree.path, "ran")), existsSync(mark)]).toEqual([true, false]);
});

test("settings and specs that name a program, or a path outside the mirror, are refused", async () => {
  const world = await createWorld();
  const worker = createWorker(world);
  const users = await openWorkspace(world, (await world.repo()).path);
  const { settings } = await worker.take(users);
  const hook = (path) => ({ hooks: { ...settings.hooks, files: [{ path, base64: "", isExecutable: true }] } });
  const submodule = (url) => ({ config: { ...settings.config, submodules: [{ name: "lib", url }] } });
  const changes = [
    { config: { ...settings.config, values: { "core.fsmonitor": "program" } } },
    { config: { ...settings.config, identity: { LD_PRELOAD: "library" } } },
    { hooks: { ...settings.hooks, root: ".git" } },
    { tags: { pack: "", refs: [{ name: "a\n0 refs/heads/b", object: users.base }] } },
    ...["../config", "/etc/a", "lib/.GIT/config", "a\\..\\b"].map(hook),
    ...["ext::program", "/srv/repo", "file:///srv/repo", "ssh://-oProxyCommand=a/b"].map(submodule),
  ];
  for (const change of changes) expect(CheckoutSettings.safeParse({ ...settings, ...change }).success).toBe(false);
  for (const change of [{ name: "../a" }, { path: "/a/.." }, { remote: "../../a" }, { base: "a b" }])
    await expect(worker.mirrors.open({ ...users.spec, ...change }, settings)).rejects.toThrow(/must be/);
});

test("the files that a repo copies are the operator's", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: { ".gitignore": ".env\n", ".candyland.json": '{"copy": "api/.env"}' } });
  await app.write({ "api/.env": "OWNER=user\n" });
  const worker = createWorker(world);
  const copiedIn = async (workId) => {
    const { worktree } = await (await worker.take(await openWorkspace(world, app.path, { workId }))).build({});
    const file = join(worktree.path, "api/.env");
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  };

  writeFiles(worker.root, { "files/app/api/.env": "OWNER=operator\n" });
  expect(await copiedIn("r-1")).toBe("OWNER=operator\n");
  rmSync(join(worker.root, "files"), { recursive: true });
  expect(await copiedIn("r-2")).toBeUndefined();
});

test("runs with different bases share a mirror at once", async () => {
  const world = await createWorld();
  const app = await world.repo();
  const worker = createWorker(world);
  const first = await openWorkspace(world, app.path);
  await app.commit({ "later.txt": "later\n" });
  const second = await openWorkspace(world, app.path, { workId: "r-2", clones: first.clones });

  const runs = await Promise.all([worker.take(first), worker.take(second)]);
  const built = await Promise.all(runs.map((run) => finalCommit(run, { "a.txt": "a\n" })));

  expect(runs[0].spec.path).toBe(runs[1].spec.path);
  for (const [n, run] of runs.entries()) expect(await run.changesIn(built[n].commit)).toEqual(["a.txt"]);
});

test("a mirror that no run has used for 30 days is deleted with its clone and worktrees, and can be made again", async () => {
  const world = await createWorld();
  const worker = createWorker(world);
  const users = await openWorkspace(world, (await world.repo()).path);
  const others = await openWorkspace(world, (await world.repo({ name: "other" })).path);
  const [old, recent] = [await worker.take(users), await worker.take(others)];
  const { worktree } = await old.build({ "a.txt": "a\n" });
  for (const [{ spec }, days] of [
    [old, 31],
    [recent, 29],
  ]) {
    const then = new Date(Date.now() - days * 86_400_000);
    utimesSync(join(spec.gitDir, "last-used"), then, then);
  }

  await worker.mirrors.dropUnused();

  expect([old.spec.path, old.repo.clone.path, worktree.path, recent.spec.path].filter(existsSync)).toEqual([
    recent.spec.path,
  ]);
  expect((await worker.take(users)).bytes).toBeGreaterThan(0);
});

test("a worker fetches a submodule from its own address", async () => {
  const world = await createWorld({ github: true });
  await world.repo({ name: "lib", files: { "lib.txt": "1\n" } });
  const app = await world.repo();
  await app.git("submodule", "--quiet", "add", "../lib.git", "lib");
  await app.commit({});
  await app.git("push", "--quiet");
  const gitconfig = readFileSync(join(world.env.HOME, ".gitconfig"), "utf8");
  const worker = createWorker(world, { gitconfig, env: world.github.env });

  const { worktree } = await (await worker.take(await openWorkspace(world, app.path))).build({});

  expect(readFileSync(join(worktree.path, "lib/lib.txt"), "utf8")).toBe("1\n");
});

describe("the launch refuses a repo", () => {
  const obstacles = {
    "package.json depends on ../lib": async (app, world) => {
      writeFiles(world.folder, { "repos/lib/package.json": "{}" });
      await app.commit({ "package.json": JSON.stringify({ dependencies: { lib: "file:../lib" } }) });
    },
    "its submodule lib is at /srv/lib": (app) => app.git("config", "submodule.lib.url", "/srv/lib"),
    "need the git filter crypt": async (app) => {
      await app.commit({ "secrets/.gitattributes": "*.key filter=crypt\r\n" });
      await app.git("config", "filter.crypt.clean", "cat");
    },
    "hold a secret": (app) => writeScripts(app.path, { ".git/hooks/post-commit": `notify ${TOKEN}` }),
  };
  test.each(Object.keys(obstacles))("with the words: %s", async (words) => {
    const world = await createWorld();
    addGlobalConfig(world, '[filter "unused"]\nclean = cat\n');
    const app = await world.repo();
    const check = async () => {
      const { spec, clones, repo } = await openWorkspace(world, app.path);
      return requireMirrorable([spec], clones, repo.context.git);
    };
    await check();

    await app.asUser(() => obstacles[words](app, world));

    await expect(check()).rejects.toMatchObject({ code: "not-remote", message: expect.stringContaining(words) });
  });
});
