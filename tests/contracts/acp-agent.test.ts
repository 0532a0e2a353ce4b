import { copyFileSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { canAttachTo } from "@candyland/contracts";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { acpRuntime } from "../../apps/candyland/src/agents/runtimes/acp/runtime.ts";
import { runtimes } from "../../apps/candyland/src/agents/runtimes/registry.ts";
import { Settings } from "../../apps/candyland/src/config/settings/settings.ts";
import { programs } from "../support/programs.ts";
import { createWorld } from "../support/world.ts";
import { agentOn, SYSTEM_PROMPT } from "./runtimes.ts";

/** The agent in fixtures/acp-agent.mjs. `launch` takes what it offers and does, then the launch's own fields. */
async function smallAgent() {
  const agent = await agentOn("scripted");
  copyFileSync(new URL("fixtures/acp-agent.mjs", import.meta.url), join(agent.cwd, "agent.mjs"));
  const launch = (script = {}, given = {}) =>
    agent.launch({ on: acpRuntime("small", ["node", "agent.mjs", JSON.stringify(script)]), ...given });
  const asked = (method: string) =>
    readFileSync(join(agent.cwd, "requests.jsonl"), "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .findLast((request) => request.method === method)?.params;
  return { ...agent, launch, asked };
}

const running = (command: string | string[]) => ({ call: { title: "Run it", kind: "execute", rawInput: { command } } });
const editing = (path: string) => ({ call: { title: "edit", kind: "edit", locations: [{ path }] } });

test("an agent gets our servers and prompts, and its text and calls become events", async () => {
  const { servers, seen, launch, asked } = await smallAgent();
  const doctrine = { call: { title: "detritus/kb_get", rawInput: { name: "core/coder" } } };

  const exit = await launch({ steps: [{ say: "One " }, { say: "text." }, doctrine, running(["ls", "a b"])] });

  expect(exit).toMatchObject({ cause: "completed" });
  expect(asked("session/new").mcpServers[0]).toMatchObject({
    url: servers[0].url,
    headers: [{ name: "Authorization", value: `Bearer ${servers[0].token}` }],
  });
  expect(asked("session/prompt").prompt[0].text).toContain(`${SYSTEM_PROMPT}\n\nDo your job.`);
  expect(seen.events.map(({ data }) => data)).toEqual([
    { text: "One text." },
    { tool: "mcp__detritus__kb_get", input: '{"name":"core/coder"}', callId: "call-2" },
    { text: "allow_once", isError: false, callId: "call-2" },
    { tool: "execute", input: `{"command":"'ls' 'a b'"}`, callId: "call-3" },
    { text: "allow_once", isError: false, callId: "call-3" },
  ]);
});

test("an agent that takes a system prompt and a model is given them", async () => {
  const { seen, launch, asked } = await smallAgent();

  await launch({ offers: { sessionCapabilities: { systemPrompt: {} } }, models: ["a", "b"] }, { model: "b" });

  expect(asked("session/new").systemPrompt.content).toEqual([{ type: "text", text: SYSTEM_PROMPT }]);
  expect(asked("session/prompt").prompt[0].text).not.toContain(SYSTEM_PROMPT);
  expect(asked("session/set_config_option")).toMatchObject({ configId: "m", value: "b" });
  expect(seen.models).toEqual(["b"]);
});

test("an agent that asks may not publish, edit outside its worktree, or write in a role that only reads", async () => {
  const { seen, launch } = await smallAgent();
  const steps = [running("git push"), editing("/elsewhere"), editing("a.txt"), running("npm test"), running("git log")];

  await launch({ steps }, { sandboxed: false });
  expect(seen.denied.splice(0)).toEqual(["git push", "/elsewhere"]);

  await launch({ steps }, { sandboxed: false, access: "read", conversation: null });
  expect(seen.denied).toEqual(["git push", "/elsewhere", "a.txt", "npm test"]);
});

test("tokens have no price until the agent states a cost, and a continued session is charged only what is new", async () => {
  const { seen, launch } = await smallAgent();
  const offers = { loadSession: true };

  await launch({ offers, steps: [{ say: "Free?" }, { cost: 0 }] });
  expect(seen.spent.tokens).toBeGreaterThan(0);
  expect(seen.spent).toMatchObject({ costUsd: 0, unpricedTokens: seen.spent.tokens });

  await launch({ offers, steps: [{ cost: 0.5 }], usage: { inputTokens: 900, outputTokens: 100 } });
  await launch({ offers, steps: [{ cost: 0.75 }], usage: { inputTokens: 1300, outputTokens: 200 } });
  expect(seen.spent).toMatchObject({ tokens: 1500, costUsd: 0.75, unpricedTokens: 0 });
  expect(seen.shown("agent.text")).toEqual([{ text: "Free?" }]);
});

const failing = (method: string, code: number, message: string) => ({ errors: { [method]: { code, message } } });

test("what cannot work is refused with its cause", async () => {
  const { launch } = await smallAgent();
  const twoCalls = { steps: [running("true"), running("true")] };
  const cases = [
    [{ offers: { mcpCapabilities: {} } }, {}, "cannot-start", /MCP servers over HTTP/],
    [{ version: 2 }, {}, "cannot-start", /version 2 of ACP/],
    [{}, { model: "b" }, "bad-model", /no way to choose b/],
    [failing("session/new", -32000, "Authentication required"), {}, "login", /CANDYLAND_SANDBOX_WRITE/],
    [failing("session/prompt", -32603, "Rate limit. Try again in 2h"), {}, "usage-limit", /resetAt/],
    [failing("session/prompt", 503, "No."), {}, "outage", /No\./],
    [twoCalls, { maxTurns: 1 }, "turns", /turns/],
    [{ steps: [{ cost: 2 }, running("true")] }, { budgetUsd: 1 }, "budget", /budget/],
  ] as const;

  for (const [script, given, cause, words] of cases) {
    const exit = await launch(script, { conversation: null, ...given });
    expect(exit.cause).toBe(cause);
    expect(JSON.stringify(exit)).toMatch(words);
  }
  expect(await launch()).toMatchObject({ cause: "conversation-lost" });
});

test("an agent that dies leaves no call without a result, and one that cannot start says why", async () => {
  const { world, seen, launch } = await smallAgent();

  expect(await launch({ steps: [{ ...running("true"), exit: 3 }] })).toEqual({
    cause: "crash",
    detail: "it exited with code 3.",
  });
  expect(seen.shown("agent.tool-result")).toMatchObject([{ isError: true, callId: "call-0" }]);

  const refusing = acpRuntime("small", ["sh", "-c", "echo Not JSON; echo Unknown flag >&2; exit 2"]);
  expect(await launch({}, { on: refusing })).toEqual({
    cause: "cannot-start",
    detail: "it exited with code 2. Unknown flag",
  });
  expect(await launch({}, { on: acpRuntime("small", ["echo", "Usage: small --acp"]) })).toMatchObject({
    cause: "cannot-start",
    remedy: expect.stringContaining("as an ACP agent"),
  });
  await expect(launch({}, { on: acpRuntime("small", ["no-such-agent"]) })).rejects.toThrow(/runtimes\.small\.acp/);
  expect(world.processes()).toEqual([]);
});

test("a program that never answers is not tried again as if it had stalled", async () => {
  const { world, launch, settings } = await smallAgent();
  const given = { on: acpRuntime("small", ["sleep", "600"]), settings: { ...settings(), agentStallMs: 4000 } };

  expect(await launch({}, given)).toMatchObject({
    cause: "cannot-start",
    detail: "it gave no answer in ACP for 2 seconds.",
  });
  expect(world.processes()).toEqual([]);
});

test("an agent whose settings the sandbox hides is refused, since it would use its default provider", async () => {
  const { world, launch, settings } = await smallAgent();
  const { HOME } = world.env;
  writeFiles(HOME, { ".gemini/settings.json": "{}", ".codex/config.toml": "", ".config/opencode/opencode.json": "{}" });
  const diagnose = (command: string[], changed = {}) =>
    acpRuntime("mine", command).diagnoseLogin({ ...settings(), sandboxWrite: [], ...changed }, world.env);
  const cases = [
    [["gemini", "--acp"], ".gemini"],
    [["npx", "-y", "@google/gemini-cli@latest", "--acp"], ".gemini"],
    [["env", "A=/b", "/opt/bin/codex-acp"], ".codex"],
    [["/bin/sh", "-c", "opencode acp"], ".config/opencode"],
  ] as [string[], string][];

  for (const [command, folder] of cases) {
    const remedy = expect.stringContaining(`CANDYLAND_SANDBOX_WRITE=${join(HOME, folder)},`);
    expect(await diagnose(command)).toMatchObject({ state: "error", remedy });
    expect(await diagnose(command, { sandboxWrite: [HOME] })).toMatchObject({ state: "error" });
    expect(await diagnose(command, { sandboxWrite: [`~/${folder}/`] })).toMatchObject({ state: "ok" });
    expect(await diagnose(command, { sandbox: "off" })).toMatchObject({ state: "ok" });
  }
  expect(await diagnose(["my-agent", "--model", "gemini-3"])).toMatchObject({ state: "ok" });
  expect(await launch({}, { on: acpRuntime("mine", ["gemini", "--acp"]) })).toMatchObject({
    cause: "cannot-start",
    detail: expect.stringContaining("default provider"),
  });
});

test("the dashboard offers `attach` on the runtimes that do not refuse it", () => {
  const settings = Settings.parse({ runtimes: { mine: { acp: ["my-agent"] } } });

  for (const runtime of runtimes(settings)) {
    const refusal = expect.objectContaining({ code: "no-conversation" });
    const attaching = expect(() => runtime.interactiveCommand({}, settings, {}));
    (canAttachTo(runtime.name) ? attaching.not : attaching).toThrow(refusal);
  }
});

test("config.json cannot take the name of a built-in runtime", () => {
  const settings = Settings.parse({ runtimes: { codex: { acp: ["codex-acp"] } } });
  expect(() => runtimes(settings)).toThrow(/runtimes\.codex in config\.json: that name is built in/);
});

test("`opencode acp` as a line of config.json does a whole run in the sandbox", async () => {
  const scenario = [{ job: "build", steps: [{ write: { "greeting.txt": "Hello\n" } }] }];
  const world = await createWorld({ agent: "opencode", env: { CANDYLAND_RUNTIME: "mine" }, scenario });
  const { HOME, CANDYLAND_HOME } = world.env;
  const folders = [".config/opencode", ".local/share/opencode"].map((folder) => join(HOME, folder));
  writeFiles(CANDYLAND_HOME, {
    "config.json": JSON.stringify({ runtimes: { mine: { acp: [programs.opencode, "acp"] } } }),
  });
  await world.repo();

  const refused = await world.detritus(["run", "Add a greeting"]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(folders.join(delimiter)) });
  expect(world.model.requests).toEqual([]);

  world.env.CANDYLAND_SANDBOX_WRITE = folders.join(delimiter);
  const { code, stdout, stderr } = await world.detritus(["run", "Add a greeting"]);

  expect(code, stdout + stderr).toBe(0);
  expect(stdout + stderr).toContain("Tokens of mine are estimated");
  expect(world.agents({ job: "build" })).toMatchObject([{ client: "opencode", reported: true }]);
});
