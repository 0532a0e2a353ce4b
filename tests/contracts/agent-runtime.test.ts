import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startComms } from "../../packages/replay/src/fixtures/comms.ts";
import { until } from "../support/until.ts";
import { agentOn, REAL_RUNTIMES } from "./runtimes.ts";

/** claude writes a conversation a moment late. Until it has, an end loses it, and the agent starts its job again. */
function isSavedByClaude(world) {
  const projects = join(world.env.HOME, ".claude", "projects");
  const files = existsSync(projects) ? readdirSync(projects, { recursive: true }) : [];
  const hasResult = (file) => readFileSync(join(projects, file), "utf8").includes("tool_result");
  return files.filter((file) => file.endsWith(".jsonl")).some(hasResult);
}

/** What one reply spends unless its step says otherwise. */
const REPLY = { tokens: 1250, cacheReadTokens: 300 };
/** For any model, so that the caps can be tested on a runtime that knows no prices. */
const RATES = { "": { input: 4, output: 20 } };
const OTHER_MODEL = { codex: "gpt-5.5", opencode: "anthropic/claude-haiku-4-5" };
/** How each vendor says when a usage limit ends. The Messages API does so only for a spend limit, to the minute. */
const LIMIT_WORDING = { claude: "api", opencode: "api" };

