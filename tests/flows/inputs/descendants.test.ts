import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { waitForFollowUp } from "../follow-up/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";

const SKILL = { ".candyland.json": '{"skills": "tidy"}', ".claude/skills/tidy/SKILL.md": "Keep it tidy.\n" };

async function worldWith(scenario) {
  const world = await createWorld({ github: true, scenario, env: { CANDYLAND_PR_POLL_MS: "300" } });
  const repo = await world.repo({ files: SKILL });
  const file = join(world.folder, "notes.txt");
  writeFileSync(file, "Some notes");
  return { world, repo, attachments: [file] };
}

function expectAllProvided(world, jobs) {
  expect(jobsOf(world)).toEqual(expect.arrayContaining(jobs));
  for (const { brief } of world.agents())
    expect(brief).toMatchObject({ attachments: [{ name: "notes.txt" }], skills: [{ name: "tidy" }] });
}

test("a quest's runs get its attachments and skills", async () => {
  const { world, attachments } = await worldWith([
    quests.discovers(1, quests.finding("a")),
    quests.steers(),
    quests.builds("a"),
  ]);

  expect(await quests.quest(world, { attachments })).toMatchObject({ status: "done" });

  expectAllProvided(world, ["discover", "build", "review"]);
});

test("a campaign's children get its attachments and skills", async () => {
  const { briefs, commitment, decomposes, child, builds, judges, satisfied } = campaigns;
  const { world, attachments } = await worldWith([
    briefs([commitment("a")]),
    decomposes([child("a")]),
    builds("a"),
    judges([satisfied("a")]),
  ]);

  expect(await campaigns.campaign(world, { attachments })).toMatchObject({ status: "done" });

  expectAllProvided(world, ["brief", "build", "intent-review"]);
});

test("a follow-up gets the attachments and skills of its run, even after gc", async () => {
  const { world, repo, attachments } = await worldWith([{ job: "build", steps: [{ write: { "{{runId}}.txt": "" } }] }]);
  await world.run({ attachments, noPlan: true, follow: true });
  expect((await world.sidecar.post("/api/gc")).kept).toMatchObject([{ why: expect.stringContaining("a follow-up") }]);

  const commit = (await repo.remote.branches())[repo.remote.pulls[0].head];
  repo.remote.checks.push({ commit, name: "unit", result: "failure" });

  expect(await waitForFollowUp(world)).toMatchObject({ status: "done" });
  expectAllProvided(world, ["build"]);
});

test("a retry gets the attachments and skills of the earlier work, after gc and with the user's file gone", async () => {
  const { world, attachments } = await worldWith([
    quests.discovers(1, quests.finding("a")),
    quests.steers(),
    quests.builds("a", { waitFor: "go" }),
  ]);
  const stopped = await quests.launchQuest(world, { attachments });
  await world.waitForAgent({ job: "build" });
  await world.sidecar.control(stopped.id, "stop");
  rmSync(attachments[0]);
  await world.sidecar.post("/api/gc");
  world.release("go");

  const { id } = await world.sidecar.control(stopped.id, "retry");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expectAllProvided(world, ["review"]);
  expect(readFileSync(world.agents().at(-1).brief.attachments[0].path, "utf8")).toBe("Some notes");
});
