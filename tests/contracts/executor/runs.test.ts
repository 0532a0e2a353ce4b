import { expect, test } from "vitest";
import { agentRecords, eventsOf, tokensOf } from "../../flows/agents/scenario.ts";
import { breaks, buildsItsFile, decides, finds, jobsOf, plans, statesOf, task } from "../../flows/runs/scenario.ts";
import { forEachExecutor } from "./executors.ts";

forEachExecutor((setUp) => {
  test("a run ends in one pull request, and its record has every agent, check, review and token", async () => {
    const { world, repo, terms, workerNames } = await setUp({
      scenario: [
        plans(task("a"), task("b")),
        breaks("b"),
        buildsItsFile,
        { job: "repair", steps: [{ bash: "rm broken" }] },
      ],
    });

    const run = await world.run(terms);

    const [worker] = workerNames;
    expect(run).toMatchObject({ status: "done", worker, reviews: [{ findings: [] }], prs: [{ repo: "app" }] });
    expect(statesOf(run)).toEqual({ a: "done", b: "done" });
    expect(repo.remote.pulls).toHaveLength(1);
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ "a.txt": "a\n", "b.txt": "x" });
    expect(await agentRecords(world, run.id)).toMatchObject(Array(5).fill({ state: "reported", worker }));
    expect(run.usage.tokens).toBe(tokensOf(world.agents()));
    expect((await eventsOf(world, run.id, "agent.tool-call")).map(({ tool }) => tool)).toContain("Bash");
    expect((await eventsOf(world, run.id, "check.ended")).map(({ status }) => status)).toContain("red");
  });

  test("a run that fails its review delivers nothing, and its work can be read", async () => {
    const { world, repo, terms } = await setUp({
      env: { CANDYLAND_REVIEW_ROUNDS: "1" },
      scenario: [buildsItsFile, finds("Wrong.")],
    });

    const run = await world.run({ ...terms, noPlan: true });

    expect(run).toMatchObject({ status: "failed", reason: { code: "review-rounds" }, prs: [], branches: [] });
    expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
    expect((await world.sidecar.get(`/api/runs/${run.id}/diff`)).items[0].patch).toContain("+main");
  });

  test("at L1 the plan is the report", async () => {
    const { world, terms } = await setUp({ scenario: [plans(task("a"))] });

    const run = await world.run({ ...terms, autonomyLevel: "L1" });

    expect(run).toMatchObject({ status: "done", branches: [], summary: expect.stringContaining("1. Write a") });
    expect(jobsOf(world)).toEqual(["plan"]);
  });

  test("a hard blocker gives its remedy, and a resume builds only what was blocked", async () => {
    const asks = { escalate: { kind: "technical", question: "No VPN." } };
    const { world, terms } = await setUp({
      scenario: [
        plans(task("a"), task("b")),
        { job: "build", when: { task: "b" }, times: 1, steps: [asks] },
        buildsItsFile,
        decides("hard-blocker", "Connect the VPN."),
      ],
    });

    const blocked = await world.run(terms);
    const reason = { code: "hard-blocker", message: expect.stringContaining("Connect the VPN.") };
    expect(blocked).toMatchObject({ status: "blocked", reason });
    expect(statesOf(blocked)).toEqual({ a: "done", b: "blocked" });

    await world.sidecar.control(blocked.id, "resume");
    expect(statesOf(await world.sidecar.waitForStatus(blocked.id, "done"))).toEqual({ a: "done", b: "done" });
    expect(world.agents({ task: "a" })).toHaveLength(1);
  });

  test("a usage limit shows as a wait until its reset, costs no attempt, and is tried again on resume", async () => {
    const limit = { fault: "usage-limit", resetsInSeconds: 3600, times: 1 };
    const { world, terms } = await setUp({
      env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
      scenario: [{ job: "build", steps: [limit, ...buildsItsFile.steps] }],
    });
    const { id } = await world.launch({ ...terms, noPlan: true });

    await world.sidecar.waitForEvent(id, ({ data }) => data.reason?.code === "usage-limit");
    const { status, resumeAt } = await world.sidecar.record(id);
    expect(status).toBe("waiting");
    expect(Date.parse(resumeAt) - Date.now()).toBeGreaterThan(3_000_000);

    await world.sidecar.control(id, "resume");
    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  });

  test.for([
    ["during the build is merged before the review", "build", "other.txt", "theirs\n", []],
    [
      "into a conflict during the review is resolved and reviewed",
      "review",
      "main.txt",
      "both\n",
      ["repair", "review"],
    ],
  ])("a base that moves %s", async ([, during, file, content, laterJobs]) => {
    const pauses = (job) => (job === during ? [{ waitFor: "moved" }] : []);
    const { world, repo, terms } = await setUp({
      scenario: [
        { job: "build", steps: [...pauses("build"), ...buildsItsFile.steps] },
        { job: "review", steps: pauses("review") },
        { job: "repair", steps: [{ write: { "main.txt": "both\n" } }] },
      ],
    });
    const { id } = await world.launch({ ...terms, noPlan: true });
    await world.waitForAgent({ waitingFor: "moved" });

    await repo.remote.commit({ [file]: "theirs\n" });
    world.release("moved");

    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ [file]: content });
    expect(jobsOf(world)).toEqual(["build", "review", ...laterJobs]);
  });
});
