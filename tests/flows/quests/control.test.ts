import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { builds, discovers, finding, launchQuest, ledgerOf, quest, steers } from "./scenario.ts";

const waitingFor = (world, id, code) =>
  until(`${id} to wait for ${code}`, async () => {
    const record = await world.sidecar.record(id);
    return record.reason?.code === code && record;
  });

test("at L2 runs wait while the quest goes on; then one is approved, one rejected, and the quest for the rest", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      discovers(1, finding("a"), finding("b")),
      discovers(2, finding("c")),
      steers({}, { tick: 2 }),
      ...["a", "b", "c"].map((key) => builds(key)),
    ],
  });
  const repo = await world.repo();
  const { sidecar } = world;

  const held = await quest(world, { autonomyLevel: undefined });
  expect(held).toMatchObject({ autonomyLevel: "L2", status: "needs-approval", ticks: [{ number: 1 }, { number: 2 }] });
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
  const { stdout } = await world.detritus(["status", held.id]);
  for (const { id, title } of held.runs)
    expect(stdout).toMatch(new RegExp(`of ${id} in .* will say:\\s+Title +${title}`));

  await sidecar.restart();
  await sidecar.control(held.runs[0].id, "approve");
  await sidecar.waitForStatus(held.runs[0].id, "done");
  await sidecar.control(held.runs[1].id, "reject");
  await sidecar.waitForStatus(held.id, "needs-approval");
  await sidecar.control(held.id, "approve");

  expect(await sidecar.waitUntilEndedOrHeld(held.id)).toMatchObject({
    status: "partial",
    findings: { delivered: 2, stopped: 1 },
  });
  expect(repo.remote.pulls.map(({ title }) => title)).toEqual(["Fix a", "Fix c"]);
});

test("--max-open-prs counts approvals and open PRs, and goes on when one is merged", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PR_POLL_MS: "200" },
    scenario: [discovers(1, finding("a"), finding("b")), steers(), builds("a"), builds("b")],
  });
  const repo = await world.repo();
  const { sidecar } = world;
  const { id } = await launchQuest(world, { autonomyLevel: "L2", maxOpenPrs: 1 });

  expect(await sidecar.waitForStatus(id, "needs-approval")).toMatchObject({
    runs: [{ status: "needs-approval" }],
    offers: [{ title: "Fix a" }],
  });
  const { runs } = await sidecar.control(id, "approve");
  await sidecar.waitForStatus(runs[0].id, "done");
  expect((await waitingFor(world, id, "max-open-prs")).runs).toHaveLength(1);

  Object.assign(repo.remote.pulls[0], { state: "closed", merged: true });
  expect(await sidecar.waitForStatus(id, "needs-approval")).toMatchObject({
    prs: [{ state: "merged" }],
    runs: [{}, { title: "Fix b" }],
  });
});

test("--keep-watching waits, spending nothing, until the base moves, and a duplicate is refused meanwhile", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PR_POLL_MS: "200" },
    scenario: [discovers(2, finding("a")), steers(), builds("a")],
  });
  const repo = await world.repo();
  const { sidecar } = world;
  const { id } = await launchQuest(world, { keepWatching: true });
  const watching = await waitingFor(world, id, "watching");

  const duplicate = await sidecar.request("POST", "/api/quests", {
    objective: " fix what is BROKEN",
    folders: [repo.path],
  });
  expect(duplicate).toMatchObject({ status: 409, body: { error: { message: expect.stringContaining(id) } } });
  await sidecar.restart();
  expect((await waitingFor(world, id, "watching")).usage).toEqual(watching.usage);

  await repo.remote.commit({ "news.txt": "" });
  await sidecar.waitForEvent(id, "pr.opened");
  expect((await waitingFor(world, id, "watching")).ticks).toMatchObject([{ next: "watch" }, { next: "watch" }]);
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["news.txt"]);
});

