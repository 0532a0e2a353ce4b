import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { briefs, builds, child, commitment, decomposes, judges, satisfied } from "../../flows/campaigns/scenario.ts";
import { finds } from "../../flows/runs/scenario.ts";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

const greets = (text) => ({ write: { "hello.txt": `${text}\n` } });

test("Claude Code builds, Codex reviews, and the pull request says so", async () => {
  const world = await createWorld({
    agent: ["claude", "codex"],
    github: true,
    scenario: [
      { job: "build", steps: [greets("hi")] },
      finds("It is too curt.", { times: 1, steps: [{ bash: "cat hello.txt" }] }),
      { job: "fix", steps: [{ bash: "echo hello > hello.txt" }] },
    ],
  });
  const { remote } = await world.repo();

  const secondOpinion = [
    "--model",
    "claude-sonnet-4-5",
    "--runtime",
    "reviewer=codex",
    "--model",
    "reviewer=house-model",
  ];
  const { code, stdout } = await world.detritus(["run", "Add a greeting", "--no-plan", ...secondOpinion]);

  expect(code, stdout).toBe(0);
  expect(world.agents().map(({ job, client }) => `${job} ${client}`)).toEqual([
    "build claude",
    "review codex",
    "fix claude",
    "review codex",
  ]);
  expect(stdout).toMatch(
    /Built +by claude \(claude-sonnet-4-5\)\nReviewed by codex \(house-model\)\nSpend .* at least \$/,
  );
  const [pull] = remote.pulls;
  expect(pull.body).toContain("Built by claude (claude-sonnet-4-5). Reviewed by codex (house-model).");
  expect(await remote.files(pull.head)).toMatchObject({ "hello.txt": "hello\n" });

  const [{ id }] = (await world.detritus(["list", "--json"])).json;
  expect((await world.detritus(["logs", id])).stdout).toMatch(/> .*cat hello\.txt.*\n.*< hi\n/);
});

test("a user with only Codex goes from doctor to a campaign's pull request", async () => {
  const world = await createWorld({
    agent: "codex",
    github: true,
    env: { CANDYLAND_MODEL: "house-model" },
    scenario: [briefs([commitment("a")]), decomposes([child("a")]), builds("a"), judges([satisfied("a")])],
  });
  const { remote } = await world.repo({ files: { "CLAUDE.md": "Use tabs.\n" } });

  const doctor = await world.detritus(["doctor"]);
  expect(doctor).toMatchObject({ code: 0, stdout: expect.stringContaining("codex") });
  expect(doctor.stdout).not.toContain("claude");
  expect(await world.detritus(["setup", "--host", "codex"])).toMatchObject({ code: 0 });

  const { code, stdout } = await world.detritus(["campaign", "I want a file", "--level", "L3"]);

  expect(code, stdout).toBe(0);
  expect(stdout).toMatch(/Estimate .*; cost unknown\n.*Spend .* tokens, cost unknown/s);
  expect(remote.pulls[0].body).toContain("Built by codex (house-model). Reviewed by codex (house-model).");
  expect(world.agents({ job: "build" })[0].brief.repos[0].agentGuides).toEqual(["CLAUDE.md"]);
  const shown = await Promise.all([["list"], ["report"]].map((command) => world.detritus(command)));
  for (const text of [stdout, ...shown.map((result) => result.stdout)]) expect(text).not.toMatch(/\$0|claude/);
});

test("a run on OpenCode hears `tell`, and goes on in the same conversation after a crash of the sidecar", async () => {
  const hint = "Say it in French";
  const slow = "touch {{signals}}/began; until [ -e {{signals}}/go ]; do sleep 0.05; done; echo whole > log.txt";
  const world = await createWorld({
    agent: "opencode",
    github: true,
    scenario: [
      { job: "build", when: { told: hint }, steps: [greets("salut"), { waitFor: "restarted" }] },
      { job: "build", steps: [{ bash: slow }, { waitFor: "never" }] },
    ],
  });
  const { remote } = await world.repo();
  const { id } = (await world.detritus(["run", "Add a greeting", "--no-plan", "--detach", "--json"])).json;
  await until("the command", () => existsSync(join(world.scenarioState.signals, "began")));

  await world.detritus(["tell", id, hint]);
  world.release("go");
  await world.waitForAgent({ waitingFor: "restarted" });
  await world.sidecar.kill();
  await world.sidecar.start();
  world.release("restarted");

  const { code, stdout } = await world.detritus(["watch", id]);
  expect(code, stdout).toBe(0);
  const coders = world.agents({ job: "build" });
  expect(new Set(coders.map(({ sessionId }) => sessionId)).size).toBe(1);
  expect(await remote.files(remote.pulls[0].head)).toMatchObject({ "hello.txt": "salut\n", "log.txt": "whole\n" });
  expect(remote.pulls[0].body).toContain("Built by opencode (claude-sonnet-4-5).");
});
