import { expect, test } from "vitest";
import { builds, launchQuest, steers } from "../../flows/quests/scenario.ts";
import { pathWithout } from "../../support/search-path.ts";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { createWorld } from "../../support/world.ts";

/** Nothing listens there. A launch does not ask the server, so it need not be up. */
const DOWN = { CANDYLAND_TEMPORAL: "127.0.0.1:1" };

const unwrapped = (text: string) => text.replace(/\s+/g, " ");

test("without Temporal a remote launch is refused with the remedy, also if only the sidecar lacks it", async () => {
  const world = await createWorld();
  await world.repo();
  const launch = (env = {}) => world.detritus(["run", "Add hello", "--remote", "--dry-run"], { env });

  expect(await launch()).toMatchObject({ code: 2, stderr: expect.stringContaining("CANDYLAND_TEMPORAL is not set") });
  expect((await launch(DOWN)).stderr).toMatch(/started without CANDYLAND_TEMPORAL.*`detritus down`.*`detritus up`/);
  const listed = await world.detritus(["workers"], { env: DOWN });
  expect(listed).toMatchObject({ code: 1, stdout: expect.stringContaining("started without CANDYLAND_TEMPORAL") });
  expect((await world.detritus(["doctor"])).stdout).not.toMatch(/temporal/i);

  await world.detritus(["down"]);
  expect((await launch(DOWN)).code).toBe(0);
  expect((await launch({ CANDYLAND_TEMPORAL: "127.0.0.1:2" })).stderr).toContain("and this shell has 127.0.0.1:2");
  expect((await launch({ ...DOWN, CANDYLAND_TEMPORAL_TASK_QUEUE: "other" })).stderr).toContain("_TASK_QUEUE");
  expect((await world.sidecar.get("/api/runs")).items).toEqual([]);
});

test("work that needs this machine is refused", async () => {
  const world = await createWorld({ env: DOWN });
  await world.repo();
  const refusals = [
    [["orchestrate", "Add hello"], "an attended run stays"],
    [["spawn", "coder", "Add hello"], "a single agent runs"],
    [["run", "Add hello", "--pr", "1"], "a pull request that exists"],
    [["quest", "Add hello", "--pr", "1"], "a pull request that exists"],
    [["verify", "--pr", "1"], "unknown option '--remote'"],
    [["init"], "unknown option '--remote'"],
  ];

  for (const [args, why] of refusals)
    expect(await world.detritus([...args, "--remote"])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(why),
    });
});

test("a remote run needs no runtime or toolchain here, but leads and follow-ups do", async () => {
  const world = await createWorld({ env: { ...DOWN, CANDYLAND_CLAUDE: "no-such-claude" } });
  await world.repo();
  const preview = (...args) => world.detritus([...args, "Add hello", "--remote", "--dry-run"]);

  const { code, stdout } = await preview("run", "--verify", "no-such-tool test");
  expect(code).toBe(0);
  expect(unwrapped(stdout)).toContain("a worker gets the code and does the work, with its own logins and providers");
  expect(unwrapped(stdout)).toContain("stay closed on a worker");
  expect(unwrapped(stdout)).not.toContain("also lets agents write");
  expect((await preview("quest")).stderr).toContain("no-such-claude");
  expect((await preview("run", "--follow")).stderr).toContain("no-such-claude");
});

test("with no worker a run waits, and its retry is remote unless told otherwise", async () => {
  const temporal = await startTemporal();
  const scenario = [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] }];
  const world = await createWorld({ scenario, env: temporal.env });
  await world.repo();
  const stopOnceWaiting = async ({ id }) => {
    expect((await world.sidecar.waitForStatus(id, "waiting")).reason.code).toBe("no-worker");
    await world.sidecar.control(id, "stop");
  };

  const first = (await world.detritus(["run", "Add hello", "--no-plan", "--remote", "--detach", "--json"])).json;
  expect((await world.detritus(["workers"])).stdout).toContain("has 0 workers");
  await stopOnceWaiting(first);
  const second = (await world.detritus(["retry", first.id, "--detach", "--json"])).json;
  await stopOnceWaiting(second);

  const third = await world.detritus(["retry", second.id, "--no-remote", "--json"]);
  expect(third.json).toMatchObject({ status: "done", remote: false, worker: null });

  await temporal.kill();
  expect(await world.detritus(["workers"])).toMatchObject({ code: 1, stdout: expect.stringContaining("be reached") });
  expect((await world.detritus(["doctor"])).stdout).toMatch(/\[!\] temporal: Temporal at \S+ cannot be reached/);
});

test("a subproject stays in a remote run's checks although this machine lacks its program", async () => {
  const world = await createWorld({ env: DOWN });
  const files = {
    ".candyland.json": "{}",
    "package.json": '{ "scripts": { "test": "node --test" } }',
    "site/composer.json": '{ "scripts": { "test": "phpunit" } }',
  };
  await world.repo({ files });
  const env = { PATH: pathWithout(world, "composer") };
  await world.sidecar.start();
  const inSite = ({ repos }) => repos[0].checks.filter((check) => check.includes("site"));

  expect(inSite((await world.detritus(["run", "Add hello", "--dry-run", "--json"], { env })).json)).toEqual([]);
  const { id } = (await world.detritus(["run", "Add hello", "--remote", "--detach", "--json"], { env })).json;
  const waiting = await world.sidecar.waitForStatus(id, "waiting");

  expect(waiting.reason.code).toBe("temporal-down");
  expect(inSite(waiting)).toHaveLength(1);
  await world.sidecar.control(id, "stop");
});

test("a remote quest's list is limited neither by this machine's concurrency nor by the default for approvals", async () => {
  const keys = [..."abcdef"];
  const temporal = await startTemporal();
  const scenario = [steers(), ...keys.map((key) => builds(key))];
  const world = await createWorld({ scenario, env: { ...temporal.env, CANDYLAND_CONCURRENCY: "1" } });
  await world.repo();

  const tasks = keys.map((key) => `- [ ] Fix ${key}`).join("\n");
  const { id } = await launchQuest(world, { remote: true, autonomyLevel: "L2", tasks });

  await until("all runs to wait for a worker", async () => {
    const { runs } = await world.sidecar.record(id);
    return runs.filter(({ reason }) => reason?.code === "no-worker").length === keys.length;
  });
  expect(world.agents({ job: "steer" })[0].brief.remote).toBe(true);
  await world.sidecar.control(id, "stop");
});
