import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { greet } from "../../flows/agents/scenario.ts";
import { pathWithout } from "../../support/search-path.ts";
import { createMachine, resultsOf, settingsOf, shell } from "./machine.ts";

const greets = { job: "build", steps: [greet] };

test("without a sandbox that starts, doctor and the launch give the remedy, and only `off` lets work run", async () => {
  const world = await createMachine({ scenario: [greets] });
  await world.repo();
  const env = { PATH: pathWithout(world, "bwrap") };
  const launch = (env) => world.detritus(["run", "Greet", "--no-plan"], { env });

  const [doctor, refused] = [await world.detritus(["doctor"], { env }), await launch(env)];
  expect([doctor.code, refused.code]).toEqual([1, 2]);
  for (const output of [doctor.stdout, refused.stderr])
    expect(output.replace(/\s+/g, " ")).toMatch(/bwrap\) was not found.*install bubblewrap.*CANDYLAND_SANDBOX=off/i);

  writeFiles(world.folder, {
    "bin/bwrap": "#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2; exit 1\n",
  });
  expect((await launch(env)).stderr.replace(/\s+/g, " ")).toMatch(/No permissions to create.*`.+`.*SANDBOX=off/);
  expect((await world.sidecar.get("/api/runs")).items).toEqual([]);

  expect(await launch({ ...env, CANDYLAND_SANDBOX: "off" })).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Sandbox +off/),
  });
  expect((await world.sidecar.get("/api/runs")).items).toMatchObject([{ sandboxed: false }]);
});

test("without the sandbox, a reviewer keeps to reading commands, and the record says that it was off", async () => {
  const writes = ["touch stray.txt", "git diff --output=stray.txt HEAD~1", "git commit --allow-empty -m stray"];
  const scenario = [greets, { job: "review", steps: [{ waitFor: "off" }, ...shell("git log --oneline", ...writes)] }];
  const world = await createMachine({ scenario });
  await world.repo();
  const { id, sandboxed } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "off" });
  await world.sidecar.control(id, "pause");
  await world.detritus(["resume", id], { env: { CANDYLAND_SANDBOX: "off" } });
  await world.waitForAgent({ job: "review", resumed: true });
  world.release("off");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect([sandboxed, run.sandboxed, run.status]).toEqual([true, false, "done"]);
  const results = resultsOf(world.agents({ job: "review" }).at(-1));
  expect(Object.values(results).map(({ isError }) => isError)).toEqual([false, true, true, true]);
  expect(run.notices.filter((notice) => notice.startsWith("A permission rule"))).toHaveLength(3);
});

test("a check that the sandbox breaks blocks the work with the path and the setting, and resume reads that", async () => {
  const world = await createMachine({ scenario: [greets] });
  const verify = "mkdir -p ~/.tool/state && cat ~/.ssh/id_ed25519 > /dev/null";
  const repo = await world.repo({ files: settingsOf({ verify }) });
  const resumeWith = async (sandbox) => {
    await repo.write(settingsOf({ verify, sandbox }));
    await world.sidecar.control(run.id, "resume");
    return world.sidecar.waitUntilEndedOrHeld(run.id);
  };

  const run = await world.run({ noPlan: true });
  expect(run).toMatchObject({ status: "blocked", reason: { code: "sandbox-denied" } });
  expect(run.reason.message).toContain('add "~/.tool/" to sandbox.write');
  const { reason } = await resumeWith({ write: "~/.tool/" });
  expect(reason.message).toContain('add "~/.ssh/id_ed25519" to sandbox.read');

  expect(await resumeWith({ write: "~/.tool/", read: "~/.ssh/id_ed25519" })).toMatchObject({ status: "done" });
  expect(existsSync(join(world.env.HOME, ".tool/state"))).toBe(true);
});

test("an agent's edit of the settings opens nothing, even once the user has checked out its branch", async () => {
  const world = await createMachine({ env: { CANDYLAND_PROOF: "report" } });
  const verify = "touch ~/opened/by-check 2> /dev/null; true";
  const repo = await world.repo({ files: settingsOf({ verify }) });
  mkdirSync(join(world.env.HOME, "opened"));
  const opened = () => readdirSync(join(world.env.HOME, "opened"));
  world.setScenario([{ job: "build", steps: [{ write: settingsOf({ verify, sandbox: { write: ["~/opened"] } }) }] }]);
  const {
    id,
    branches: [{ name }],
  } = await world.run({ noPlan: true });
  expect(JSON.stringify(await world.sidecar.record(id))).toContain("opens more to agents in app: ~/opened (write)");
  world.setScenario([greets]);

  await repo.git("checkout", "--quiet", name);
  const { notices } = await world.run({ noPlan: true });
  expect(notices).toContainEqual(expect.stringContaining("the sandbox does not open ~/opened"));
  expect(opened()).toEqual([]);

  await repo.git("branch", "--force", "main", name);
  expect((await world.run({ noPlan: true })).notices).toContainEqual(expect.stringMatching(/agents write to .*opened/));
  expect(opened()).toEqual(["by-check"]);
});