// The same assertions hold for all, so the runtime of the in-process tests cannot drift from the real ones.
describe.each(["scripted", ...REAL_RUNTIMES])("the %s runtime", (name) => {
  const agentWith = (...steps) => agentOn(name, ...steps);

  test("runs tools in the agent's folder and environment, and tells what was said, called and spent", async () => {
    const { world, runtime, cwd, seen, launch } = await agentWith(
      { say: "Writing.", write: { "src/a.txt": "a\n" } },
      { bash: "cat src/a.txt; echo $GREETING >&2; exit 3" },
    );

    expect(await launch({ env: { ...world.env, GREETING: "hi" } })).toMatchObject({ cause: "completed" });

    expect(readFileSync(join(cwd, "src/a.txt"), "utf8")).toBe("a\n");
    expect(seen.shown("agent.text")).toEqual([{ text: "Writing." }, { text: "Done." }]);
    expect(seen.shown("agent.tool-call")).toMatchObject([
      { tool: "mcp__detritus__kb_get", input: '{"names":["core/coder"]}' },
      { input: expect.stringContaining("src/a.txt") },
      { input: expect.stringContaining("cat src/a.txt") },
      { tool: "mcp__candyland-comms__report" },
    ]);
    const printed = expect.stringMatching(/^a$.*^hi$|^hi$.*^a$/ms);
    expect(seen.shown("agent.tool-result")).toMatchObject([
      { isError: false, text: "Doctrine core/coder" },
      { isError: false },
      { isError: true, text: printed },
      { isError: false, text: "Accepted." },
    ]);
    expect(seen.printed).toContainEqual(printed);

    const { tokens, cacheReadTokens, costUsd, unpricedTokens } = seen.spent;
    expect({ tokens, cacheReadTokens }).toEqual({
      tokens: 5 * REPLY.tokens,
      cacheReadTokens: 5 * REPLY.cacheReadTokens,
    });
    // A cost is known or said to be unknown, and never taken for nothing.
    expect(unpricedTokens).toBe(costUsd > 0 ? 0 : tokens);
    const rate = runtime.rateOf(seen.models[0], {});
    // The cache's prices differ by vendor, but lie between none and twice that of other input.
    if (rate) expect(costUsd).toBeGreaterThanOrEqual((5 * (1000 * rate.input + 50 * rate.output)) / 1e6);
    if (rate) expect(costUsd).toBeLessThanOrEqual((5 * (2000 * rate.input + 50 * rate.output)) / 1e6);
  });

  test.each(["read", "browse"])("with %s access, uses the model that it is given and cannot write", async (access) => {
    const { cwd, seen, launch } = await agentWith({ write: { "a.txt": "a\n" }, unoffered: true });
    const model = OTHER_MODEL[name] ?? "claude-haiku-4-5";

    expect(await launch({ access, model, sandboxed: false })).toMatchObject({ cause: "completed" });

    expect(seen.models).toEqual([model]);
    expect(existsSync(join(cwd, "a.txt"))).toBe(false);
    expect(seen.shown("agent.tool-result")).toHaveLength(seen.shown("agent.tool-call").length);
  });

  test.each([
    ["in the sandbox", true],
    ["without the sandbox", false],
  ])("leaves no command running when it is ended %s, and goes on at that step", async (_where, sandboxed) => {
    const step = { bash: "[ -e begun ] || { touch begun; sleep 600; }" };
    const { world, runtime, cwd, seen, settings, launch } = await agentWith(step);
    const ending = new AbortController();
    const first = launch({ sandboxed }, ending.signal);
    await until("the command to begin", () => existsSync(join(cwd, "begun")));
    if (name === "claude") await until("claude to save its conversation", () => isSavedByClaude(world));
    ending.abort();
    await first;
    expect(world.processes()).toEqual([]);

    expect(await launch({ sandboxed })).toMatchObject({ cause: "completed" });
    const agents = world.agents();
    expect(agents.map(({ tools }) => tools.map(({ name }) => name))).toEqual([
      ["kb_get"],
      ["kb_get", "Bash", "report"],
    ]);
    expect(agents[1]).toMatchObject({ resumed: true, sessionId: agents[0].sessionId });
    // A runtime may miss the reply whose tool was running only if its launch says so.
    const admitsIt = runtime.weaknesses(settings()).some((text) => text.includes("only once its tools have run"));
    expect(seen.spent.tokens).toBe((admitsIt ? 5 : 6) * REPLY.tokens);
    if (admitsIt) expect(seen.spent.cacheReadTokens).toBeGreaterThanOrEqual(6 * REPLY.cacheReadTokens);
    else expect(seen.spent.cacheReadTokens).toBe(6 * REPLY.cacheReadTokens);
    expect(seen.shown("agent.tool-call")).toHaveLength(5);
  });

  test("goes on after it is ended while the model thinks, and can be attached to or says why not", async () => {
    const { world, runtime, seen, settings, launch } = await agentWith({ waitFor: "go" });
    const ending = new AbortController();
    const first = launch({}, ending.signal);
    await world.waitForAgent({ waitingFor: "go" });
    if (name === "claude") await until("claude to save its conversation", () => isSavedByClaude(world));
    ending.abort();
    await first;
    world.release("go");

    expect(await launch()).toMatchObject({ cause: "completed" });

    const [{ sessionId }, second] = world.agents();
    expect(second).toMatchObject({ sessionId, resumed: true, reported: true });
    expect(seen.spent.tokens).toBe(4 * REPLY.tokens);
    const attach = () => runtime.interactiveCommand(seen.conversation, settings(), world.env);
    if (name === "opencode") expect(attach).toThrow(/cannot be opened in a terminal.*detritus logs/);
    else expect(JSON.stringify(attach())).toContain(sessionId);
  });

  test("goes on, or says that nothing was saved, after it is ended as it starts", async () => {
    const { world, launch } = await agentWith({ waitFor: "go" });
    const ending = new AbortController();
    const first = launch({}, ending.signal);
    await until("it to start", () => world.processes().length + world.agents().length > 0);
    ending.abort();
    await first;
    expect(world.processes()).toEqual([]);
    world.release("go");

    const { cause } = await launch();

    expect(["completed", "conversation-lost"]).toContain(cause);
  });

  test("tells what has been spent while it is still at work", async () => {
    const { world, seen, launch } = await agentWith({ bash: "true" }, { waitFor: "go" });

    const exit = launch();
    await world.waitForAgent({ waitingFor: "go" });
    const counted = until("two replies to be counted", () => seen.spent.tokens === 2 * REPLY.tokens, 10_000);
    await counted.finally(() => world.release("go")).finally(() => exit);

    expect(seen.spent.tokens).toBe(4 * REPLY.tokens);
  });

  test.each([
    ["usage-limit", { fault: "usage-limit", wording: "429" }, /rate limit|429/i],
    ["outage", { fault: "outage", status: 529 }, /529|overloaded|capacity/i],
    ["login", { fault: "logged-out" }, /api.key/i],
    ["billing", { fault: "no-credit" }, /credit balance|quota/i],
    ["prompt-too-long", { fault: "prompt-too-long" }, /too long|too large|context/i],
  ])("gives the cause %s", async (cause, fault, words) => {
    const { launch } = await agentWith(fault);

    expect(await launch()).toMatchObject({ cause, detail: expect.stringMatching(words) });
  });

  test("says when a usage limit ends, and goes on afterwards", async () => {
    const limit = { fault: "usage-limit", wording: LIMIT_WORDING[name], resetsInSeconds: 7200, times: 1 };
    const { world, launch } = await agentWith(limit);

    const { cause, resetAt } = await launch();

    expect(cause).toBe("usage-limit");
    expect(Math.abs(resetAt - (Date.now() + 7_200_000))).toBeLessThan(120_000);
    expect(await launch()).toMatchObject({ cause: "completed" });
    expect(world.agents()[1]).toMatchObject({ resumed: true, reported: true });
  });

  test("stops at its turn limit and at its budget", async () => {
    // A runtime may learn of a reply only as its call begins.
    const slow = { bash: "sleep 1" };
    const { world, settings, launch } = await agentWith(slow, slow, { ...slow, usage: { output: 10_000 } }, slow, slow);

    expect(await launch({ maxTurns: 2 })).toMatchObject({ cause: "turns" });
    const priced = { ...settings(), rates: RATES };
    expect(await launch({ budgetUsd: 0.1, settings: priced })).toMatchObject({ cause: "budget" });
    expect(world.agents({ reported: true })).toEqual([]);
  });

  test("says so when a server of its tools is down, or its conversation is gone", async () => {
    const [first, other] = [await agentWith(), await agentWith()];
    first.world.setScenario([{ job: "build", doctrine: false, report: false }]);
    const { servers, close } = await startComms();
    await close();

    expect(await first.launch({ servers })).toMatchObject({ cause: "tools-down" });

    await other.launch();
    expect(await first.launch({ conversation: other.seen.conversation })).toMatchObject({ cause: "conversation-lost" });
  });
});

test.each(REAL_RUNTIMES)("the %s runtime tells when it has compacted its conversation", async (name) => {
  const { world, seen, launch } = await agentOn(name);
  // claude leaves the last reply out when it asks for the summary, and so is given that reply again.
  const steps = [
    { bash: "true" },
    { say: "A summary.", bash: "true", usage: { input: 2_000_000 } },
    { say: "A summary." },
  ];
  world.setScenario([{ job: "build", steps, report: false }]);
  const ending = new AbortController();
  const exit = launch({}, ending.signal);

  await until("the compaction", () => seen.compactions > 0, 60_000);

  ending.abort();
  await exit;
  expect(seen.compactions).toBe(1);
});
