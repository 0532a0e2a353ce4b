import { randomUUID } from "node:crypto";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedRuntime } from "@candyland/replay";
import { describe, expect, onTestFinished, test } from "vitest";
import { claudeRuntime } from "../../apps/candyland/src/agents/runtimes/claude/runtime.ts";
import { loadSettings } from "../../apps/candyland/src/config/settings/settings.ts";
import { withoutSandbox } from "../../apps/candyland/src/sandbox/worktree-sandbox.ts";
import { startComms } from "../../packages/replay/src/fixtures/comms.ts";
import { until } from "../support/until.ts";
import { createWorld } from "../support/world.ts";

const BRIEF = { agentId: "a-1", job: "build", attempt: 1, doctrine: ["core/coder"], feedback: [], task: { id: "a" } };
/** What one reply costs unless its step says otherwise. */
const REPLY = { tokens: 1250, cacheReadTokens: 300, costUsd: 0.00606 };

// The same assertions hold for both, so the runtime of the in-process tests cannot drift from the real one.
describe.each([
  ["the scripted runtime", (world) => scriptedRuntime(world.scenarioState)],
  ["the claude runtime, with the real claude", () => claudeRuntime],
])("%s", (_name, runtimeOf) => {
  /** An agent that takes these steps. Each `launch` goes on with the conversation of the one before. */
  async function agentWith(...steps) {
    const env = { CLAUDE_CODE_MAX_RETRIES: "0" };
    const world = await createWorld({ agent: "claude", env, scenario: [{ job: "build", steps }] });
    const { servers, close } = await startComms();
    onTestFinished(close);
    const cwd = mkdtempSync(join(world.folder, "worktree-"));
    const seen = { conversation: null, models: [], events: [], spent: { tokens: 0, cacheReadTokens: 0, costUsd: 0 } };
    const observer = {
      alive() {},
      printed() {},
      denied() {},
      started: (model) => seen.models.push(model),
      output: (event) => seen.events.push(event),
      conversation: (conversation) => (seen.conversation = conversation),
      spent(usage) {
        for (const name of Object.keys(seen.spent)) seen.spent[name] += usage[name];
      },
    };
    const sandbox = await withoutSandbox({}, async (sandbox) => sandbox);
    const defaults = () => ({
      settings: loadSettings(join(world.folder, "none.json"), world.env),
      env: world.env,
      sandbox,
      outsideEnv: world.env,
      isUnedited: async () => true,
      cwd,
      readable: [],
      scratch: mkdtempSync(join(world.folder, "scratch-")),
      access: "edit",
      forgeCommands: [],
      model: undefined,
      maxTurns: 20,
      budgetUsd: Number.POSITIVE_INFINITY,
      systemPrompt: "You are a coder.",
      prompt: `Do your job.\n<brief>\n${JSON.stringify(BRIEF)}\n</brief>\n`,
      userServers: [],
      servers,
      conversation: seen.conversation,
    });
    const launch = (given = {}, signal = new AbortController().signal) =>
      runtimeOf(world).launch({ ...defaults(), ...given }, observer, signal);
    return { world, cwd, seen, launch };
  }

  test("runs tools in the agent's folder and environment, and tells what was said, called and spent", async () => {
    const { world, cwd, seen, launch } = await agentWith(
      { say: "Writing.", write: { "src/a.txt": "a\n" } },
      { bash: "cat src/a.txt; echo $GREETING >&2; exit 3" },
    );

    expect(await launch({ env: { ...world.env, GREETING: "hi" } })).toMatchObject({ cause: "completed" });

    expect(readFileSync(join(cwd, "src/a.txt"), "utf8")).toBe("a\n");
    const shown = (kind: string) => seen.events.filter((event) => event.kind === kind).map(({ data }) => data);
    expect(shown("agent.text")).toEqual([{ text: "Writing." }, { text: "Done." }]);
    expect(shown("agent.tool-call")).toMatchObject([
      { tool: "mcp__detritus__kb_get", input: '{"name":"core/coder"}' },
      { tool: "Write" },
      { tool: "Bash" },
      { tool: "mcp__candyland-comms__report" },
    ]);
    expect(shown("agent.tool-result")).toMatchObject([
      { isError: false, text: "Doctrine core/coder" },
      { isError: false },
      { isError: true, text: "Exit code 3\na\nhi" },
      { isError: false, text: "Accepted." },
    ]);
    expect(seen.spent).toEqual({
      tokens: 5 * REPLY.tokens,
      cacheReadTokens: 5 * REPLY.cacheReadTokens,
      costUsd: expect.closeTo(5 * REPLY.costUsd, 6),
    });
  });

  test.each(["read", "browse"])("with %s access, uses the model that it is given and cannot write", async (access) => {
    const { cwd, seen, launch } = await agentWith({ write: { "a.txt": "a" }, unoffered: true });

    await launch({ access, model: "claude-haiku-4-5" });

    expect(seen.models).toEqual(["claude-haiku-4-5"]);
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  });

  test("leaves no command running when it is ended, and goes on at that step", async () => {
    const { world, cwd, launch } = await agentWith({ bash: "[ -e begun ] || { touch begun; sleep 600; }" });
    const ending = new AbortController();
    const first = launch({}, ending.signal);
    await until("the command to begin", () => existsSync(join(cwd, "begun")));
    ending.abort();
    await first;
    expect(world.processes()).toEqual([]);

    expect(await launch()).toMatchObject({ cause: "completed" });
    const agents = world.agents();
    expect(agents.map(({ tools }) => tools.map(({ name }) => name))).toEqual([
      ["kb_get"],
      ["kb_get", "Bash", "report"],
    ]);
    expect(agents[1]).toMatchObject({ resumed: true, sessionId: agents[0].sessionId });
  });

  test.each([
    ["usage-limit", { fault: "usage-limit", wording: "429" }, /Rate limit exceeded/],
    ["outage", { fault: "outage", status: 529 }, /529/],
    ["login", { fault: "logged-out" }, /Invalid API key/],
    ["billing", { fault: "no-credit" }, /Credit balance is too low/],
    ["prompt-too-long", { fault: "prompt-too-long" }, /Prompt is too long/],
  ])("gives the cause %s", async (cause, fault, words) => {
    const { launch } = await agentWith(fault);

    expect(await launch()).toMatchObject({ cause, detail: expect.stringMatching(words) });
  });

  test("stops at its turn limit and at its budget", async () => {
    const { world, launch } = await agentWith({ bash: "true" }, { bash: "true", usage: { output: 10_000 } });

    expect(await launch({ maxTurns: 2 })).toMatchObject({ cause: "turns" });
    expect(await launch({ budgetUsd: 0.1 })).toMatchObject({ cause: "budget" });
    expect(world.agents({ reported: true })).toEqual([]);
  });

  test("says so when its conversation is gone, or a server of its tools is down", async () => {
    const { world, seen, launch } = await agentWith();
    world.setScenario([{ job: "build", doctrine: false, report: false }]);
    const { servers, close } = await startComms();
    await close();

    expect(await launch({ servers })).toMatchObject({ cause: "tools-down" });
    const conversation = { ...seen.conversation, sessionId: randomUUID() };
    expect(await launch({ conversation })).toMatchObject({ cause: "conversation-lost" });
  });
});
