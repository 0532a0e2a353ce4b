import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { builds, discovers, finding, launchQuest, ledgerOf, quest, steers } from "./scenario.ts";

function triages(tick, ...decisions) {
  const runs = decisions.filter(({ decision }) => decision === "accept").map(({ key }) => ({ keys: [key] }));
  return steers({ decisions, runs, next: "continue" }, { tick });
}

test("the same problem on three ticks gets one PR, and three ticks with nothing new end the quest", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      discovers(1, finding("a"), finding("noise")),
      discovers(2, finding("A"), finding("noise"), finding("a-again", { files: ["a.txt"] })),
      discovers(3, finding("a")),
      triages(
        1,
        { key: "a", decision: "accept", reason: "Real." },
        { key: "noise", decision: "skip", reason: "Not real." },
      ),
      triages(2, { key: "a-again", decision: "skip", reason: "The same.", duplicateOf: "a" }),
      builds("a"),
    ],
  });
  const repo = await world.repo();

  const ended = await quest(world);

  expect(ended).toMatchObject({ status: "done", findings: { delivered: 1, skipped: 1, duplicate: 1 } });
  expect(ended.ticks.map(({ next }) => next)).toEqual(["continue", "continue", "continue", "finish"]);
  expect(repo.remote.pulls).toHaveLength(1);
  expect((await ledgerOf(world, ended)).a).toMatchObject({
    tick: 1,
    sightings: 3,
    decision: "accept",
    runId: ended.runs[0].id,
  });
  expect(world.agents({ job: "steer" })[1].brief).toMatchObject({
    toTriage: ["a-again"],
    findings: [{ key: "a-again" }],
    related: [{ key: "a", disposition: "delivered" }],
  });
});

test("a later tick leaves no folder of the earlier ones, and its briefs hold a bounded part of the ledger", async () => {
  const onOneFile = (key) => finding(key, { files: ["shared.txt"] });
  const noise = Array.from({ length: 30 }, (_, n) => onOneFile(`noise-${n}`));
  const world = await createWorld({
    github: true,
    scenario: [
      discovers(1, ...noise, finding("a")),
      discovers(2, onOneFile("late")),
      triages(1, ...noise.map(({ key }) => ({ key, decision: "skip", reason: "Not real." })), {
        key: "a",
        decision: "accept",
        reason: "Real.",
      }),
      { ...triages(2, { key: "late", decision: "skip", reason: "Not real." }), steps: [{ waitFor: "look" }] },
      builds("a"),
    ],
  });
  await world.repo();

  const { id } = await launchQuest(world);
  const { brief } = await world.waitForAgent({ waitingFor: "look" });

  const places = readdirSync(join(world.env.CANDYLAND_HOME, "work", id));
  expect(places.filter((place) => place.startsWith("view-"))).toHaveLength(1);
  expect(brief.related).toHaveLength(10);
  expect(brief.ledger).toHaveLength(10);
  for (const { openPrs } of [world.agents({ job: "discover" })[1].brief, brief])
    expect(openPrs).toMatchObject([{ title: "Fix a", files: ["a.txt"] }]);
});

test("what the user gave stays binding, and every run gets the safety boundary and the verify commands", async () => {
  const charter = {
    objective: "Refined",
    scope: "All",
    strategy: "Go",
    safety: "None",
    verify: ["test -e proof"],
    stopWhen: "Never",
  };
  const world = await createWorld({
    scenario: [
      { job: "refine", report: charter },
      discovers(1, finding("a"), finding("b")),
      steers({ runs: [{ keys: ["a", "b"] }], strategy: "Pivot" }),
      builds("a"),
      { job: "repair", steps: [{ write: { proof: "" } }] },
    ],
  });
  await world.repo();

  const ended = await quest(world, { safety: "Never touch billing", verify: ["test -e a.txt"] });

  expect(ended).toMatchObject({
    status: "done",
    objective: "Fix what is broken",
    charter: {
      objective: "Refined",
      strategy: "Pivot",
      safety: "Never touch billing",
      verify: ["test -e a.txt", "test -e proof"],
    },
    runs: [{ title: "Fix a (and 1 more)" }],
  });
  const { brief } = world.agents({ job: "review" })[0];
  expect(brief).toMatchObject({ intent: "Fix what is broken", questId: ended.id });
  expect(brief.instruction).toMatch(/Fix a\na is broken[\s\S]*Fix b[\s\S]*Never touch billing/);
  expect(brief.checks.map(({ command, status }) => `${command}: ${status}`)).toEqual([
    "test -e a.txt: green",
    "test -e proof: green",
  ]);
});

