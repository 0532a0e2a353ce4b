import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
import { briefsOf, tell, writes } from "./scenario.ts";

const TAKEN_BACK = { status: "no-change", reason: { message: expect.stringContaining("You took back") } };

const withdrawsMain = (quote, more = {}) => ({
  report: { summary: "Not wanted.", findings: [], withdrawn: [{ commitmentId: "main", quote }], ...more },
});

async function toldDuringBuild(words, scenario) {
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ job: "build", waitingFor: "go" });
  await tell(world, id, words);
  world.release("go");
  return { world, remote, run: await world.sidecar.waitUntilEndedOrHeld(id) };
}

test("a run whose only task is taken back before it is built says so", async () => {
  const steps = [{ waitFor: "go" }, { report: { summary: "Not wanted.", withdrawnBy: "Forget it" } }];
  const { run } = await toldDuringBuild("Forget it", [{ job: "build", steps }]);
  expect(run).toMatchObject(TAKEN_BACK);
});

test("a run whose only commitment is withdrawn delivers nothing, once the reviewer has confirmed that", async () => {
  const { world, remote, run } = await toldDuringBuild("Forget it", [
    writes("build", "hello.txt", { waitFor: "go" }),
    { job: "review", steps: [withdrawsMain("Forget it"), withdrawsMain("Forget it")] },
  ]);
  expect(run).toMatchObject(TAKEN_BACK);
  expect(await refusalsIn(world, run)).toEqual([expect.stringContaining("send this report again")]);
  expect(jobsOf(world)).not.toContain("fix");
  expect(remote.pulls).toEqual([]);
});

test("the commitment that replaces another is called new, since nobody has found it unbuilt", async () => {
  const words = "Say goodbye instead";
  const uncovered = [{ statement: "It says goodbye", quote: words, kind: "text" }];
  const evidence = [{ kind: "diff", file: "bye.txt", quote: "bye.txt" }];
  const verdicts = [{ commitmentId: "uncovered-1", verdict: "satisfied", evidence }];
  const { world, run } = await toldDuringBuild(words, [
    writes("build", "bye.txt", { waitFor: "go" }),
    { job: "review", when: { round: 1 }, steps: [withdrawsMain(words, { uncovered, verdicts: [] })] },
    { job: "review", report: { summary: "Fine.", findings: [], verdicts } },
    { job: "fix" },
  ]);
  expect(run.status).toBe("done");
  expect(briefsOf(world, "fix")[0].findings).toMatchObject([{ issue: expect.stringMatching(/is new.*says goodbye/) }]);
  expect(JSON.stringify(run)).not.toContain("not built");
});

test("a part of one of the user's words withdraws nothing", async () => {
  const approves = { report: { summary: "Fine.", findings: [] } };
  const { world, run } = await toldDuringBuild("Use tabs please", [
    writes("build", "hello.txt", { waitFor: "go" }),
    { job: "review", steps: [withdrawsMain("e"), withdrawsMain("e"), approves] },
  ]);
  expect(run.status).toBe("done");
  expect(await refusalsIn(world, run)).toContainEqual(expect.stringContaining("Only the user can withdraw"));
});

test("work that is taken back at approval no longer shows its commitment as met", async () => {
  const world = await createWorld({ scenario: [writes("build", "hello.txt")] });
  await world.repo();
  const { id } = await world.run({ noPlan: true, autonomyLevel: "L2" });
  world.setScenario([{ job: "review", steps: [withdrawsMain("Forget it"), withdrawsMain("Forget it")] }]);

  await tell(world, id, "Forget it");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject(TAKEN_BACK);
  const { stdout } = await world.detritus(["status", id]);
  expect(stdout).toContain("You took back");
  expect(stdout).not.toMatch(/commitments? met/);
});
