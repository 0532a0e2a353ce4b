import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { standaloneAgent } from "../fixtures/standalone-agent.ts";

const build = (...steps) => ({ rules: [{ job: "build", steps }] });
const lastReport = ({ tools }) => tools.findLast(({ name }) => name === "report").input;

test("a job that only judges needs no rule, and one that edits fails without", async () => {
  const { invoke, log } = await standaloneAgent({ rules: [] });
  await invoke({ brief: { job: "steer", findings: [{ key: "x" }, { key: "y" }], toTriage: ["x", "y"] } });
  const { code, stderr } = await invoke();

  expect(lastReport(log()[0]).decisions.map(({ key }) => key)).toEqual(["x", "y"]);
  expect(code).toBe(1);
  expect(stderr).toContain('no rule for job "build" (task a, attempt 1)');
});

test("the first rule that matches is used, as many times as it allows", async () => {
  const rule = (summary, fields) => ({ job: "build", report: { summary }, ...fields });
  const rules = [
    rule("other task", { when: { task: "ab" } }),
    rule("limited", { when: { instruction: "greeting", attempt: 1 }, times: 2 }),
    rule("rest"),
  ];
  const { invoke, log } = await standaloneAgent({ rules });
  await Promise.all([1, 2, 3].map(() => invoke({ brief: { instruction: "Add a greeting" } })));

  const summaries = log().map((agent) => lastReport(agent).summary);
  expect(summaries.sort()).toEqual(["limited", "limited", "rest"]);
});

test("a placeholder that the brief lacks is a problem", async () => {
  const { invoke, log } = await standaloneAgent(build({ bash: "echo {{task.name}}" }));
  await invoke();

  expect(log()[0].problem).toBe('The brief has no "task.name".');
});

test("a subscription limit names its reset and may exit 0", async () => {
  const { invoke } = await standaloneAgent(build({ fault: "usage-limit", resetsInSeconds: 3600, exitCode: 0 }));
  const { code, events, result } = await invoke();

  const { status, resetsAt } = events.find(({ type }) => type === "rate_limit_event").rate_limit_info;
  expect([code, status, result.is_error]).toEqual([0, "rejected", true]);
  expect(resetsAt).toBeCloseTo(Date.now() / 1000 + 3600, -2);
});

test("a failed MCP server shows in init", async () => {
  const { invoke, log } = await standaloneAgent(build({ fault: "mcp-failed", times: 1 }));
  const { events } = await invoke();
  await invoke();

  expect(events[0].mcp_servers).toContainEqual({ name: "candyland-comms", status: "failed" });
  expect(log().map(({ reported }) => reported)).toEqual([false, true]);
});

test("a hang outlasts the report and the result", async () => {
  const { invoke, waitForAgent } = await standaloneAgent(build({ report: { summary: "Done." } }, { fault: "hang" }));
  const invocation = invoke();
  const { pid, reported } = await waitForAgent(({ fault }) => fault === "hang");
  process.kill(pid, "SIGTERM");

  expect(reported).toBe(true);
  expect(await invocation).toMatchObject({ code: 143, result: { subtype: "success" } });
});

test("a SIGKILL loses that process's spend, and its report is sent again", async () => {
  const scenario = build({ report: { summary: "Done." } }, { fault: "silence", times: 1 });
  const { invoke, log, waitForAgent } = await standaloneAgent(scenario);
  const killed = invoke();
  process.kill((await waitForAgent(({ fault }) => fault)).pid, "SIGKILL");
  const { result } = await invoke({ resume: (await killed).sessionId });

  expect(result.total_cost_usd).toBeCloseTo(3 * 0.00606, 6);
  expect(log()[1].reported).toBe(true);
});

test("a background process outlives the agent", async () => {
  const { invoke, log } = await standaloneAgent(build({ bash: "sleep 50 & echo $!" }));
  await invoke();

  expect(process.kill(Number(log()[0].tools[1].text), "SIGKILL")).toBe(true);
});

test("raw output arrives whole", async () => {
  const scenario = build(
    { raw: "long-line", bytes: 5_000_000 },
    { raw: "split-character", text: "naïve" },
    { raw: "flood", count: 10_000 },
    { raw: "line", text: "not JSON" },
  );
  const { events, stdout } = await (await standaloneAgent(scenario)).invoke();

  const texts = events.flatMap(({ message }) => message?.content[0].text ?? []);
  expect([texts[0].length, texts[1], texts[10_001]]).toEqual([5_000_000, "naïve", "event 10000"]);
  expect(stdout).toContain("\nnot JSON\n");
});

test("a crash prints no result and goes no further", async () => {
  const { invoke, cwd } = await standaloneAgent(build({ fault: "crash", exitCode: 7 }, { write: { "a.txt": "a" } }));

  expect(await invoke()).toMatchObject({ code: 7, result: undefined });
  expect(existsSync(join(cwd, "a.txt"))).toBe(false);
});
