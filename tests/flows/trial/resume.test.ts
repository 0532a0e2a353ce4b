import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { jobsOf } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { greets, settings } from "./scenario.ts";

const BROKEN = settings({ setup: "false", verify: "test ! -e broken" });

async function blockedRun(options = {}, input = {}) {
  const world = await createWorld({ scenario: [greets], ...options });
  const app = await world.repo({ files: BROKEN });
  const run = await world.run({ noPlan: true, ...input });
  expect(run.reason.code).toBe("setup-failed");
  return { world, app, run };
}

test("blocked work takes the new set-up and copies, and --verify still wins", async () => {
  const verify = ["test -e copied"];
  const { world, app, run } = await blockedRun({}, { verify });
  await app.write({ ...settings({ setup: "cp local copied", copy: "local", verify: "false" }), local: "" });

  const { stdout } = await world.detritus(["resume", run.id]);
  const ended = await world.sidecar.waitUntilEndedOrHeld(run.id);

  expect(ended).toMatchObject({ status: "done", repos: [{ setup: ["cp local copied"], checks: verify }] });
  expect(stdout.replace(/\s+/g, " ")).toMatch(/--verify comes first.*`setup` is now \["cp local copied"\]/s);
});

test.for([
  ["{", "is not valid JSON"],
  ['{ "setup": 1 }', "setup:"],
  ['{ "sandbox": { "write": "." } }', "cannot be opened for writing"],
])("the file %s refuses the resume, and the work stays blocked", async ([text, message]) => {
  const { world, app, run } = await blockedRun({ env: { CANDYLAND_SANDBOX: "on" } });
  await app.write({ ".candyland.json": text });

  await expect(world.sidecar.control(run.id, "resume")).rejects.toThrow(message);
  expect(await world.sidecar.record(run.id)).toMatchObject({ status: "blocked", repos: [{ setup: ["false"] }] });
});

test("a change that is committed counts only on the default branch", async () => {
  const { world, app, run } = await blockedRun();
  await app.git("switch", "--quiet", "--create", "candyland/earlier");
  await app.commit(settings({ verify: "true" }));

  const still = await controlAndWait(world, run.id, "resume");
  expect(still).toMatchObject({ status: "blocked", repos: [{ setup: ["false"], checks: ["test ! -e broken"] }] });
  expect(still.notices).toContainEqual(expect.stringContaining("an agent could have committed it"));

  await app.git("branch", "--force", "main");
  expect(await controlAndWait(world, run.id, "resume")).toMatchObject({
    status: "done",
    repos: [{ setup: [], checks: ["true"] }],
  });
});

test("paused work takes the new checks", async () => {
  const world = await createWorld({
    scenario: [
      { job: "review", steps: [{ waitFor: "edited" }] },
      { job: "repair", steps: [{ write: { fixed: "" } }] },
      greets,
    ],
  });
  const app = await world.repo();
  const run = await world.launch({ noPlan: true });
  await world.waitForAgent({ job: "review" });
  await world.sidecar.control(run.id, "pause");
  await app.write(settings({ verify: "test -e fixed" }));
  world.release("edited");

  expect(await controlAndWait(world, run.id, "resume")).toMatchObject({ status: "done" });
  expect(jobsOf(world).filter((job) => job !== "review")).toEqual(["build", "repair"]);
  expect(world.agents({ job: "review" }).at(-1).brief.checks).toMatchObject([{ command: "test -e fixed" }]);
});

test("a review and an approval under the old checks do not count under the new", async () => {
  const world = await createWorld({ scenario: [greets] });
  const app = await world.repo({ remote: "bare" });
  const run = await world.run({ noPlan: true, autonomyLevel: "L2" });
  // The branch cannot be written while another has its name as a folder.
  await app.git("branch", "candyland");
  await world.sidecar.control(run.id, "approve");
  expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "blocked" });

  await app.git("branch", "--delete", "candyland");
  await app.write(settings({ verify: "test -e hello.txt" }));

  expect(await controlAndWait(world, run.id, "resume")).toMatchObject({ status: "needs-approval" });
  expect(jobsOf(world)).toEqual(["build", "review", "review"]);
  await world.sidecar.control(run.id, "approve");
  expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "done" });
});
