import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { counter, greets, settings } from "./scenario.ts";

test("the checks run on the base while a planner that cannot build works", async () => {
  const world = await createWorld();
  const [checking, planning] = ["checking", "planning"].map((name) => join(world.folder, name));
  world.setScenario([{ job: "plan", steps: [{ bash: `touch ${planning}` }, { waitFor: checking }] }, greets]);
  await world.repo({ files: settings({ verify: `touch ${checking}; until test -e ${planning}; do sleep 0.1; done` }) });

  const run = await world.run({ attended: true });

  expect(run.status).toBe("done");
  const kinds = (await world.sidecar.events(run.id)).map(({ kind }) => kind);
  expect(kinds).toContain("base.tried");
  expect(kinds.indexOf("base.tried")).toBeLessThan(kinds.indexOf("task.state"));
});

test("a suite that never ends times out once, starts no coder, and a fix on the base is taken on resume", async () => {
  const world = await createWorld({
    env: { CANDYLAND_CHECK_TIMEOUT_MS: "3000" },
    scenario: [{ job: "plan", steps: [{ call: "check" }] }, greets],
  });
  const { command, count } = counter(world);
  const app = await world.repo({ files: { ...settings({ verify: "sh t.sh" }), "t.sh": `${command}; sleep 600` } });

  const run = await world.run({ attended: true });

  expect(run.reason).toMatchObject({ code: "check-timeout", message: expect.stringMatching(/timed out.*--watchAll/s) });
  expect([count(), jobsOf(world)]).toEqual([1, ["plan"]]);

  await app.commit({ "t.sh": "test ! -e broken" });
  expect(await controlAndWait(world, run.id, "resume")).toMatchObject({ status: "done" });
  expect(jobsOf(world)).toEqual(["plan", "build", "review"]);
});

test("neither a set-up that fails nor a missing program costs an agent", async () => {
  const world = await createWorld({ scenario: [greets] });
  const app = await world.repo({ files: settings({ setup: "false", verify: "true && no-such-runner" }) });

  const run = await world.run();
  expect([run.reason.code, jobsOf(world)]).toEqual(["setup-failed", []]);

  await app.write(settings({ verify: "true && no-such-runner" }));
  expect((await controlAndWait(world, run.id, "resume")).reason.message).toContain("A program is missing");
  expect(jobsOf(world)).toEqual([]);
});

test("a check that is red on the base is told early, and is not run there again", async () => {
  const world = await createWorld({ scenario: [greets] });
  const { command, count } = counter(world);
  await world.repo({ files: { ".candyland.json": null, Makefile: `test:\n\t@${command}; false\n` } });

  const run = await world.run();

  expect(run).toMatchObject({ status: "partial", reason: { code: "red-on-base" } });
  expect(run.notices).toContain("app: `make test` already fails on the base.");
  // Once, and once more to rule out that it is flaky.
  expect(count()).toBe(2);
});

test("a suite that runs no test is named, and the work goes on", async () => {
  const world = await createWorld({ scenario: [greets] });
  await world.repo({ files: settings({ verify: "node --test" }) });

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", reason: { code: "unverified" } });
  expect(run.notices).toContainEqual(expect.stringContaining("the checks ran no test on the base"));
});

test("a lint check from CI whose program is missing is left out", async () => {
  const world = await createWorld({ scenario: [greets] });
  const workflow = "on: push\njobs: { lint: { runs-on: ubuntu-latest, steps: [{ run: golangci-lint run }] } }\n";
  const files = { Makefile: "test:\n\ttest ! -e broken\n", ".github/workflows/ci.yml": workflow };
  await world.repo({ files: { ".candyland.json": null, ...files } });

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", reason: null, repos: [{ checks: ["make test"] }] });
  expect(run.notices).toContainEqual(expect.stringContaining("`golangci-lint run` is left out"));
});

const { briefs, commitment, decomposes, child, judges, missed, satisfied } = campaigns;

test("a quest's runs and a campaign's children do not try the base again", async () => {
  const world = await createWorld({
    scenario: [
      ...[quests.discovers(1, quests.finding("q")), quests.steers(), quests.builds("q")],
      ...[briefs([commitment("a")]), decomposes([child("a")]), campaigns.builds("a"), judges([satisfied("a")])],
    ],
  });
  const { command, count } = counter(world);
  await world.repo({ files: settings({ verify: `${command}; test ! -e broken` }) });

  expect([(await quests.quest(world)).status, count()]).toEqual(["done", 1]);
  expect([(await campaigns.campaign(world)).status, count()]).toEqual(["done", 2]);
});

