import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
import { briefsOf, sendBack, tell, toldIn, writes } from "./scenario.ts";

const builds = writes("build", "hello.txt");
const comment = { file: "hello.txt", line: 1, issue: "Too curt" };

test("a rework is fixed, reviewed and offered again as the same run, across a crash", async () => {
  const disputes = { report: { summary: "No.", disputed: [{ finding: 0, reason: "I disagree." }] } };
  const steps = [
    { ...disputes, times: 1 },
    { waitFor: "go" },
    { write: { "bye.txt": "bye\n" } },
    { report: { summary: "Done." } },
  ];
  const world = await createWorld({ github: true, scenario: [builds, { job: "fix", steps }] });
  const repo = await world.repo();
  const { id } = await world.run({ autonomyLevel: "L2" });

  const sent = await sendBack(world, id, { rework: "Say goodbye too", findings: [comment] });
  expect(sent).toMatchObject({
    id,
    status: "running",
    told: [{ kind: "rework", text: "Say goodbye too", findings: [comment] }],
  });
  await world.waitForAgent({ job: "fix", waitingFor: "go" });
  await world.sidecar.restart();
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "needs-approval",
    autonomyLevel: "L2",
    prs: [],
  });
  expect(briefsOf(world, "fix")[0].findings).toMatchObject([
    { severity: "blocker", issue: "Say goodbye too" },
    comment,
  ]);
  expect(await refusalsIn(world, { id })).toEqual([expect.stringContaining("none can be disputed")]);
  expect(jobsOf(world)).toEqual(["plan", "build", "review", "fix", "fix", "review"]);

  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  const [pull] = repo.remote.pulls;
  expect(await repo.remote.files(pull.head)).toHaveProperty(["bye.txt"]);
  expect(pull.body).toMatch(/Sent back with:.*Say goodbye too\nhello.txt:1: Too curt/s);
});

test("a rework that changes nothing says so, and a bad one changes nothing", async () => {
  const world = await createWorld({ scenario: [builds, { job: "fix", report: { summary: "It is polite already." } }] });
  await world.repo();
  const { id } = await world.run({ autonomyLevel: "L2" });
  const statusOf = async (control, input) =>
    (await world.sidecar.request("POST", `/api/runs/${id}/${control}`, input)).status;

  expect(await statusOf("reject", { rework: " " })).toBe(400);
  expect(await statusOf("reject", { findings: [{ ...comment, repo: "other" }] })).toBe(400);
  expect(await statusOf("approve", { rework: "More" })).toBe(400);
  expect(await world.sidecar.record(id)).toMatchObject({ status: "needs-approval", told: [] });

  await sendBack(world, id, { findings: [comment] });
  const { notices } = await world.sidecar.waitForStatus(id, "needs-approval");
  expect(notices).toContain("You sent it back. No file was changed. The coder said: It is polite already.");
  await world.sidecar.control(id, "stop");
  expect(await statusOf("reject", { rework: "More" })).toBe(409);
});

test("a run on a pull request is told and reworked before its one push", async () => {
  const world = await createWorld({ github: true, scenario: [builds] });
  const repo = await world.repo();
  const { prs } = await world.run();
  world.setScenario([writes("build", "more.txt"), writes("fix", "bye.txt")]);
  const { id } = await world.run({ pr: prs[0].number, prompt: "Add more", autonomyLevel: "L2" });

  await tell(world, id, "Keep it short");
  await world.sidecar.waitForStatus(id, "needs-approval");
  await sendBack(world, id, { rework: "Say goodbye too" });
  await world.sidecar.waitForStatus(id, "needs-approval");
  const [pull] = repo.remote.pulls;
  expect(await repo.remote.files(pull.head)).not.toHaveProperty(["more.txt"]);
  expect(toldIn(briefsOf(world, "review").at(-1))).toEqual(["Keep it short", "Say goodbye too"]);

  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(Object.keys(await repo.remote.files(pull.head))).toEqual(expect.arrayContaining(["more.txt", "bye.txt"]));
  expect(repo.remote.pulls[0].body).toMatch(/Keep it short.*Say goodbye too/s);
});
