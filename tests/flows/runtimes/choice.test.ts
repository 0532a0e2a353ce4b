import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { agentRecords, greet } from "../agents/scenario.ts";
import * as quests from "../quests/scenario.ts";

const builds = { job: "build", steps: [greet] };
const whoWorked = async (world, { id }) =>
  (await agentRecords(world, id)).map(({ role, runtime, model }) => `${role} ${runtime} ${model}`);

test("the flags choose for all roles or for one, and no runtime gets another's model", async () => {
  const world = await createWorld({ scenario: [builds], env: { CANDYLAND_MODEL: "opus" } });
  await world.repo();
  const flags = ["--runtime", "reviewer=codex", "--runtime", "coder=opencode", "--model", "coder=local/qwen"];

  const { json: run } = await world.detritus(["run", "Add a greeting", ...flags, "--json"]);

  expect(await whoWorked(world, run)).toEqual([
    "tech-lead claude opus",
    "coder opencode local/qwen",
    "reviewer codex scripted",
  ]);
  expect(run.notices).toContain(
    "Agents run on claude (opus), the coder on opencode (local/qwen), the reviewer on codex.",
  );
});

test("a single agent needs only the runtime of its role", async () => {
  const world = await createWorld({ env: { CANDYLAND_RUNTIME: "missing" } });
  await world.repo();

  const run = await world.run({ role: "researcher", roles: { researcher: { runtime: "codex" } } });

  expect(await whoWorked(world, run)).toEqual(["researcher codex scripted"]);
});

test("`verify --pr` takes --runtime and --model", async () => {
  const world = await createWorld({ github: true });
  const { remote } = await world.repo();
  await remote.commit({ "hello.txt": "hi\n" }, { branch: "greet" });
  await remote.openPull({ title: "Greet", head: "greet", base: "main" });
  const flags = ["--runtime", "codex", "--model", "gpt", "--runtime", "reviewer=opencode"];

  const { json: run } = await world.detritus(["verify", "--pr", "1", ...flags, "--json"]);

  expect(await whoWorked(world, run)).toEqual(["tech-lead codex gpt", "reviewer opencode scripted"]);
});

test("a quest's runs keep its runtime", async () => {
  const scenario = [quests.discovers(1, quests.finding("a")), quests.steers(), quests.builds("a")];
  const world = await createWorld({ scenario });
  await world.repo();

  const quest = await quests.quest(world, { runtime: "codex" });

  const all = [...(await whoWorked(world, quest)), ...(await whoWorked(world, quest.runs[0]))];
  expect(new Set(all.map((line) => line.split(" ")[1]))).toEqual(new Set(["codex"]));
});

test("a retry of a quest's run keeps the quest's runtime", async () => {
  const env = { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "0" };
  const scenario = [quests.discovers(1, quests.finding("a")), quests.steers(), quests.builds("a")];
  const world = await createWorld({ scenario, env });
  await world.repo();
  const { runs } = await quests.quest(world, { runtime: "codex", autonomyLevel: "L2" });
  await world.sidecar.control(runs[0].id, "stop");

  const { json: retry } = await world.detritus(["retry", runs[0].id, "--json"]);

  expect((await whoWorked(world, retry))[0]).toBe("tech-lead codex scripted");
});

test("a retry keeps the choice, unless it makes another", async () => {
  const env = { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "0", CANDYLAND_RUNTIME: "opencode" };
  const world = await createWorld({ scenario: [{ job: "build", report: false }], env });
  await world.repo();
  const retry = async ({ id }, ...flags) => (await world.detritus(["retry", id, ...flags, "--json"])).json;

  const first = await world.run({ noPlan: true, runtime: "codex", model: "gpt" });
  const second = await retry(first);
  const third = await retry(second, "--runtime", "claude");

  expect((await whoWorked(world, second))[0]).toBe("coder codex gpt");
  expect((await whoWorked(world, third))[0]).toBe("coder claude scripted");
});

test.each([
  [["--runtime", "gemini"], "There is no runtime named gemini. Choose one of claude, codex"],
  [["--runtime", "reviewr=codex"], "--runtime: reviewr is no role"],
  [["--runtime", ""], "--runtime must be a runtime's name"],
  [["--model", "coder=--help"], "must be a model's name"],
])("%j is refused, and creates nothing", async (flags, message) => {
  const world = await createWorld();
  await world.repo();

  const { code, stderr } = await world.detritus(["run", "Add a greeting", ...flags]);

  expect({ code, stderr: stderr.replace(/\s+/g, " ") }).toEqual({ code: 2, stderr: expect.stringContaining(message) });
  expect((await world.sidecar.get("/api/runs")).items).toEqual([]);
});

test("an unknown fallback, and a logged-out account, are refused at launch", async () => {
  const world = await createWorld({ scenario: { rules: [], loggedIn: false } });
  await world.repo();
  await expect(world.launch()).rejects.toThrow("not logged in. Change the scenario.");

  world.setScenario([]);
  writeFiles(world.env.CANDYLAND_HOME, { "config.json": '{"fallbackRuntime": "gemini"}' });
  await expect(world.launch()).rejects.toThrow("no runtime named gemini");
});