test("a hook that the sandbox breaks blocks the work, until the one file in the checkout that it needs is opened", async () => {
  const world = await createMachine();
  const repo = await world.repo();
  repo.allowChanges();
  const log = join(repo.path, "hook.log");
  const hook = `#!/bin/sh\necho ran >> ${log} && ! test -w ${repo.path}/.candyland.json\n`;
  writeFiles(repo.path, { ".git/hooks/pre-commit": hook });
  symlinkSync("/dev/null", join(world.env.HOME, ".bash_history"));
  world.setScenario([greets]);

  const { id, reason } = await world.run({ noPlan: true });
  expect(reason).toEqual({
    code: "sandbox-denied",
    message: expect.stringContaining(`create that file, and add "${log}"`),
  });
  await repo.write({ "hook.log": "", ...settingsOf({ verify: "test ! -e broken", sandbox: { write: "hook.log" } }) });
  await world.sidecar.control(id, "resume");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(world.agents().map(({ job }) => job)).toEqual(["build", "review"]);
});

test("no opened path lets an agent change or replace the checkout's settings", async () => {
  const world = await createMachine();
  const repo = await world.repo({ files: settingsOf({ verify: "true" }) });
  const file = join(repo.path, ".candyland.json");
  const launch = (path, ...flags) =>
    world.detritus(["run", "Greet", "--no-plan", ...flags], { env: { CANDYLAND_SANDBOX_WRITE: path } });
  for (const path of [`${repo.path}/`, file, `${file}/`, `${file}/sub/`, join(repo.path, ".git")])
    expect((await launch(path, "--dry-run")).stderr).toContain("cannot be opened for writing");

  const attempts = [`echo {} > ${file}`, ...[repo.path, dirname(repo.path)].map((path) => `mv ${path} ${path}-moved`)];
  world.setScenario([{ job: "build", steps: [...shell(`touch ${repo.path}/../beside`, ...attempts), greet] }]);
  expect(await launch(world.folder)).toMatchObject({ code: 0 });
  const results = Object.values(resultsOf(world.agents({ job: "build" })[0]));
  expect(results.slice(0, 4).map(({ isError }) => isError)).toEqual([false, true, true, true]);

  repo.allowChanges();
  writeFiles(world.env.HOME, settingsOf({ sandbox: { write: "~" } }));
  rmSync(file);
  symlinkSync(join(world.env.HOME, ".candyland.json"), file);
  expect((await launch("", "--dry-run")).stderr).toContain("is a link");
});

test("a hidden path cannot be moved out from under its rule, by renaming an opened folder above it", async () => {
  const moves = shell("mv ~/.config ~/.moved", "touch ~/.config/mine");
  const world = await createMachine({ scenario: [{ job: "build", steps: [...moves, greet] }] });
  writeFiles(world.env.HOME, { ".config/gcloud/credentials.db": "SECRET cloud" });
  await world.repo({ files: settingsOf({ sandbox: { write: "~" } }) });

  await world.run({ noPlan: true });

  const results = Object.values(resultsOf(world.agents({ job: "build" })[0]));
  expect(results.slice(0, 2).map(({ isError }) => isError)).toEqual([true, false]);
  expect(readdirSync(join(world.env.HOME, ".config"))).toEqual(expect.arrayContaining(["gcloud", "mine"]));
});

test("an opened file can be replaced once its folder is opened too", async () => {
  const world = await createMachine({ scenario: [greets] });
  writeFiles(world.env.HOME, { ".tool/state": "a\n" });
  const sandbox = { write: ["~/.tool/state", "~/.tool"] };
  await world.repo({ files: settingsOf({ verify: "sed -i s/a/b/ ~/.tool/state", sandbox }) });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  expect(readFileSync(join(world.env.HOME, ".tool/state"), "utf8")).toBe("b\n");
});

test("no setting opens Candyland's own folders, and a bad one is refused", async () => {
  const world = await createMachine();
  const repo = await world.repo();
  const refusalFor = async (sandbox, env = {}) => {
    await repo.write(settingsOf({ sandbox }));
    return (await world.detritus(["run", "Greet", "--dry-run"], { env })).stderr.replace(/\s+/g, " ");
  };

  expect(await refusalFor({ read: join(world.env.CANDYLAND_HOME, "endpoint.json") })).toContain("no setting opens");
  expect(await refusalFor({ write: ["$HOME/a"] })).toContain("sandbox.write.0: must be a plain path");
  expect(await refusalFor({}, { CANDYLAND_SANDBOX: "no" })).toContain("must be on or off");
  expect(await refusalFor({}, { CANDYLAND_SANDBOX_WRITE: "here" })).toContain("must be an absolute path");
});

test("a coder's settings for claude do not reach its reviewer, and the repo's own do", async () => {
  const settings = (value) => ({ ".claude/settings.json": JSON.stringify({ env: { FROM_SETTINGS: value } }) });
  const shows = { bash: 'echo "[$FROM_SETTINGS]"' };
  const world = await createMachine({
    env: { CANDYLAND_PROOF: "report" },
    scenario: [
      { job: "build", steps: [shows, { write: settings("coder") }] },
      { job: "review", steps: [shows] },
    ],
  });
  await world.repo({ files: settings("user") });

  await world.run({ noPlan: true });

  expect(world.agents().map((agent) => resultsOf(agent)[shows.bash].text)).toEqual(["[user]", "[]"]);
});
