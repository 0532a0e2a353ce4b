import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";

const local = { env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:1" } };
const another = { env: { ANTHROPIC_BASE_URL: "http://127.0.0.1:2" } };
const LAUNCH = ["run", "Add a greeting", "--no-plan", "--json"];

async function expectRefused(world, args: string[], launch = {}) {
  const agents = world.agents().length;
  const { code, stderr } = await world.detritus(args, launch);
  expect(stderr.replace(/\s+/g, " ")).toContain("ran with ANTHROPIC_BASE_URL, which this shell lacks");
  expect(code).not.toBe(0);
  expect(world.agents()).toHaveLength(agents);
}

test("a resume cannot drop the variable that chose the provider, even after a restart, but may change it", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ fault: "no-credit", times: 1 }, greet] }] });
  await world.repo();
  const { id } = (await world.detritus(LAUNCH, local)).json;

  await expectRefused(world, ["resume", id]);
  await expectRefused(world, ["resume", id], { env: { ANTHROPIC_BASE_URL: "" } });
  await world.sidecar.restart();
  await expectRefused(world, ["resume", id]);

  expect(await world.detritus(["resume", id], another)).toMatchObject({ code: 0 });
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("a retry or --from cannot drop the provider's variable, unless it chooses a runtime that does not read it", async () => {
  const env = { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "0" };
  const world = await createWorld({ env, scenario: [{ job: "build", report: false }] });
  await world.repo();
  const { id } = (await world.detritus(LAUNCH, local)).json;
  world.setScenario([{ job: "build", steps: [greet] }]);

  await expectRefused(world, ["retry", id]);
  await expectRefused(world, [...LAUNCH, "--from", id]);

  expect(await world.detritus(["retry", id, "--runtime", "codex"])).toMatchObject({ code: 0 });
});

test("`follow` cannot drop the provider's variable", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  const { id } = (await world.detritus(LAUNCH, local)).json;

  await expectRefused(world, ["follow", id]);

  expect(await world.sidecar.record(id)).toMatchObject({ follows: false });
  expect(await world.detritus(["follow", id], local)).toMatchObject({ code: 0 });
});