test("a failing item gets two runs and the lead's word, then is blocked while the rest go on, one at a time", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "0" },
    scenario: [
      discovers(1, finding("bad"), finding("good")),
      steers({ parallel: false, next: "continue" }, { tick: 1 }),
      steers(),
      builds("bad", { write: { broken: "" } }),
      builds("good"),
      { job: "decide", when: { role: "quest-lead" }, report: { action: "drop", text: "Too tangled." } },
    ],
  });
  await world.repo();

  const ended = await quest(world);

  expect(ended).toMatchObject({
    status: "partial",
    reason: { code: "items-blocked", message: expect.stringContaining("Too tangled.") },
  });
  expect(ended.runs.map(({ status }) => status)).toEqual(["failed", "failed", "done"]);
  expect(ended.summary).toContain("1 delivered, 1 blocked");
  expect(await ledgerOf(world, ended)).toMatchObject({ bad: { attempts: 2, disposition: "blocked" } });
  expect(world.agents({ job: "build" })[1].brief.instruction).toContain("An earlier run at this failed");
});

test("a question goes from the coder through the tech lead to the quest lead, and the answer comes back", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a")),
      steers(),
      { ...builds("a"), when: { feedback: "Keep the name." } },
      { job: "build", steps: [{ escalate: { kind: "definition", question: "Rename it?" } }] },
      { job: "decide", when: { role: "tech-lead" }, report: { action: "escalate", text: "Not mine to say." } },
      { job: "decide", report: { action: "answer", text: "Keep the name." } },
    ],
  });
  await world.repo();

  expect(await quest(world)).toMatchObject({
    status: "done",
    escalations: [
      {
        kind: "definition",
        question: expect.stringContaining("Rename it?"),
        answer: { role: "quest-lead", action: "answer" },
      },
    ],
  });
});

test("a quest that finds nothing says that it built nothing, and one whose discoverer fails does not", async () => {
  const world = await createWorld({ env: { CANDYLAND_AGENT_ATTEMPTS: "1" }, scenario: [steers()] });
  await world.repo();

  expect(await quest(world)).toMatchObject({
    status: "no-change",
    summary: expect.stringContaining("Nothing was built."),
  });
  world.setScenario([steers(), { job: "discover", report: false }]);
  expect(await quest(world)).toMatchObject({ status: "failed", reason: { code: "agent-failed" } });
});

test("the cap covers the quest's agents and its runs, and what is finished still ships", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      steers({ parallel: false, next: "continue" }),
      { ...builds("a"), steps: [{ write: { "a.txt": "a" }, usage: { input: 900_000 } }] },
    ],
  });
  await world.repo();

  const ended = await quest(world, { tokenCap: 1_000_000 });

  expect(ended).toMatchObject({
    status: "partial",
    reason: { code: "token-cap" },
    findings: { delivered: 1, accepted: 1 },
  });
  expect(ended.runs).toHaveLength(1);
});

test("an item that the quest lead has dropped gets no second run", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a")),
      steers(),
      { job: "build", steps: [{ escalate: { kind: "definition", question: "Is it safe?" } }] },
      { job: "decide", when: { role: "tech-lead" }, report: { action: "escalate", text: "Not mine to say." } },
      { job: "decide", report: { action: "drop", text: "Unsafe." } },
    ],
  });
  await world.repo();

  expect(await quest(world)).toMatchObject({
    status: "failed",
    runs: [{}],
    reason: { message: expect.stringContaining("The quest lead: Unsafe.") },
  });
});
