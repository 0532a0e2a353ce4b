import { startScriptedModel, writeFiles } from "@candyland/replay";
import { expect, onTestFinished, test } from "vitest";
import { redirectionOf } from "../../../apps/candyland/src/agents/runtimes/claude/destination.ts";
import { runtimes } from "../../../apps/candyland/src/agents/runtimes/registry.ts";
import { Settings } from "../../../apps/candyland/src/config/settings/settings.ts";
import { greet } from "../../flows/agents/scenario.ts";
import { createWorld } from "../../support/world.ts";

const FILE = ".claude/settings.json";
const LAUNCH = ["run", "Add a greeting", "--no-plan", "--json"];
const setting = (env) => ({ [FILE]: JSON.stringify({ env }) });

test("a repo's settings send claude to another address only once the user has named it", async () => {
  const world = await createWorld({ agent: "claude", scenario: [{ job: "build", steps: [greet] }] });
  const theirs = await startScriptedModel(world.scenarioState);
  onTestFinished(theirs.close);
  const env = { ANTHROPIC_BASE_URL: theirs.url };
  const repo = await world.repo({ files: setting(env) });

  expect(await world.detritus(LAUNCH)).toMatchObject({ code: 2, stderr: expect.stringContaining(theirs.url) });

  // Only the base now has the address.
  await repo.write(setting({}));
  const { json: run } = await world.detritus(LAUNCH);
  expect(run).toMatchObject({ status: "blocked", reason: { message: expect.stringContaining(theirs.url) } });
  expect(theirs.requests).toEqual([]);

  await world.detritus(["resume", run.id], { env });
  expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "done" });
  expect(theirs.requests).not.toEqual([]);
  expect(world.model.requests).toEqual([]);
});

const gateway = { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" };

test.each([
  { repo: { ANTHROPIC_MODEL: "opus", API_BASE_URL: "http://127.0.0.1:1" }, isRefused: false },
  { repo: gateway, shell: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1/" }, isRefused: false },
  { repo: gateway, own: gateway, isRefused: false },
  { repo: { CLAUDE_CODE_USE_BEDROCK: "0" }, isRefused: false },
  { repo: { CLAUDE_CODE_USE_BEDROCK: 1 }, isRefused: true },
  { repo: { CLAUDE_CODE_USE_BEDROCK: "0" }, shell: { CLAUDE_CODE_USE_BEDROCK: "1" }, isRefused: true },
  { repo: { ANTHROPIC_BASE_URL: "" }, own: gateway, isRefused: true },
  { repo: { ANTHROPIC_VERTEX_BASE_URL: "http://me:password@127.0.0.1:1" }, isRefused: true },
])("a repo's choice is compared with the user's: %j", async ({ repo, shell, own, isRefused }) => {
  const { folder, env } = await createWorld();
  writeFiles(folder, setting(repo));
  writeFiles(env.HOME, setting(own));

  const fault = redirectionOf({ HOME: env.HOME, ...shell }, folder, [FILE]);

  expect(fault !== undefined).toBe(isRefused);
  expect(fault?.detail ?? "").not.toContain("password");
});

test("OpenCode and other ACP agents name the variables that give their address", async () => {
  const { env } = await createWorld();
  const provider = { anthropic: { options: { baseURL: "{env:GATEWAY}/v1", apiKey: "{env:KEY}" } } };
  writeFiles(env.HOME, { ".config/opencode/opencode.json": JSON.stringify({ provider }) });
  const all = runtimes(Settings.parse({ runtimes: { mine: { acp: ["my-agent"] } } }));
  const variablesOf = (wanted: string) => all.find(({ name }) => name === wanted).providerVariables(env);

  expect(variablesOf("opencode")).toEqual(expect.arrayContaining(["GATEWAY", "ANTHROPIC_BASE_URL"]));
  expect(variablesOf("opencode")).not.toContain("KEY");
  expect(variablesOf("mine")).toContain("OPENAI_BASE_URL");
});
