import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { discovers, finding, steers } from "../quests/scenario.ts";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  refusalsIn,
  satisfied,
} from "./scenario.ts";

const gateFails = (gate, more = { times: 1 }) => ({
  job: "gate",
  when: { gate },
  report: { passed: false, reasons: [`The ${gate} is thin.`] },
  ...more,
});

test("a brief that never passes its gate goes back three times, and nothing is built", async () => {
  const world = await createWorld({ scenario: [gateFails("brief", {})] });
  await world.repo();

  expect(await campaign(world)).toMatchObject({
    status: "failed",
    reason: { code: "brief-gate" },
    brief: null,
    children: [],
  });
  expect(world.agents({ job: "brief" })).toHaveLength(4);
});

test("a campaign at L1 is refused", async () => {
  const world = await createWorld();
  await world.repo();

  await expect(launchCampaign(world, { autonomyLevel: "L1" })).rejects.toThrow(/gave 400: .*L2/);
});

test("a plan with a cycle or an uncovered commitment is refused; a child quest lands with no PR; L2 waits once, at the end", async () => {
  const plans = (...children) => ({ report: { children } });
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a"), commitment("q")]),
      {
        job: "decompose",
        steps: [
          plans(child("a", { deps: ["q"] }), child("q", { deps: ["a"] })),
          plans(child("a")),
          plans(child("a"), child("q", { kind: "quest" })),
        ],
      },
      discovers(1, finding("q", { evidence: "Write q.txt" })),
      steers(),
      builds("a"),
      builds("q"),
      judges([satisfied("a"), satisfied("q")]),
    ],
  });
  const repo = await world.repo();

  const held = await campaign(world, { autonomyLevel: undefined });

  expect(held).toMatchObject({
    status: "needs-approval",
    children: [{ state: "landed" }, { state: "landed", runs: [{ status: "done", prs: [] }] }],
  });
  expect(await refusalsIn(world, held)).toEqual([
    expect.stringContaining("cycle"),
    expect.stringContaining("q is neither covered"),
  ]);
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
  expect((await world.sidecar.get(`/api/campaigns/${held.id}/runs`)).items).toHaveLength(2);
  expect((await world.sidecar.get(`/api/campaigns/${held.id}/quests`)).items).toHaveLength(1);

  await world.sidecar.control(held.id, "approve");
  expect((await world.sidecar.waitForStatus(held.id, "done")).prs).toHaveLength(1);
});

test("two children that conflict land one at a time, the second resolved, checked and reviewed against the new tip", async () => {
  const meets = (own, other) =>
    builds(own, { bash: `echo ${own} > shared.txt; touch {{signals}}/${own}` }, { waitFor: other });
  const world = await createWorld({
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a"), child("b")]),
      meets("a", "b"),
      meets("b", "a"),
      { job: "repair", steps: [{ write: { "shared.txt": "a and b\n" } }] },
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  const repo = await world.repo();

  const ended = await campaign(world);

  expect(ended.status).toBe("done");
  expect(await repo.git("show", `campaign/${ended.id}:shared.txt`)).toContain("a and b");
  expect(world.agents({ job: "review" }).at(-1).brief.diffs[0].patch).toContain("+a and b");
});

test("the campaign's branch outlasts a pause, a restart and its own deletion, and rejected work never reaches it", async () => {
  const world = await createWorld({
    env: { CANDYLAND_REVIEW_ROUNDS: "1" },
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a"), child("b", { deps: ["a"] }), child("bad", { commitments: [], deps: ["b"] })]),
      builds("a"),
      builds("b", { waitFor: "go" }),
      builds("bad"),
      {
        job: "review",
        when: { instruction: "Part bad" },
        report: { summary: "No.", findings: [{ severity: "blocker", file: "bad.txt", issue: "Bad." }] },
      },
      judges([satisfied("a"), satisfied("b")]),
    ],
  });
  const repo = await world.repo();
  const { id } = await launchCampaign(world);
  await world.waitForAgent({ waitingFor: "go" });

  await world.sidecar.control(id, "pause");
  await world.sidecar.restart();
  await repo.git("branch", "-D", `campaign/${id}`);
  world.release("go");
  await world.sidecar.control(id, "resume");

  const ended = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(ended.children.map(({ state }) => state)).toEqual(["landed", "landed", "failed"]);
  expect(ended).toMatchObject({ status: "partial", reason: { code: "children-left-out" } });
  expect((await repo.git("ls-tree", "--name-only", `campaign/${id}`)).trim().split("\n")).toEqual([
    ".candyland.json",
    "README.md",
    "a.txt",
    "b.txt",
  ]);
});

const asks = (key, kind) => ({
  job: "build",
  when: { instruction: `Write ${key}.txt` },
  times: 1,
  steps: [{ escalate: { kind, question: `What about ${key}?` } }],
});
const leadSays = (role, action, text) => ({ job: "decide", when: { role }, report: { action, text } });

test("a technical question reaches the campaign lead, and one of definition the intent lead, who revises the brief", async () => {
  const world = await createWorld({
    scenario: [
      briefs([commitment("a"), commitment("old")], { times: 1 }),
      briefs([commitment("a"), commitment("new")]),
      decomposes([child("a"), child("old", { deps: ["a"] })], { round: 1 }),
      decomposes([child("new", { deps: ["a"] })]),
      asks("a", "technical"),
      asks("old", "definition"),
      builds("a"),
      builds("new"),
      leadSays("tech-lead", "escalate", "Not mine."),
      leadSays("campaign-lead", "answer", "Use plain text."),
      leadSays("intent-lead", "replan", "The user meant new."),
      judges([satisfied("a"), satisfied("new")]),
    ],
  });
  await world.repo();

  const ended = await campaign(world);

  expect(ended).toMatchObject({
    status: "done",
    brief: { version: 2 },
    escalations: [
      { kind: "technical", answer: { role: "campaign-lead", action: "answer" } },
      { kind: "definition", answer: { role: "intent-lead", action: "replan" } },
    ],
    children: [
      { state: "landed" },
      { state: "replaced", work: { status: "stopped" } },
      { key: "new", state: "landed" },
    ],
  });
  expect(ended.gates.map(({ gate }) => gate)).toEqual(["brief", "plan", "brief", "plan"]);
  expect(world.agents({ job: "decompose" })[1].brief.commitments).toMatchObject([{ id: "new" }]);
  expect(world.agents({ job: "build" })[1].brief.feedback.join()).toContain("Use plain text.");
});

test("the campaign lead can have the brief revised before anything is built, and can re-plan a child that failed", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      briefs([commitment("old")], { times: 1 }),
      briefs([commitment("a")]),
      { job: "decompose", times: 1, steps: [{ escalate: { kind: "definition", question: "Is old wanted?" } }] },
      decomposes([child("big", { commitments: ["a"] })], { round: 1 }),
      decomposes([child("a")]),
      builds("big", { write: { broken: "" } }),
      builds("a"),
      leadSays("intent-lead", "replan", "No."),
      leadSays("campaign-lead", "replan", "Split it."),
      judges([satisfied("a")]),
    ],
  });
  await world.repo();

  expect(await campaign(world)).toMatchObject({
    status: "done",
    children: [{ state: "failed" }, { state: "landed" }],
    escalations: [{ question: "Is old wanted?" }],
  });
});
