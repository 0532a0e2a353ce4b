import { expect, test } from "vitest";
import { agentRecords } from "../../flows/agents/scenario.ts";
import { buildsItsFile, jobsOf, plans, statesOf, task } from "../../flows/runs/scenario.ts";
import { briefsOf, sendBack, tell, toldIn, writes } from "../../flows/steering/scenario.ts";
import { forEachExecutor } from "./executors.ts";

const HINT = "Sign it with your name";
/** Time enough for a command to reach a worker. */
const SYNC_MS = 2500;
const builds = (...before) => writes("build", "hello.txt", ...before);
const branchesOf = async ({ remote }) => Object.keys(await remote.branches());

forEachExecutor((setUp) => {
  test("at L2 nothing is pushed before the approval, and what was offered is what is delivered", async () => {
    const { world, repo, terms } = await setUp({ scenario: [builds()] });

    const { id, status } = await world.run({ ...terms, noPlan: true, autonomyLevel: "L2" });
    expect([status, await branchesOf(repo)]).toEqual(["needs-approval", ["main"]]);
    const [offered] = (await world.sidecar.get(`/api/runs/${id}/diff`)).items;
    expect(offered.patch).toContain("+hello.txt");

    await world.sidecar.control(id, "approve");
    await world.sidecar.waitForStatus(id, "done");
    expect((await repo.remote.branches())[repo.remote.pulls[0].head]).toBe(offered.commit);
    expect(jobsOf(world)).toEqual(["build", "review"]);
  });

  test("work that is sent back is fixed, reviewed and offered again", async () => {
    const { world, repo, terms } = await setUp({ scenario: [builds(), writes("fix", "bye.txt")] });
    const { id } = await world.run({ ...terms, noPlan: true, autonomyLevel: "L2" });

    await sendBack(world, id, { rework: "Say goodbye too" });
    await world.sidecar.waitForStatus(id, "needs-approval");
    expect(briefsOf(world, "fix")).toMatchObject([{ findings: [{ issue: "Say goodbye too" }] }]);
    expect(await branchesOf(repo)).toEqual(["main"]);

    await world.sidecar.control(id, "approve");
    await world.sidecar.waitForStatus(id, "done");
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["bye.txt"]);
    expect(jobsOf(world)).toEqual(["build", "review", "fix", "review"]);
  });

  test("a pause lets the running agent finish, and starts nothing until the resume", async () => {
    const { world, terms } = await setUp({ scenario: [builds({ waitFor: "go" }, { sleep: SYNC_MS })] });
    const { sidecar } = world;
    const { id } = await world.launch({ ...terms, noPlan: true });
    await world.waitForAgent({ waitingFor: "go" });

    await sidecar.control(id, "pause");
    world.release("go");
    await sidecar.waitForEvent(id, "agent.ended");
    expect(await sidecar.record(id)).toMatchObject({ status: "paused", phase: "Build" });

    await sidecar.control(id, "resume");
    await sidecar.waitForStatus(id, "done");
    const events = await sidecar.events(id);
    const resumedAt = events.findIndex(({ data }) => data.from === "paused");
    expect(events.slice(0, resumedAt).map(({ kind }) => kind)).not.toContain("check.ended");
    expect(jobsOf(world)).toEqual(["build", "review"]);
  });

  test("a stop ends the agents and saves their edits, which diff shows and retry delivers", async () => {
    const { world, repo, terms } = await setUp({
      scenario: [
        plans(task("a"), task("b", { deps: ["a"] })),
        { job: "build", when: { task: "b" }, steps: [{ write: { "half.txt": "half\n" } }, { waitFor: "never" }] },
        buildsItsFile,
      ],
    });
    const { id } = await world.launch(terms);
    await world.waitForAgent({ waitingFor: "never" });

    await world.sidecar.control(id, "stop");
    world.setScenario([plans()]);
    const retried = await world.sidecar.control(id, "retry");

    expect(await world.sidecar.waitUntilEndedOrHeld(retried.id)).toMatchObject({ status: "done", ...terms });
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ "a.txt": "a\n", "half.txt": "half\n" });
    expect(statesOf(await world.sidecar.record(id))).toEqual({ a: "done", b: "skipped" });
    expect((await world.detritus(["diff", id])).stdout).toContain("+half");
    expect(await agentRecords(world, id)).toMatchObject(Array(3).fill({ state: expect.not.stringMatching("running") }));
    expect(world.processes().filter(({ command }) => command.includes("scripted-agent"))).toEqual([]);
  });

  test("words reach a coder at work, in its own conversation, and then the reviewer", async () => {
    const { world, repo, terms } = await setUp({ scenario: [builds({ waitFor: "go" })] });
    const { id } = await world.launch({ ...terms, noPlan: true });
    await world.waitForAgent({ waitingFor: "go" });

    await tell(world, id, HINT);
    await world.waitForAgent(({ brief }) => brief?.told);
    world.release("go");

    await world.sidecar.waitForStatus(id, "done");
    expect(world.agents({ job: "build" })).toMatchObject([{ resumed: false }, { resumed: true }]);
    expect(briefsOf(world, "review").map(toldIn)).toEqual([[HINT]]);
    expect(repo.remote.pulls[0].body).toContain(HINT);
  });

  test("words at the approval reopen the review, and what they add is built", async () => {
    const uncovered = [{ statement: "It is signed", quote: HINT, kind: "text" }];
    const { world, repo, terms } = await setUp({
      scenario: [
        builds(),
        writes("fix", "name.txt"),
        { job: "review", when: { round: 2 }, report: { summary: "Unsigned.", findings: [], uncovered } },
      ],
    });
    const { id } = await world.run({ ...terms, autonomyLevel: "L2" });

    await tell(world, id, HINT);
    const offered = await world.sidecar.waitForStatus(id, "needs-approval");
    expect(offered.commitments).toMatchObject([{ id: "main" }, { quote: HINT }]);

    await world.sidecar.control(id, "approve");
    await world.sidecar.waitForStatus(id, "done");
    expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["name.txt"]);
  });
});
