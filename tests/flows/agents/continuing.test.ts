import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet, waitForAgents } from "./scenario.ts";

const sentTo = ({ prompt }) => JSON.parse(/<brief>\n(.*)\n<\/brief>/.exec(prompt)[1]);
const WHOLE = { job: "build", intent: expect.any(String), task: { id: "main" }, repos: [{ name: "app" }] };
const limit = (fields = {}) => ({ fault: "usage-limit", resetsInSeconds: 1, times: 1, ...fields });

async function codersOf(scenario, env = {}) {
  const world = await createWorld({ scenario, env });
  await world.repo();
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  return world.agents({ job: "build" });
}

async function untilWaiting(scenario) {
  const world = await createWorld({ scenario });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });
  return { world, id };
}

test("an agent that asks gets each answer once, and none of its brief again", async () => {
  const asks = (question) => [{ escalate: { kind: "technical", question } }];
  const coders = await codersOf([
    { job: "build", when: { feedback: "How wide?" }, steps: [{ call: "brief_get" }, greet] },
    { job: "build", when: { feedback: "Tabs?" }, steps: asks("How wide?") },
    { job: "build", steps: asks("Tabs?") },
    { job: "decide", report: { action: "answer", text: "As you like." } },
  ]);

  const [first, second, third] = coders.map(sentTo);
  expect(first).toMatchObject(WHOLE);
  expect(second).toEqual({ agentId: coders[1].agentId, feedback: [expect.stringContaining("Tabs?")] });
  expect(third).toEqual({ agentId: coders[2].agentId, moreFeedback: [expect.stringContaining("How wide?")] });
  expect(JSON.parse(coders[2].tools[1].text)).toEqual(coders[2].brief);
});

test("after a usage limit nothing is sent again", async () => {
  const [, continued] = await codersOf([{ job: "build", steps: [limit(), greet] }]);

  expect(sentTo(continued)).toEqual({});
});

test("a brief that the model never answered is sent again", async () => {
  const steps = [limit(), { call: "kb_get", with: { names: ["core/coder", "core/build", "core/proof"] } }, greet];
  const [, continued] = await codersOf([{ job: "build", doctrine: false, steps }]);

  expect(continued.resumed).toBe(true);
  expect(sentTo(continued)).toMatchObject(WHOLE);
});

test("an answer that the model never got to is sent again", async () => {
  const [, limited, continued] = await codersOf([
    { job: "build", when: { feedback: "Tabs." }, doctrine: false, steps: [limit(), greet] },
    { job: "build", steps: [{ escalate: { kind: "technical", question: "Which?" } }] },
    { job: "decide", report: { action: "answer", text: "Tabs." } },
  ]);

  expect(sentTo(limited).feedback).toHaveLength(1);
  expect(sentTo(continued)).toEqual(sentTo(limited));
});

test("the fallback runtime gets the whole brief", async () => {
  const env = { CANDYLAND_FALLBACK_RUNTIME: "codex", CANDYLAND_FALLBACK_MODEL: "gpt" };
  const [, moved] = await codersOf([{ job: "build", steps: [limit({ resetsInSeconds: 3600 }), greet] }], env);

  expect(sentTo(moved)).toMatchObject(WHOLE);
});

test("the user's words come with their explanation, and are all that is repeated after a restart", async () => {
  const { world, id } = await untilWaiting([{ job: "build", steps: [{ waitFor: "go" }, greet] }]);

  await world.detritus(["tell", id, "Be formal"]);
  await world.waitForAgent({ waitingFor: "go", resumed: true });
  await world.sidecar.restart();
  await waitForAgents(world, 3, { job: "build" });
  world.release("go");

  await world.sidecar.waitForStatus(id, "done");
  const [first, told, restarted] = world.agents({ job: "build" }).map(sentTo);
  expect(first.aboutFields).not.toHaveProperty("told");
  expect(Object.keys(told)).toEqual(["told", "aboutFields"]);
  expect(told.aboutFields.told).toMatch(/authority of `intent`.*withdrawnBy/);
  expect(restarted).toEqual({ told: [expect.objectContaining({ text: "Be formal" })] });
});
