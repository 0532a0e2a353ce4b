import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@candyland/process";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { buildsItsFile, plans, task } from "./scenario.ts";

async function worldWithSidecar() {
  const world = await createWorld({ github: "over-http" });
  await world.sidecar.start();
  const ask = (route, folders, input) => world.sidecar.request("POST", route, { prompt: "Greet", folders, ...input });
  const preview = async (folders, input = {}) => (await ask("/api/runs/preview", folders, input)).body;
  async function refusal(folder, input = {}) {
    const { status, body } = await ask("/api/runs", [folder], input);
    return `${status} ${body.error?.code}: ${body.error?.message}`;
  }
  return { world, preview, refusal };
}

test("a launch says where work starts and where it goes, from any folder of a checkout", async () => {
  const { world, preview } = await worldWithSidecar();
  const app = await world.repo({ branch: "develop", files: { "src/a.txt": "a\n" } });
  const release = await app.remote.commit({ "r.txt": "r\n" }, { branch: "release/1" });
  await app.git("switch", "--quiet", "--detach");
  await app.commit({ "local.txt": "mine\n" });
  const linked = join(world.folder, "linked");
  await app.git("worktree", "add", "--quiet", "--detach", linked, "develop");

  expect(await preview([join(app.path, "src")])).toMatchObject({
    repos: [
      { path: app.path, base: "develop", destination: "a pull request on github.localhost/acme/app, into develop" },
    ],
    notices: [
      "app: agents are told that you launched from src. They may change the whole repo.",
      "app: the work starts from origin/develop, which leaves out 1 local commit.",
    ],
  });
  expect(await preview([linked], { base: "origin/release/1" })).toMatchObject({
    repos: [{ path: linked, base: "release/1", baseCommit: release }],
  });
});

test("a launch that cannot work is refused with its cause, and creates nothing", async () => {
  const { world, refusal } = await worldWithSidecar();
  const app = await world.repo();
  const empty = join(world.folder, "empty");
  mkdirSync(empty);
  expect(await refusal(empty)).toBe(`400 not-a-repo: ${empty} is not a git repository.`);
  await git(empty, world.env, "init", "--quiet");
  expect(await refusal(empty)).toMatch(/^400 no-commits/);

  expect(await refusal(app.path, { base: "nope" })).toMatch(/^400 bad-base: There is no branch nope/);
  expect(await refusal(app.path, { verify: ["no-such-tool test"] })).toMatch(/^400 missing-program: .*no-such-tool/);
  expect(await refusal(app.path, { env: { GIT_CONFIG_GLOBAL: "/dev/null" } })).toMatch(
    /^400 no-git-identity: .*git config --global user.name/,
  );
  expect(await refusal(app.path, { env: { GH_TOKEN: "revoked" } })).toMatch(/^400 gh-login: .*gh auth login/);
  app.remote.settings.access.reader = "read";
  expect(await refusal(app.path, { env: { GH_TOKEN: world.github.addAccount("reader") } })).toMatch(
    /^400 no-access: .*does not let the gh account reader push/,
  );
  world.github.intercept.fail(/^GET .*info\/refs$/, { status: 503 });
  expect(await refusal(app.path)).toMatch(/^400 unreachable/);

  await app.write({ ".candyland.json": '{ "verfy": "true" }' });
  expect(await refusal(app.path)).toMatch(/^400 bad-setting: .*verfy/);
  expect((await world.sidecar.get("/api/runs")).items).toEqual([]);
});

test("git wanting a password, and a missing git-lfs, are named before any agent starts", async () => {
  const { world, refusal } = await worldWithSidecar();
  const app = await world.repo();
  const loggedOut = { deliver: "branch", env: { GH_TOKEN: "" } };
  expect(await refusal(app.path, loggedOut)).toMatch(/^400 git-login: .*needs a password/);
  writeFiles(world.folder, { askpass: "#!/bin/sh\nsleep 600\n" });
  await app.git("config", "credential.helper", "");
  await app.git("config", "core.askPass", join(world.folder, "askpass"));
  loggedOut.env.CANDYLAND_GIT_TIMEOUT_MS = "3000";
  expect(await refusal(app.path, loggedOut)).toMatch(/^400 git-timeout: .*waiting for a password/);

  const assets = await world.repo({
    name: "assets",
    remote: "none",
    files: { "art/.gitattributes": "*.psd filter=lfs\n" },
  });
  const PATH = join(world.folder, "bin");
  mkdirSync(PATH);
  for (const program of ["git", "node", "sh"]) symlinkSync(findProgram(program, world.env), join(PATH, program));
  expect(await refusal(assets.path, { env: { ...world.env, PATH, CANDYLAND_SANDBOX: "off" } })).toMatch(
    /^400 missing-program: .*git-lfs/,
  );
});

test("a launch from a subfolder tells every agent so, with the repo's set-up and checks", async () => {
  const world = await createWorld({ scenario: [plans(task("a")), buildsItsFile] });
  const settings = JSON.stringify({ setup: "echo ready", verify: "test -d backend" });
  const repo = await world.repo({ files: { ".candyland.json": settings, "backend/notes.txt": "" } });

  await world.run({ folders: [join(repo.path, "backend")] });

  const told = { launchFolders: ["backend"], setup: ["echo ready"], checks: ["test -d backend"] };
  expect(world.agents().map(({ job, brief }) => [job, brief.repos[0]])).toMatchObject(
    ["plan", "build", "review"].map((job) => [job, told]),
  );
});
