import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { builds, json } from "../links/scenario.ts";
import { buildsItsFile, jobsOf, plans, task } from "../runs/scenario.ts";

const remotely = { remote: true, noPlan: true };

/** The sandbox is on, since hooks must find the mirror from inside it. */
async function setUp({ env = {}, ofWorker = {}, ...options }) {
  const world = await createWorld({
    ...options,
    env: { ...(await startTemporal()).env, CANDYLAND_SANDBOX: "on", ...env },
  });
  const { machine } = await startWorker(world, { name: "birch", env: ofWorker });
  return { world, machine };
}

test("the delivered commit has the user's identity, hooks and signature, and is made with their attachment", async () => {
  const steps = [{ bash: 'wc -c < "{{attachments.0.path}}" | tr -d " " > size.txt; touch a.mine' }];
  const { world } = await setUp({
    scenario: [{ job: "build", steps }],
    env: { GIT_AUTHOR_NAME: "Zoë" },
    ofWorker: { GIT_AUTHOR_NAME: "Operator", GIT_COMMITTER_EMAIL: "operator@example.com" },
  });
  const app = await world.repo({ files: { ".husky/commit-msg": 'echo "Hooked: yes" >> "$1"\n' } });
  const runner = '#!/bin/sh\nsh "$(dirname "$(dirname "$0")")/$(basename "$0")" "$@"\n';
  await app.write({ ".husky/_/.gitignore": "*", ".husky/_/commit-msg": runner, ".git/info/exclude": "*.mine\n" });
  const key = join(world.env.HOME, "key");
  await world.exec("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
  const config = {
    "core.hooksPath": ".husky/_",
    "commit.gpgSign": "true",
    "gpg.format": "ssh",
    "user.signingKey": key,
  };
  for (const [name, value] of Object.entries(config)) await app.git("config", name, value);
  writeFiles(world.folder, { "mon café.txt": "12345" });

  const run = await world.run({ ...remotely, attachments: [join(world.folder, "mon café.txt")] });

  expect(run).toMatchObject({ status: "done", worker: "birch", sandboxed: true });
  const { commit } = run.branches[0];
  expect(await app.git("cat-file", "commit", commit)).toMatch(
    /author Zoë <user@example.com>.*committer Test User <user@example.com>.*SSH SIGNATURE.*Hooked: yes/s,
  );
  expect(await app.git("diff", "--name-only", "main", commit)).toBe("size.txt");
  expect(await app.git("show", `${commit}:size.txt`)).toBe("5");
});

test("a base that moves reaches the worker, and a pre-push hook is tried there", async () => {
  const { world, machine } = await setUp({
    github: true,
    scenario: [
      { job: "build", steps: [{ write: { "debug.log": "", "a.txt": "a\n" } }, { waitFor: "moved" }] },
      { job: "repair", steps: [{ bash: "rm debug.log; git rev-parse origin/main > base.txt" }] },
    ],
  });
  const app = await world.repo();
  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\ntest ! -e debug.log\n" });
  const { id } = await world.launch(remotely);
  await machine.waitForAgent({ waitingFor: "moved" });

  const base = await app.remote.commit({ "theirs.txt": "theirs\n" });
  machine.release("moved");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(jobsOf(machine)).toEqual(["build", "repair", "review"]);
  const files = await app.remote.files(app.remote.pulls[0].head);
  expect(files).toMatchObject({ "theirs.txt": "theirs\n", "base.txt": `${base}\n` });
});

test("a shallow clone gets the worker's LFS files, and the worker those that the clone has not fetched", async () => {
  const { world } = await setUp({ scenario: [{ job: "build", steps: [{ bash: "rev old.bin > new.bin" }] }] });
  const origin = await world.repo();
  await origin.git("lfs", "install", "--local");
  await origin.commit({ ".gitattributes": "*.bin filter=lfs -text\n" });
  const path = join(world.folder, "shallow");
  await git(world.folder, world.env, "clone", "--quiet", "--depth=1", `file://${origin.path}`, path);
  await origin.commit({ "old.bin": "large\n" });

  const run = await world.run({ ...remotely, folders: [path] });

  expect(run.status).toBe("done");
  await git(path, world.env, "lfs", "install", "--local");
  await git(path, world.env, "switch", "--quiet", run.branches[0].name);
  expect(readFileSync(join(path, "new.bin"), "utf8")).toBe("egral\n");
});

test.each([
  ["beside it", "tiny", "../tiny"],
  ["further away", "libs/js/tiny", "../libs/js/tiny"],
])("a repo is built against a library that it takes by a path %s", async (_, name, path) => {
  const scenario = [
    plans(task("lib", { repo: "tiny", files: ["**"] }), task("app", { repo: "app", files: ["**"], deps: ["lib"] })),
    builds("lib", { "index.js": "module.exports = 2;\n" }),
    builds("app", { "test.js": 'require("node:assert").equal(require("tiny"), 2);\n' }),
  ];
  const { world, machine } = await setUp({ scenario, env: { CANDYLAND_PROOF: "report" } });
  const filesOf = (manifest, files) => ({ ".gitignore": "node_modules\n", "package.json": json(manifest), ...files });
  await world.repo({
    name,
    files: filesOf({ name: "tiny", version: "1.0.0" }, { "index.js": "module.exports = 1;\n" }),
  });
  const settings = { setup: "npm install --offline --no-package-lock --no-audit", verify: "node test.js" };
  const files = { ".candyland.json": json(settings), "test.js": 'require("tiny");\n' };
  const app = await world.repo({ files: filesOf({ name: "app", dependencies: { tiny: `file:${path}` } }, files) });

  const run = await world.run({ remote: true });

  expect(run).toMatchObject({ status: "done", branches: [{}, {}] });
  expect(jobsOf(machine)).toEqual(["plan", "build", "build", "review"]);
  await expect(world.launch({ remote: true, folders: [app.path] })).rejects.toThrow(`depends on ${path}`);
});

test("a worker that cannot store the history declines the run, and says why", async () => {
  const { world } = await setUp({ scenario: [buildsItsFile] });
  const app = await world.repo();
  await app.commit({ ".gitmodules": '[submodule "a"]\n\tpath = a\n\turl = --option\n' });
  await app.git("rm", "--quiet", ".gitmodules");
  await app.commit({});

  const { status, reason } = await world.run(remotely);

  expect([status, reason.code]).toEqual(["blocked", "worker-declined"]);
  expect(reason.message).toContain("gitmodulesUrl");
});