test("in a campaign, a repo whose suite never ends holds back no other, and goes on with new settings", async () => {
  const world = await createWorld({
    env: { CANDYLAND_CHECK_TIMEOUT_MS: "3000" },
    scenario: [
      briefs([commitment("a", "lib"), commitment("b", "app")]),
      decomposes([child("a", { repo: "lib" }), child("b", { repo: "app" })]),
      ...[campaigns.builds("a"), campaigns.builds("b")],
      judges([satisfied("a"), missed("b")], { round: 1 }),
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  const { command, count } = counter(world);
  await world.repo({ name: "lib" });
  const app = await world.repo({ files: settings({ verify: `${command}; sleep 600` }) });

  const blocked = await campaigns.campaign(world);

  expect(blocked).toMatchObject({ status: "blocked", reason: { message: expect.stringContaining("timed out") } });
  expect(blocked.reason.message).toContain("The work in lib is delivered.");
  expect([count(), jobsOf(world).filter((job) => job === "plan").length]).toEqual([1, 1]);

  await app.write(settings({ verify: "test ! -e broken" }));
  await world.sidecar.control(blocked.id, "resume");
  const ended = await world.sidecar.waitForStatus(blocked.id, "done", "partial", "failed");
  expect(ended).toMatchObject({ status: "done", repos: [{ name: "lib" }, { checks: ["test ! -e broken"] }] });
});

test.each([[["app"]], [["lib", "app"]]])("a campaign in %j takes a fix on the base on resume", async (names) => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_CHECK_TIMEOUT_MS: "3000" },
    scenario: [
      briefs(names.map((name) => commitment(name, name))),
      decomposes(names.map((name) => child(name, { repo: name }))),
      ...names.map((name) => campaigns.builds(name)),
      ...(names.includes("lib") ? [judges([satisfied("lib"), missed("app")], { round: 1 })] : []),
      judges(names.map(satisfied)),
    ],
  });
  if (names.includes("lib")) await world.repo({ name: "lib" });
  const app = await world.repo({ files: { ...settings({ verify: "sh t.sh" }), "t.sh": "sleep 600" } });
  const blocked = await campaigns.campaign(world);
  expect(blocked).toMatchObject({ status: "blocked", reason: { code: "check-timeout" } });

  await app.remote.commit({ "t.sh": "test ! -e broken" });
  await world.sidecar.control(blocked.id, "resume");

  await world.sidecar.waitForStatus(blocked.id, "done");
  const [{ head }] = app.remote.pulls;
  expect(await app.remote.git("diff", "--name-only", `main...${head}`)).toBe("app.txt");
});

test.each(["run", "quest"])("a campaign with a %s discovers the checks again on a fixed base", async (kind) => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_CHECK_TIMEOUT_MS: "3000" },
    scenario: [
      briefs([commitment("a", "lib"), commitment("b", "app")]),
      decomposes([child("a", { repo: "lib" }), child("b", { repo: "app", kind })]),
      ...[quests.discovers(1, quests.finding("b", { evidence: "Write b.txt" })), quests.steers()],
      ...[campaigns.builds("a"), campaigns.builds("b")],
      judges([satisfied("a"), missed("b")], { round: 1 }),
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  await world.repo({ name: "lib" });
  const app = await world.repo({ files: { ".candyland.json": null, Makefile: "test:\n\tsleep 600\n" } });
  const blocked = await campaigns.campaign(world);
  expect(blocked).toMatchObject({ status: "blocked", reason: { code: "check-timeout" }, prs: [{ repo: "lib" }] });

  await app.remote.commit({
    Makefile: null,
    "package.json": JSON.stringify({ scripts: { test: "test ! -e broken" } }),
  });
  await world.sidecar.control(blocked.id, "resume");

  const ended = await world.sidecar.waitForStatus(blocked.id, "done", "partial", "failed");
  expect(ended).toMatchObject({ status: "done", repos: [{ name: "lib" }, { checks: ["npm test"] }] });
});
