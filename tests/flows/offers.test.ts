import { expect, test } from "vitest";
import { createWorld } from "../support/in-process-world.ts";
import * as campaigns from "./campaigns/scenario.ts";
import { builds, discovers, finding, quest, steers } from "./quests/scenario.ts";
import { finds } from "./runs/scenario.ts";

const offersOf = async (world, { id }) => (await world.sidecar.get(`/api/work/${id}/offers`)).items;
const approve = (world, { id }, offers) => world.sidecar.request("POST", `/api/work/${id}/approve`, { offers });

const note = { severity: "note", file: "main.txt", line: 1, issue: "The greeting is not translated." };
const notes = { job: "review", report: { summary: "Good now.", findings: [note] } };

test("an offer holds the checks, the notes, the text, and the branch and message that are then delivered", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [{ write: { "main.txt": "helo\n" } }] },
      finds("It is misspelled.", { times: 1 }),
      { job: "fix", steps: [{ write: { "main.txt": "hello\n" } }], report: { summary: "Added the second l." } },
      notes,
    ],
  });
  const repo = await world.repo();
  const run = await world.run({ noPlan: true, autonomyLevel: "L2" });

  const [offer, ...others] = await offersOf(world, run);

  expect(others).toEqual([]);
  expect(offer).toMatchObject({ ...run.offers[0], reviewSummary: "Good now.", branchesAhead: [] });
  const [offered] = offer.commits;
  expect(offered).toMatchObject({ notes: [{ ...note, isBeforeFix: false }], pr: run.proposedPrs[0] });
  expect(offered.checks).toMatchObject(run.repos[0].checks.map((command) => ({ command, status: "green" })));
  expect(run.reviews[0].findings).toMatchObject([{ issue: "It is misspelled.", fix: "Added the second l." }]);

  const { stdout } = await world.detritus(["status", run.id]);
  const subject = offered.message.split("\n")[0];
  for (const line of [
    `Branch   ${offered.branch}`,
    `Commit   ${offered.commit.slice(0, 7)} ${subject}`,
    `Check    passed: ${offered.checks[0].command}`,
    "main.txt:1: The greeting is not translated.",
    `Title    ${offered.pr.title}`,
  ])
    expect(stdout).toContain(line);

  expect((await approve(world, run, [offer.id])).status).toBe(200);
  const done = await world.sidecar.waitForStatus(run.id, "done");
  expect(done).toMatchObject({ offers: [], branches: [{ name: offered.branch, commit: offered.commit }] });
  await repo.git("fetch", "origin", offered.branch);
  expect((await repo.git("log", "-1", "--format=%B", offered.commit)).trim()).toBe(offered.message);
});

test("approving a quest is refused, and changes nothing, unless just its waiting runs were shown", async () => {
  const world = await createWorld({
    github: true,
    scenario: [discovers(1, finding("a"), finding("b")), steers(), builds("a"), builds("b")],
  });
  await world.repo();
  const held = await quest(world, { autonomyLevel: "L2" });
  const [a, b] = held.offers;

  for (const shown of [[], [a.id], [a.id, "older"], [a.id, b.id, "gone"]]) {
    expect(await approve(world, held, shown)).toMatchObject({
      status: 409,
      body: { error: { code: "offer-changed" } },
    });
  }
  const rejection = await world.sidecar.request("POST", `/api/work/${held.id}/reject`, { offers: [a.id] });
  expect(rejection.status).toBe(409);
  expect((await world.sidecar.request("POST", `/api/work/${held.id}/stop`, { offers: [] })).status).toBe(400);
  expect((await world.sidecar.record(held.id)).offers).toEqual([a, b]);

  await approve(world, held, [b.id, a.id]);
  expect((await world.sidecar.waitForStatus(held.id, "done")).prs).toHaveLength(2);
  expect(await approve(world, held, [a.id])).toMatchObject({ status: 409, body: { error: { code: "wrong-status" } } });
});

test("a campaign's offer has the notes on its runs, and its own checks", async () => {
  const { briefs, commitment, decomposes, child, judges, satisfied } = campaigns;
  const world = await createWorld({
    scenario: [
      briefs([commitment("a")]),
      decomposes([child("a")]),
      campaigns.builds("a"),
      notes,
      judges([satisfied("a")]),
    ],
  });
  await world.repo();
  const held = await campaigns.campaign(world, { autonomyLevel: "L2" });

  expect(await offersOf(world, held)).toMatchObject([
    { commits: [{ branch: `campaign/${held.id}`, pr: null, notes: [note], checks: [{ status: "green" }] }] },
  ]);
});
