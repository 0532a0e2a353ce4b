import { describe, expect, test } from "vitest";
import { createWorld } from "../support/in-process-world.ts";
import { eventsOf } from "./agents/scenario.ts";
import * as campaigns from "./campaigns/scenario.ts";
import * as quests from "./quests/scenario.ts";
import { buildsItsFile, decides, jobsOf, plans, statesOf, task } from "./runs/scenario.ts";

const ONE_ATTEMPT = { CANDYLAND_AGENT_ATTEMPTS: "1" };
const tokenCap = 10_000_000;
/** Enough that no new work starts, while a lead still could. */
const NEAR_THE_CAP = { input: 9_010_000 };

const asks = (kind, question) => ({ escalate: { kind, question } });
const leadSays = (role, action, text = "Because.") => ({ ...decides(action, text), when: { role } });
const leadsAsked = (world) => world.agents({ job: "decide" }).map(({ brief }) => brief.role);

const unasked = (world, { id }) => eventsOf(world, id, "decision.skipped");
const about = (question, why) => ({ question: expect.stringContaining(question), why: expect.stringContaining(why) });

describe("a run asks no tech lead", () => {
  test("about a failed task when a cap allows no further try, and delivers the rest", async () => {
    const world = await createWorld({
      env: ONE_ATTEMPT,
      scenario: [
        plans(task("a"), task("b", { deps: ["a"] })),
        { job: "build", when: { task: "b" }, steps: [{ write: { broken: "" }, usage: NEAR_THE_CAP }] },
        buildsItsFile,
      ],
    });
    await world.repo();

    const run = await world.run({ tokenCap });

    expect(run).toMatchObject({ status: "partial", reason: { message: expect.stringContaining("10,000,000 tokens") } });
    expect(statesOf(run)).toEqual({ a: "done", b: "failed" });
    expect(jobsOf(world)).toEqual(["plan", "build", "build", "review"]);
    expect(await unasked(world, run)).toEqual([about("Task b used up its attempts", "10,000,000 tokens")]);
  });

  test("the question of a coder whom a cap would not let go on", async () => {
    const steps = [{ write: { "half.txt": "" }, usage: NEAR_THE_CAP }, asks("technical", "Tabs?")];
    const world = await createWorld({ scenario: [{ job: "build", steps }] });
    await world.repo();

    const run = await world.run({ tokenCap, noPlan: true });

    expect(run).toMatchObject({ status: "failed", reason: { code: "token-cap" }, tasks: [{ state: "skipped" }] });
    expect(run.tasks[0].savedRef).toBeTruthy();
    expect(jobsOf(world)).toEqual(["build"]);
    expect(await unasked(world, run)).toEqual([about("Tabs?", "10,000,000 tokens")]);
  });

  test("about its team's proposals when the plan can no longer change", async () => {
    const steps = [{ call: "graph_propose", with: { mutation: "Add a migration" } }, ...buildsItsFile.steps];
    const world = await createWorld({ env: { CANDYLAND_REPLAN_ATTEMPTS: "0" }, scenario: [{ job: "build", steps }] });
    await world.repo();

    const run = await world.run({ noPlan: true });

    expect(run.status).toBe("done");
    expect(jobsOf(world)).toEqual(["build", "review"]);
    expect(await unasked(world, run)).toEqual([about("Add a migration", "planned again")]);
  });

  test("about a login, which only the user can give", async () => {
    const world = await createWorld({ scenario: [{ job: "build", steps: [{ fault: "logged-out" }] }] });
    await world.repo();

    expect(await world.run({ noPlan: true })).toMatchObject({ status: "blocked", reason: { code: "login" } });
    expect(jobsOf(world)).toEqual(["build"]);
  });
});

describe("a quest asks no quest lead", () => {
  const failsTwice = quests.builds("bad", { write: { broken: "" } });

  test.each([
    ["in its last tick", {}],
    ["on the user's task list", { tasks: "- [ ] Fix bad\n" }],
  ])("about an item that failed twice %s, since no discovery would read the answer", async (_, input) => {
    const world = await createWorld({
      env: ONE_ATTEMPT,
      scenario: [quests.discovers(1, quests.finding("bad")), quests.steers(), failsTwice],
    });
    await world.repo();

    const ended = await quests.quest(world, input);

    const reason = { code: "items-blocked", message: expect.stringContaining("Both of its runs failed.") };
    expect(ended).toMatchObject({ status: "failed", reason, runs: [{}, {}] });
    expect(leadsAsked(world)).toEqual(["tech-lead", "tech-lead"]);
    expect(await unasked(world, ended)).toEqual([about("Both runs for this item failed", "no further work")]);
  });

  test("for a run that has no tokens left to act on the answer", async () => {
    const world = await createWorld({
      env: { CANDYLAND_RUN_TOKEN_CAP: `${tokenCap}` },
      scenario: [
        quests.discovers(1, quests.finding("a")),
        quests.steers(),
        quests.builds("a"),
        { job: "review", times: 1, steps: [asks("technical", "Is it safe?")] },
        { job: "decide", steps: [{ bash: "true", usage: { input: tokenCap } }, { waitFor: "never" }] },
      ],
    });
    await world.repo();

    const ended = await quests.quest(world);

    expect(ended.runs).toMatchObject([{ status: "failed", reason: { code: "token-cap" } }, { status: "done" }]);
    expect(leadsAsked(world)).toEqual(["tech-lead"]);
    expect(await unasked(world, ended.runs[0])).toEqual([about("Is it safe?", "10,000,000 tokens")]);
  });
});

describe("a campaign", () => {
  const { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } = campaigns;

  test("does not ask its lead about the failure of a child whose task that lead has just dropped", async () => {
    const world = await createWorld({
      env: ONE_ATTEMPT,
      scenario: [
        briefs([commitment("a")]),
        decomposes([child("risky", { commitments: ["a"] }), child("a")]),
        builds("risky", { write: { broken: "" } }),
        builds("a"),
        leadSays("tech-lead", "escalate"),
        leadSays("campaign-lead", "drop"),
        judges([satisfied("a")]),
      ],
    });
    await world.repo();

    const ended = await campaign(world);

    expect(ended.children).toMatchObject([{ state: "failed" }, { state: "landed" }]);
    expect(leadsAsked(world)).toEqual(["tech-lead", "campaign-lead"]);
    expect(await unasked(world, ended)).toEqual([about("risky failed", "just chosen to drop")]);
  });

  test("does not offer its lead a new plan that a cap forbids", async () => {
    const world = await createWorld({
      env: { CANDYLAND_RUN_TOKEN_CAP: `${2 * tokenCap}` },
      scenario: [
        briefs([commitment("a")]),
        decomposes([child("a")]),
        { ...builds("a"), steps: [{ write: { "a.txt": "a\n" }, usage: NEAR_THE_CAP }] },
        { job: "review", times: 1, steps: [asks("technical", "Is it safe?")] },
        leadSays("tech-lead", "escalate"),
        leadSays("campaign-lead", "answer"),
        judges([satisfied("a")]),
      ],
    });
    await world.repo();

    expect(await campaign(world, { tokenCap })).toMatchObject({ children: [{ state: "landed" }] });
    const { question } = world.agents({ job: "decide" })[1].brief;
    expect(question).toContain("\n- answer:");
    expect(question).not.toContain("\n- replan:");
  });
});
