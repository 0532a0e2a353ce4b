import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { builds, discovers, finding, quest, steers } from "./scenario.ts";

test("at L1 a quest changes nothing, and ends with a report", async () => {
  const world = await createWorld({
    github: true,
    scenario: [discovers(1, finding("a", { title: "Fix <a>" })), steers()],
  });
  const repo = await world.repo();

  const ended = await quest(world, { autonomyLevel: "L1" });

  expect(ended).toMatchObject({ status: "done", runs: [], branches: [], findings: { reported: 1 } });
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
  const { markdown } = await world.sidecar.get(`/api/quests/${ended.id}/report`);
  expect(markdown).toMatch(/### Fix &lt;a>[\s\S]*Triage: \*\*accept\*\*[\s\S]*a is broken/);
});

test("a task list gets one PR for each open task, with no discoverer", async () => {
  const world = await createWorld({ github: true, scenario: [builds("a"), builds("b")] });
  const repo = await world.repo();

  const ended = await quest(world, { tasks: "# To do\r\nSoon.\r\n- [ ] Fix a\r\n- [x] Fix z\r\n- [ ] Fix b\r\n" });

  expect(ended).toMatchObject({ status: "done", ticks: [{ next: "finish" }] });
  expect(repo.remote.pulls.map(({ title }) => title).sort()).toEqual(["Fix a", "Fix b"]);
  expect(ended.notices).toContainEqual(expect.stringContaining('not taken as tasks: line 2 ("Soon.")'));
  expect(world.agents({ job: "discover" })).toEqual([]);
});

test("a PR is held against a document, with verified evidence for each requirement, and its gaps go into its branch", async () => {
  const met = (quote) => ({
    requirement: "It greets",
    result: "met",
    evidence: [{ kind: "diff", file: "hello.txt", quote }],
  });
  const unmet = { requirement: "It has a", result: "unmet", evidence: [{ kind: "note", text: "There is no a.txt." }] };
  const report = (compliance) => ({ report: { summary: "Audited.", findings: [finding("a")], compliance } });
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "discover", steps: [report([]), report([met("Goodbye")]), report([met("Hello"), unmet])] },
      steers(),
      builds("a"),
    ],
  });
  const repo = await world.repo();
  await repo.remote.git("branch", "feature", "main");
  await repo.remote.commit({ "hello.txt": "Well.\nHello\n" }, { branch: "feature" });
  const { number } = await repo.remote.openPull({ title: "Greet", head: "feature", base: "main" });

  const ended = await quest(world, { against: "It greets. It has a.", pr: number });

  expect(ended).toMatchObject({
    status: "done",
    compliance: [{ result: "met", evidence: [{ file: "hello.txt", line: 2 }] }, { result: "unmet" }],
  });
  expect(await refusalsIn(world, ended)).toEqual([
    expect.stringContaining("Give `compliance`"),
    expect.stringContaining("not in the added lines"),
  ]);
  expect(repo.remote.pulls[1]).toMatchObject({ title: "Fix a", base: "feature" });
});

test("a dry run creates nothing, and gives the estimate at the configured rate beside the cap", async () => {
  const world = await createWorld({ env: { CANDYLAND_MODEL: "sonnet", CANDYLAND_CONCURRENCY: "2" } });
  const repo = await world.repo();
  await world.sidecar.start();

  const { estimate } = await world.sidecar.post("/api/quests/preview", { objective: "Tidy", folders: [repo.path] });

  // 10,000 tokens a minute, at 85% x $2 + 15% x $10 = $3.20 a million.
  expect(estimate).toMatchObject({ agents: 2, attemptMinutes: 45, costUsd: 2.88, capUsd: 48 });
  expect((await world.sidecar.get("/api/quests")).items).toEqual([]);
});