test.for(["pr", "branch"])(
  "a watching quest takes up a problem that comes back, but not while its fix is an unmerged %s",
  async (deliver) => {
    const decides = (decision) => ({
      report: steers({ runs: [], decisions: [{ key: "a-again", reason: "So.", ...decision }] }).report,
    });
    const finds = (...keys) => ({
      job: "discover",
      report: { summary: "Looked.", findings: keys.map((key) => finding(key)) },
    });
    const rules = [
      {
        job: "steer",
        when: { findings: "a-again" },
        steps: [decides({ decision: "skip", duplicateOf: "a" }), decides({ decision: "skip" })],
      },
      steers(),
      builds("a"),
    ];
    const world = await createWorld({
      github: true,
      env: { CANDYLAND_PR_POLL_MS: "200" },
      scenario: [finds("a"), ...rules],
    });
    const { remote } = await world.repo();
    const { id } = await launchQuest(world, { keepWatching: true, deliver });
    const afterTick = (number) =>
      until(`tick ${number} to end`, async () => {
        const { ticks, reason, runs } = await world.sidecar.record(id);
        return ticks.at(-1)?.number === number && ticks.at(-1).next && reason?.code === "watching" && runs;
      });
    /** Moves the base once. Of several commits, the first is the squashed fix. */
    const push = async (...changes) => {
      const commits = [];
      await remote.git("branch", "--force", "next", "main");
      for (const files of changes) commits.push(await remote.commit(files, { branch: "next" }));
      if (remote.pulls[0] && changes.length > 1)
        Object.assign(remote.pulls[0], { state: "closed", merged: true, mergeCommit: commits[0] });
      await remote.git("branch", "--force", "main", "next");
    };
    await afterTick(1);

    await push({ "news.txt": "" });
    expect(await afterTick(2)).toHaveLength(1);

    world.setScenario([finds("a-again"), ...rules]);
    await push({ "a.txt": "a\n" }, { "a.txt": "broken again\n" });
    await afterTick(3);
    expect(await world.sidecar.events(id)).toContainEqual(
      expect.objectContaining({
        kind: "agent.report-refused",
        data: { why: expect.stringContaining("the fix of a is merged") },
      }),
    );

    world.setScenario([finds("a"), ...rules]);
    await push({ "news.txt": "more" });
    expect(await afterTick(4)).toMatchObject([{ status: "done" }, { status: "done" }]);
    expect(await ledgerOf(world, { id })).toMatchObject({
      "a (tick 1)": { disposition: "delivered" },
      a: { disposition: "delivered", evidence: expect.stringContaining("fixed this before") },
    });
  },
);

test("pause, resume and stop reach the runs with their reason, and stopping one run does not hang the quest", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      discovers(2, finding("c")),
      ...["a", "b", "c"].map((key) => builds(key, { waitFor: key })),
    ],
  });
  await world.repo();
  const { sidecar } = world;
  const { id } = await launchQuest(world);
  await world.waitForAgent({ waitingFor: "a" });
  await world.waitForAgent({ waitingFor: "b" });

  const lunch = { status: "paused", reason: { message: "Lunch." } };
  expect(await sidecar.control(id, "pause", { reason: "Lunch." })).toMatchObject({ ...lunch, runs: [lunch, lunch] });
  const { runs } = await sidecar.control(id, "resume");
  expect(runs).toMatchObject([{ status: "running" }, { status: "running" }]);

  await sidecar.control(runs[0].id, "stop");
  world.release("b");
  await world.waitForAgent({ waitingFor: "c" });
  const enough = { status: "stopped", reason: { message: "Enough." } };
  expect(await sidecar.control(id, "stop", { reason: "Enough." })).toMatchObject({
    ...enough,
    runs: [{}, { status: "done" }, enough],
  });
  await until("the ledger to close", async () => (await ledgerOf(world, { id })).c.disposition === "stopped");
});

test("a quest with nothing left to run takes the status of its blocked run, and resume reaches that run", async () => {
  const world = await createWorld({ github: true, scenario: [discovers(1, finding("a")), steers(), builds("a")] });
  const repo = await world.repo();
  await repo.remote.refusePushes("protected branch");

  const blocked = await quest(world);
  expect(blocked).toMatchObject({
    status: "blocked",
    reason: { code: "push-refused", message: expect.stringContaining(blocked.runs[0].id) },
  });

  await repo.remote.acceptPushes();
  await world.sidecar.control(blocked.id, "resume");
  expect((await world.sidecar.waitForStatus(blocked.id, "done")).prs).toHaveLength(1);
});
