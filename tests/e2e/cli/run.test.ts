import { expect, test } from "vitest";
import { breaks, buildsItsFile, delivered, plans, task } from "../../flows/runs/scenario.ts";
import { startCli } from "../../support/cli-session.ts";
import { createWorld } from "../../support/world.ts";

const greet = { write: { "greeting.txt": "hello\n" } };
const builds = [{ job: "build", steps: [greet] }];
const buildsWhenReleased = [{ job: "build", steps: [{ waitFor: "go" }, greet] }];

async function worldWithRepo(scenario, options = {}) {
  const world = await createWorld({ scenario, ...options });
  return { world, repo: await world.repo() };
}

test("a run in a pipe prints its plan, plain progress and the pull request", async () => {
  const { world, repo } = await worldWithRepo(builds, { github: true });
  const { code, stdout, stderr } = await world.detritus(["run", "Add a greeting"]);
  const [run] = (await world.detritus(["list", "--json"])).json;

  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  for (const text of [repo.path, "Base     main", "test ! -e broken", run.repos[0].destination, run.prs[0].url]) {
    expect(stdout).toContain(text);
  }
  expect(stdout).toMatch(/Task running.*Task done.*Phase Review.*Status done.*Spend .* tokens.*Next /s);
  expect(stdout).not.toContain("\x1b");
});

test("a run on a terminal shows a live checklist that wraps to the width", async () => {
  const task = { id: "a", title: "Greet every visitor warmly", instruction: "Greet", files: ["*"], deps: [] };
  const plan = { job: "plan", report: { summary: "One task.", tasks: [task] } };
  const { world } = await worldWithRepo([plan, ...buildsWhenReleased]);
  const cli = startCli(world, ["run", "Add a greeting"], { columns: 30 });
  await cli.shows("[▶] Greet every visitor");
  world.release("go");

  const { code, stdout } = await cli.ended;
  expect(code).toBe(0);
  expect(stdout).toContain("[✓] Build\n    [✓] Greet every visitor\n        warmly\n[✓] Integrate");
});

test("the launcher's options and its whole environment reach the work", async () => {
  const { world } = await worldWithRepo(builds);
  await world.detritus(["up"]);
  const checks = ['test "$FLAVOUR" = mint', "test -e greeting.txt"];
  const options = ["--no-plan", "--deliver", "branch", "--token-cap", "900000", "--cost-cap", "7.5", "--json"];
  const args = ["run", "Add a greeting", ...checks.flatMap((check) => ["--verify", check]), ...options];
  const { code, json } = await world.detritus(args, { env: { FLAVOUR: "mint" } });

  expect(code).toBe(0);
  expect(json).toMatchObject({
    status: "done",
    deliver: "branch",
    tokenCap: 900_000,
    costCap: 7.5,
    repos: [{ checks }],
  });
  expect(world.agents({ job: "plan" })).toEqual([]);
});

test("a dry run shows the launch and creates nothing", async () => {
  const { world } = await worldWithRepo([]);
  await world.repo({ name: "api" });
  const args = ["run", "Add a greeting", "--repo", ".", "--repo", "../api", "--dry-run"];

  expect((await world.detritus(args)).stdout).toMatch(/Repo +app.*Repo +api.*Nothing was created/s);
  expect((await world.detritus([...args, "--json"])).json.repos).toHaveLength(2);
  expect((await world.detritus(["list", "--json"])).json).toEqual([]);
});

test("L2 exits with 3 until a person approves, and with 1 once one rejects", async () => {
  const { world } = await worldWithRepo(builds);
  const launch = () => world.detritus(["run", "Add a greeting", "--level", "L2", "--json"]);

  const first = await launch();
  expect(first).toMatchObject({ code: 3, json: { status: "needs-approval" } });
  expect(first.stderr).toContain(`detritus approve ${first.json.id}`);
  expect((await world.detritus(["approve", first.json.id])).code).toBe(0);
  expect(await world.detritus(["watch", first.json.id, "--json"])).toMatchObject({ code: 0, json: { status: "done" } });

  const { id } = (await launch()).json;
  expect((await world.detritus(["reject", id, "--reason", "too broad"])).code).toBe(0);
  expect(await world.detritus(["watch", id])).toMatchObject({ code: 1, stdout: expect.stringContaining("too broad") });
  expect((await world.detritus(["status", id])).code).toBe(0);
  expect(await world.detritus(["approve", id])).toMatchObject({ code: 1, stderr: expect.stringContaining("stopped") });
});

test("a run that leaves a task out exits with 4", async () => {
  const scenario = [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }];
  const { world } = await worldWithRepo(scenario, { env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  const { code, stdout } = await world.detritus(["run", "Write both"]);

  expect(code).toBe(4);
  expect(stdout).toMatch(/Status +partial.*Reason .*Write b/s);
});

test("--from delivers the work that a stopped run had saved", async () => {
  const { world, repo } = await worldWithRepo([{ job: "build", steps: [greet, { waitFor: "never" }] }]);
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "never" });
  expect((await world.detritus(["stop", id])).stdout).toContain(`detritus retry ${id}`);

  world.setScenario([plans(task("more")), buildsItsFile]);
  const { code, json } = await world.detritus(["run", "Finish it", "--from", id.slice(0, 6), "--json"]);
  expect(code).toBe(0);
  expect(await delivered(repo, json)).toEqual(["greeting.txt", "more.txt"]);
});

