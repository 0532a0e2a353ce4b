import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { briefs, builds, campaign, child, commitment, decomposes, judges, satisfied } from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { breaks, buildsItsFile, decides, plans, task } from "../runs/scenario.ts";

const secondOpinion = { model: "opus", roles: { reviewer: { runtime: "codex", model: "acme-internal/gpt-5" } } };

test("the record, status, the trace and the pull request say who built and who reviewed", async () => {
  const world = await createWorld({ github: true, scenario: [buildsItsFile] });
  const { remote } = await world.repo();

  const run = await world.run({ noPlan: true, ...secondOpinion });

  const credits = {
    builtBy: [{ runtime: "claude", model: "opus" }],
    reviewedBy: [{ runtime: "codex", model: "acme-internal/gpt-5" }],
  };
  expect(run).toMatchObject({ status: "done", ...credits });
  const { stdout } = await world.detritus(["status", run.id]);
  expect(stdout).toContain("Built    by claude (opus)\nReviewed by codex (acme-internal/gpt-5)\n");
  const trace = await world.detritus(["trace", run.id, "--no-payloads"]);
  const lines = trace.stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.find(({ type }) => type === "run")).toMatchObject({ ...credits, usage: { unpricedTokens: 0 } });
  expect(lines.filter(({ type }) => type === "agent").map(({ runtime }) => runtime)).toEqual(["claude", "codex"]);
  expect(remote.pulls[0].body).toContain("Built by claude (opus). Reviewed by codex (gpt-5).");
});

const limit = { fault: "usage-limit", resetsInSeconds: 3600, times: 1 };

test.each([
  ["coder", [{ job: "build", steps: [...buildsItsFile.steps, limit] }], [{ runtime: "claude" }, { runtime: "codex" }]],
  ["reviewer", [buildsItsFile, { job: "review", steps: [limit] }], [{ runtime: "claude" }]],
])(
  "after the %s moved to the fallback, every builder counts, and only who gave the verdict",
  async (_, scenario, builtBy) => {
    const world = await createWorld({ env: { CANDYLAND_FALLBACK_RUNTIME: "codex" }, scenario });
    await world.repo();

    expect(await world.run({ noPlan: true })).toMatchObject({ builtBy, reviewedBy: [{ runtime: "codex" }] });
  },
);

test("a pull request still names its first builder after a retry on another runtime has added to it", async () => {
  const world = await createWorld({
    github: true,
    scenario: [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")],
  });
  const { remote } = await world.repo();
  const partial = await world.run({ model: "opus" });

  world.setScenario([plans(task("b")), buildsItsFile]);
  const { id } = await world.sidecar.control(partial.id, "retry", { runtime: "codex", model: "gpt-5" });

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "done",
    builtBy: [{ runtime: "claude" }, { runtime: "codex" }],
    reviewedBy: [{ runtime: "codex" }],
  });
  expect(remote.pulls[0].body.match(/Built by.*/g)).toEqual([
    "Built by claude (opus) and codex (gpt-5). Reviewed by claude (opus) and codex (gpt-5).",
  ]);
});

test("a pull request names the builders of its follow-ups too, and their records name only their own", async () => {
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [{ write: { "{{runId}}.txt": "x\n" } }] }],
  });
  const { remote } = await world.repo();
  await world.run({ noPlan: true, model: "opus" });

  const followUp = await world.run({ noPlan: true, pr: 1, runtime: "codex", model: "gpt-5" });

  expect(followUp).toMatchObject({ status: "done", builtBy: [{ runtime: "codex" }] });
  expect(remote.pulls[0].body).toContain("Built by claude (opus) and codex (gpt-5).");
});

test("a quest's report and the pull requests of its runs say who built and who reviewed", async () => {
  const scenario = [quests.discovers(1, quests.finding("a")), quests.steers(), quests.builds("a")];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();

  const { id } = await quests.quest(world, secondOpinion);

  expect(remote.pulls[0].body).toContain("Built by claude (opus). Reviewed by codex (gpt-5).");
  const { markdown } = await world.sidecar.get(`/api/quests/${id}/report`);
  expect(markdown).toMatch(/Built by claude \(opus\)\. Reviewed by codex .* Spend: .* tokens, \\?\$0\.\d\d/);
});

test("a campaign names the coders and reviewers of its runs, and its own reviewer", async () => {
  const world = await createWorld({
    github: true,
    scenario: [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])],
  });
  const { remote } = await world.repo();

  await campaign(world, { model: "opus", roles: { "intent-reviewer": { runtime: "codex", model: "gpt-5" } } });

  expect(remote.pulls[0].body).toContain("Built by claude (opus). Reviewed by claude (opus) and codex (gpt-5).");
});
