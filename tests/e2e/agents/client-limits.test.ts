import { rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { agentRecords, greet, usesOf } from "../../flows/agents/scenario.ts";
import { createWorld } from "../../support/world.ts";

test("a claude that refuses to start, or needs usage credits, blocks at once with the remedy", async () => {
  const text = "Usage credits are required for long context requests.";
  const world = await createWorld({
    agent: "claude",
    scenario: [{ job: "build", steps: [{ fault: "usage-limit", wording: "429", text, times: 1 }, greet] }],
  });
  await world.repo();
  const config = join(world.env.HOME, ".claude.json");
  writeFileSync(config, "{broken");
  const resumed = async (id) => world.sidecar.waitUntilEndedOrHeld((await world.sidecar.control(id, "resume")).id);
  const blocked = (code, words) => ({ status: "blocked", reason: { code, message: expect.stringMatching(words) } });

  const { id, ...run } = await world.run({ noPlan: true });
  expect(run).toMatchObject(blocked("cannot-start", /\.claude\.json.*Repair that file/s));
  rmSync(config);
  expect(await resumed(id)).toMatchObject(blocked("billing", /Turn on usage credits/));
  expect(await resumed(id)).toMatchObject({ status: "done" });
  expect((await agentRecords(world, id)).map(({ attempt, state }) => [attempt, state])).toEqual([
    [1, "reported"],
    [1, "reported"],
  ]);
});

test("a brief of any length comes whole through the real claude, in pages", async () => {
  const steps = [1, 2, 3, 4].map((page) => ({ call: "brief_get", with: { page } }));
  const world = await createWorld({ agent: "claude", scenario: [{ job: "build", steps: [...steps, greet] }] });
  await world.repo();
  const prompt = `Greet.\n${"計画の一行です🙂 ".repeat(9000)}The end.`;

  await world.run({ prompt, noPlan: true });

  const pages = usesOf(world.agents({ job: "build" })[0], "brief_get").map(({ text }) => text);
  expect(pages.pop()).toBe("The last page is 3.");
  expect(JSON.parse(pages.map((page) => page.replace(/^Page \d of 3:\n/, "")).join("")).intent).toBe(prompt);
});

test("a reader's command line does not grow with its repos", async () => {
  const world = await createWorld({ scenario: [{ job: "plan", report: { summary: "Nothing to do.", tasks: [] } }] });
  for (const name of ["a", "b", "c", "d"]) await world.repo({ name });

  await world.run({ autonomyLevel: "L1" });

  expect(world.agents({ job: "plan" })[0].args.join(" ").length).toBeLessThan(1000);
});

test("a launch refuses a claude or a git that is too old", async () => {
  const world = await createWorld({ scenario: { rules: [], version: "2.1.156" } });
  await world.repo();
  await world.sidecar.start();
  writeFiles(world.folder, { "old/git": "#!/bin/sh\necho git version 2.30.2\n" });
  const env = { PATH: join(world.folder, "old") + delimiter + world.env.PATH };

  const launches = [await world.detritus(["run", "Greet"]), await world.detritus(["run", "Greet"], { env })];

  expect(launches.map(({ stderr }) => stderr)).toEqual([
    expect.stringContaining("claude 2.1.156 is too old"),
    expect.stringContaining("git 2.30.2 is too old; 2.31.0 or later is needed"),
  ]);
});