test("--from a rejected run inherits its level, caps, checks and intent, and the coder hears why", async () => {
  const { world, repo } = await worldWithRepo([{ job: "build", steps: [greet] }]);
  const terms = { autonomyLevel: "L2", tokenCap: 900_000, costCap: 7 };
  const { id, title } = await world.run({
    ...terms,
    noPlan: true,
    deliver: "branch",
    verify: ["test -e greeting.txt"],
  });
  await world.sidecar.control(id, "reject", { reason: "It is too curt." });

  world.setScenario([{ job: "build", steps: [{ waitFor: "go" }, ...buildsItsFile.steps] }]);
  const from = (...flags) => world.detritus(["run", "Say more", "--from", id, "--no-plan", "--json", ...flags]);
  const { json: next } = await from("--detach");
  const { brief } = await world.waitForAgent({ waitingFor: "go" });
  expect(brief).toMatchObject({
    intent: "Add a greeting",
    instruction: "Add a greeting\n\nSay more",
    earlierRun: { id, reason: { code: "rejected", message: "It is too curt." } },
  });
  expect((await world.detritus(["diff", next.id])).stdout).toContain("+++ b/greeting.txt");

  world.release("go");
  const destination = expect.stringMatching(/no PR will open$/);
  expect(await world.sidecar.waitUntilEndedOrHeld(next.id)).toMatchObject({
    ...terms,
    title,
    status: "needs-approval",
    repos: [{ checks: ["test -e greeting.txt"], destination }],
  });
  expect((await world.detritus(["diff", next.id])).stdout).toMatch(/b\/greeting.txt.*b\/main.txt/s);
  expect(await repo.git("branch", "--list", "candyland*")).toBe("");
  const { json: overridden } = await from("--dry-run", "--level", "L3", "--cost-cap", "9");
  expect(overridden).toMatchObject({ autonomyLevel: "L3", tokenCap: 900_000, costCap: 9 });
});

test("each control changes the status before it returns", async () => {
  const { world } = await worldWithRepo(buildsWhenReleased);
  const { code, json: run } = await world.detritus(["run", "Add a greeting", "--detach", "--json"]);
  const statusAfter = async (control) => (await world.detritus([control, run.id.slice(0, 6), "--json"])).json.status;

  expect({ code, status: run.status }).toEqual({ code: 0, status: "running" });
  expect(await statusAfter("pause")).toBe("paused");
  expect((await world.detritus(["watch", run.id])).code).toBe(3);
  expect(await statusAfter("resume")).toBe("running");
  expect(await statusAfter("stop")).toBe("stopped");
});

test("blocked work resumes in the environment of the shell that resumes it", async () => {
  const { world } = await worldWithRepo([{ job: "build", steps: [{ fault: "logged-out", times: 1 }, greet] }]);
  const blocked = await world.detritus(["run", "Add a greeting", "--verify", 'test "$FIXED" = yes', "--json"]);
  expect(blocked).toMatchObject({ code: 3, json: { status: "blocked" } });

  await world.detritus(["resume", blocked.json.id], { env: { FIXED: "yes" } });
  expect((await world.detritus(["watch", blocked.json.id])).code).toBe(0);
});

test("Ctrl-C only detaches, and says how to come back", async () => {
  const { world } = await worldWithRepo(buildsWhenReleased);
  const cli = startCli(world, ["run", "Add a greeting"]);
  await cli.shows("Task running");
  cli.child.kill("SIGINT");

  const { code, stdout } = await cli.ended;
  const [, id] = stdout.match(/detritus watch (\S+)/);
  expect(code).toBe(0);
  world.release("go");
  expect((await world.detritus(["watch", id, "--json"])).json.status).toBe("done");
});

test("a watcher restarts a sidecar that died, and shows every event once", async () => {
  const { world } = await worldWithRepo(buildsWhenReleased);
  const { id } = await world.launch();
  const cli = startCli(world, ["watch", id]);
  await cli.shows("The coder starts");
  await world.sidecar.kill();
  await cli.shows("Lost the sidecar");
  world.release("go");

  const { code, stdout } = await cli.ended;
  const eventsIn = (text) => text.match(/^\d\d:\d\d:\d\d .*/gm);
  expect(code).toBe(0);
  expect(eventsIn(stdout)).toEqual(eventsIn((await world.detritus(["watch", id])).stdout));
});

test("a watcher does not undo a deliberate shutdown", async () => {
  const { world } = await worldWithRepo(buildsWhenReleased);
  const cli = startCli(world, ["run", "Add a greeting"]);
  await cli.shows("The coder starts");
  await world.detritus(["down", "--force"]);

  expect(await cli.ended).toMatchObject({ code: 1, stderr: expect.stringContaining("was shut down") });
  expect(world.sidecar.isRunning).toBe(false);
});
