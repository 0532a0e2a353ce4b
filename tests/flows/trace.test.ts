import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { PROMPT, provedFiles, provedScenario, SALE_PROOF } from "../e2e/dashboard/proved-work.ts";
import { createWorld } from "../support/in-process-world.ts";
import { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } from "./campaigns/scenario.ts";
import { discovers, finding, launchQuest, steers } from "./quests/scenario.ts";

const schema = JSON.parse(readFileSync(new URL("../../docs/reference/trace.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ keywords: ["x-payload"] }).compile(schema);
const time = expect.stringMatching(/^\d{4}-.*Z$/);
const hash = expect.stringMatching(/^[0-9a-f]{40}$/);

/** The lines that the CLI prints, each checked against the committed schema. */
async function traceOf(world, { id }, ...flags) {
  const { code, stdout: text, stderr } = await world.detritus(["trace", id, ...flags]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
  const lines = text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.filter((line) => !validate(line))).toEqual([]);
  expect(new Set(lines.map(({ id }) => id)).size).toBe(lines.length);
  expect(lines.at(-1)).toMatchObject({ type: "end", lines: lines.length - 1 });
  const of = (type, ids = {}) =>
    lines.filter((line) => line.type === type && Object.entries(ids).every(([name, id]) => line[name] === id));
  return { text, lines, of };
}

const task = (id, deps) => ({ id, title: `Zebra ${id}`, instruction: "Zebra it", files: [`${id}.txt`], deps });
const blocker = { severity: "blocker", file: "a.txt", issue: "Zebra is missing" };
const inRunA = { instruction: "Write a.txt" };

const eventfulCampaign = [
  briefs([commitment("a"), commitment("q")]),
  { job: "gate", times: 1, report: { passed: false, reasons: ["Zebra is vague"] } },
  decomposes([child("a"), child("q", { kind: "quest", deps: ["a"], reason: "Zebra is open-ended" })]),
  { job: "plan", when: inRunA, report: { summary: "Zebra", tasks: [task("a", []), task("b", ["a"])] } },
  { job: "build", when: { task: "a", attempt: 1 }, steps: [{ fault: "crash", stderr: "zebra" }] },
  {
    job: "build",
    when: { task: "a" },
    steps: [
      { call: "comms_send", with: { to: "b", type: "zebra", body: "Zebra ahead" } },
      { write: { "a.txt": "a\n" } },
    ],
  },
  { job: "build", when: { task: "b" }, steps: [{ say: "Zebra" }, { write: { "b.txt": "zebra\n" } }] },
  { job: "review", when: inRunA, times: 1, report: { summary: "Zebra", findings: [blocker] } },
  { job: "fix", steps: [{ write: { "a.txt": "a\nzebra\n" } }] },
  discovers(1, finding("q", { evidence: "Write q.txt, zebra" })),
  steers(),
  builds("q"),
  judges([satisfied("a"), satisfied("q")]),
];

test("the trace of a campaign holds everything about it and its descendants", async () => {
  const world = await createWorld({ github: true, env: { USER: "ada" }, scenario: eventfulCampaign });
  const repo = await world.repo();
  const intent = "Zebra files, please";
  const ended = await campaign(world, { input: intent, surface: "editor" });
  expect(ended.status).toBe("done");
  const [campaignId, runId, questId] = [ended.id, ...ended.children.map(({ work }) => work.id)];
  const questRunId = ended.children[1].runs[0].id;

  const { text, lines, of } = await traceOf(world, ended);

  const requester = { user: "ada", account: "octocat" };
  expect(of("campaign")).toMatchObject([
    { id: campaignId, input: intent, surface: "editor", requester, usage: ended.usage },
  ]);
  expect(of("brief")).toMatchObject([1, 2].map((version) => ({ version, commitments: [{ id: "a" }, { id: "q" }] })));
  expect(of("plan")).toMatchObject([
    { round: 1, children: [{ reason: "Finite." }, { reason: "Zebra is open-ended" }] },
  ]);
  expect(of("gate")).toMatchObject([
    { gate: "brief", version: 1, passed: false, reasons: ["Zebra is vague"] },
    { gate: "brief", version: 2, passed: true },
    { gate: "plan", passed: true },
  ]);
  expect(of("child")).toMatchObject([runId, questId].map((childId) => ({ childId, state: "landed" })));
  expect(of("verdict", { runId: null })).toMatchObject(ended.verdicts);
  expect(of("pr")).toMatchObject([{ campaignId, runId: null, ...ended.prs[0] }]);

  expect(of("quest")).toMatchObject([
    {
      id: questId,
      campaignId,
      charter: {
        objective: intent,
        scope: "The whole repository.",
        safety: "Keep behaviour as it is.",
        verify: [],
        stopWhen: "Nothing is left to do.",
      },
      rollup: { ticks: 1, prs: 0, findings: { delivered: 1 }, runs: { done: 1 } },
      pauseReason: null,
      lastProgressAt: time,
    },
  ]);
  expect(of("tick")).toMatchObject([{ questId, number: 1, runs: [questRunId], next: "finish", endedAt: time }]);
  expect(of("finding")).toMatchObject([{ questId, key: "q", decision: "accept", runId: questRunId }]);

  expect(of("run")).toMatchObject([
    { id: runId, parentId: campaignId, questId: null, intent, surface: "campaign", retries: 1 },
    { id: questRunId, parentId: questId, campaignId, intent, surface: "quest", retries: 0 },
  ]);
  expect(of("run")[0].instruction).toContain("Write a.txt");
  expect(of("repo", { runId })).toMatchObject([
    {
      repo: "app",
      path: repo.path,
      base: `campaign/${campaignId}`,
      branch: `campaign/${campaignId}`,
      deliveredCommit: hash,
    },
  ]);
  const coders = of("agent", { runId, taskId: "a" });
  const coder = {
    role: "coder",
    model: expect.any(String),
    worktree: expect.any(String),
    startedAt: time,
    endedAt: time,
  };
  expect(coders).toMatchObject([
    { ...coder, attempt: 1, state: "crash" },
    { ...coder, attempt: 2, state: "reported", usage: { tokens: expect.toSatisfy((tokens) => tokens > 0) } },
  ]);
  const [check] = of("check", { runId, taskId: "a" });
  expect(check).toMatchObject({ command: "test ! -e broken", status: "green" });
  expect(of("task", { runId })).toMatchObject([
    { taskId: "a", ownerAgentId: coders[1].id, touchedFiles: ["a.txt"], checkIds: [check.id], reviewState: "passed" },
    { taskId: "b", deps: ["a"], touchedFiles: ["b.txt"], state: "done" },
  ]);
  expect(of("commit", { runId }).filter(({ parents }) => parents.length === 1)).toMatchObject([
    {
      taskId: "a",
      commit: hash,
      committedAt: time,
      message: expect.stringMatching(/^Zebra a\n/),
      touchedFiles: ["a.txt"],
    },
    { taskId: "b", touchedFiles: ["b.txt"] },
    { taskId: null, touchedFiles: ["a.txt", "b.txt"] },
  ]);
  expect(of("commit", { runId: null }).at(-1).commit).toBe(ended.branches[0].commit);
  expect(of("review", { runId })).toMatchObject([{ findings: [blocker] }, { findings: [] }]);
  expect(of("message")).toMatchObject([{ runId, to: "b", body: "Zebra ahead" }]);
  expect(of("event")).toMatchObject(await world.sidecar.events(campaignId));
  expect(await world.sidecar.get(`/api/campaigns/${campaignId}/trace`)).toBe(text);

  const ofQuest = await traceOf(world, { id: questId });
  expect(ofQuest.lines.slice(0, -1)).toEqual(lines.filter((line) => line.questId === questId));

  const bare = await traceOf(world, ended, "--no-payloads");
  expect(bare.lines.map(({ id }) => id)).toEqual(lines.map(({ id }) => id));
  expect(bare.text).not.toMatch(/zebra|Write a|The files exist|broken/i);
  expect(bare.of("task", { runId })[0]).toMatchObject({ state: "done", touchedFiles: ["a.txt"] });
  expect(bare.of("agent", { runId, taskId: "a" })[1]).toMatchObject({
    doctrine: coders[1].doctrine,
    usage: coders[1].usage,
  });
});

test("the trace of a run holds its commitments, proofs, pictures, verdicts, old tests and observations", async () => {
  const world = await createWorld({ scenario: provedScenario });
  await world.repo({ files: provedFiles });
  const run = await world.run({ prompt: PROMPT });
  const review = run.reviews.length;

  const { of, lines } = await traceOf(world, run);

  expect(of("commitment")).toMatchObject(run.commitments.map(({ id, ...rest }) => ({ commitmentId: id, ...rest })));
  const { items: results } = await world.sidecar.get(`/api/runs/${run.id}/proofs`);
  expect(of("proof")).toMatchObject(results.map(({ id, ...proof }) => proof));
  expect(of("proof", { commitmentId: "sale" })[0]).toMatchObject({ command: SALE_PROOF, strength: "proved" });
  const drawn = of("picture").map(({ base64 }) => Buffer.from(base64, "base64").toString());
  expect(drawn).toEqual(expect.arrayContaining(["Now €15", "EUR 20"].map((text) => expect.stringContaining(text))));
  expect(of("verdict", { review })).toMatchObject(run.verdicts);
  expect(of("old-tests", { review })).toMatchObject([{ failures: [{}], changedBy: [{ commitmentId: "sale" }] }]);
  expect(run.observations).not.toEqual([]);
  expect(of("observation", { review }).map(({ text }) => text)).toEqual(run.observations);

  const bare = await traceOf(world, run, "--no-payloads");
  expect(bare.lines.map(({ id }) => id)).toEqual(lines.map(({ id }) => id));
  expect(bare.text).not.toMatch(/(?<!un)price|EUR|base64|node --test/);
  expect(bare.of("proof", { commitmentId: "sale" })[0]).toMatchObject({ strength: "proved", base: hash, head: hash });
});

test("a trace says what blocked a run and why it was stopped", async () => {
  const world = await createWorld({ scenario: [{ job: "plan", steps: [{ fault: "logged-out" }] }] });
  await world.repo();
  const { id, reason } = await world.run();
  await world.sidecar.control(id, "stop", { reason: "Not today" });

  const { of } = await traceOf(world, { id });

  expect(of("blocker")).toMatchObject([{ runId: id, at: time, reason }]);
  expect(of("run")).toMatchObject([{ status: "stopped", reason: { message: expect.stringContaining("Not today") } }]);
});

test("no secret is in a trace, even one that the sidecar has forgotten since the launch", async () => {
  const [own, launched, shaped] = ["plum-orchard-41", "quince-meadow-52", `ghp_${"a1".repeat(18)}`];
  const world = await createWorld({
    env: { DEPLOY_TOKEN: own },
    scenario: [{ job: "discover", steps: [{ waitFor: "never" }] }],
  });
  await world.repo();
  await world.sidecar.start();
  const secrets = [own, launched, shaped, world.sidecar.endpoint.token];
  const objective = `Use ${secrets.join(" or ")}`;
  const quest = await launchQuest(world, { objective, scope: objective, env: { OTHER_TOKEN: launched } });
  await world.waitForAgent({ job: "discover" });
  await world.sidecar.control(quest.id, "pause", { reason: "Lunch" });
  await world.sidecar.restart();

  const { text, of } = await traceOf(world, quest);

  for (const secret of secrets) expect(text).not.toContain(secret);
  const intent = `Use ${secrets.map(() => "[redacted]").join(" or ")}`;
  expect(of("quest")).toMatchObject([{ intent, charter: { scope: intent }, pauseReason: { message: "Lunch" } }]);
});

test("a secret typed into --verify stays out of the trace, the events and the pull request after a restart", async () => {
  const secret = "quince-meadow-52";
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [{ waitFor: "restart" }, { write: { "a.txt": "a\n" } }] }],
  });
  const { remote } = await world.repo();
  const launched = await world.launch({ verify: [`echo ${secret}`], env: { OTHER_TOKEN: secret } });
  await world.waitForAgent({ job: "build" });
  await world.sidecar.restart({ env: { OTHER_TOKEN: secret } });
  world.release("restart");
  const run = await world.sidecar.waitUntilEndedOrHeld(launched.id);
  await world.sidecar.restart();

  const { text, of } = await traceOf(world, run);

  expect(run.status).toBe("done");
  expect(run.notices).toContainEqual(expect.stringContaining("Write $OTHER_TOKEN instead"));
  const check = { command: "echo [redacted]", output: expect.stringContaining("[redacted]") };
  expect(of("check")).toMatchObject([check, check]);
  expect(text).not.toContain(secret);
  expect(JSON.stringify(await world.sidecar.events(run.id))).not.toContain(secret);
  expect(JSON.stringify(remote.pulls[0])).toContain("echo [redacted]");
});

test("with its clone gone, a trace is whole but for the commits, and says so", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "a.txt": "a\n" } }] }] });
  await world.repo();
  const run = await world.run();
  await world.sidecar.stop();
  rmSync(join(world.env.CANDYLAND_HOME, "repos"), { recursive: true });

  const { of } = await traceOf(world, run);

  expect(of("gap")).toMatchObject([
    { repo: "app", taskId: "main" },
    { repo: "app", taskId: null },
  ]);
  expect(of("task")).toMatchObject([{ commit: hash, touchedFiles: null }]);
  expect(await world.detritus(["trace", "r-unknown"])).toMatchObject({ code: 2, stdout: "" });
});
