import { statSync } from "node:fs";
import { isOutput } from "@candyland/contracts";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { until } from "../../support/until.ts";
import { builds, discovers, finding, launchQuest, steers } from "../quests/scenario.ts";
import { cloneOf, EVERYTHING, noise, stoppedRun } from "./scenario.ts";

const DRAFT = noise(400_000);
const talk = Array.from({ length: 30 }, () => ({ say: noise(15_000) }));

const scenario = [
  {
    job: "build",
    when: { instruction: "Again" },
    steps: [{ write: { "same.txt": DRAFT } }, { waitFor: "go" }],
  },
  {
    job: "build",
    when: { intent: "Draft" },
    steps: [...talk, { write: { "draft.txt": DRAFT } }, { waitFor: "never" }],
  },
  { job: "build", steps: [{ say: "Greeting." }, { write: { "hello.txt": "hi\n" } }] },
];

async function setUp(options = {}) {
  const world = await createWorld({ scenario, ...options });
  const repo = await world.repo();
  const gc = (input = {}) => world.sidecar.post("/api/gc", input);
  const outputOf = async (id) => (await world.sidecar.events(id)).filter(isOutput);
  return { world, repo, gc, outputOf, storeFile: storeFileOf(world) };
}

test("transcripts and refs go only on request and at their age, the space comes back, and the record stays", async () => {
  const { world, gc, outputOf, storeFile } = await setUp();
  const run = await stoppedRun(world);
  const clone = cloneOf(world);
  const draft = await clone.git("rev-parse", `${run.tasks[0].savedRef}:draft.txt`);
  const [refs, events] = [await clone.refs(), await world.sidecar.events(run.id)];

  const { holds, droppable } = await gc();
  expect(holds.transcripts).toBeGreaterThan(400_000);
  expect(holds.savedRefs).toBeGreaterThan(200_000);
  expect(droppable).toEqual({ transcripts: holds.transcripts, savedRefs: holds.savedRefs });
  expect((await gc({ transcripts: "1h", savedRefs: "1h" })).dropped).toEqual({
    transcripts: { work: [], bytes: 0 },
    savedRefs: { work: [], bytes: 0 },
  });
  expect((await gc({ ...EVERYTHING, dryRun: true })).dropped).toEqual({
    transcripts: { work: [run.id], bytes: holds.transcripts },
    savedRefs: { work: [run.id], bytes: holds.savedRefs },
  });
  expect([await clone.refs(), await world.sidecar.events(run.id)]).toEqual([refs, events]);

  await world.sidecar.stop();
  withStore(storeFile, (sqlite) => sqlite.pragma("wal_checkpoint(truncate)"));
  await world.sidecar.start();
  const sizeBefore = statSync(storeFile).size;
  const after = await gc(EVERYTHING);

  expect(after).toMatchObject({ kept: [], holds: { transcripts: 0, savedRefs: 0 } });
  expect(after.dropped.savedRefs.bytes).toBeGreaterThan(200_000);
  expect(statSync(storeFile).size).toBeLessThan(sizeBefore - 400_000);
  expect(await clone.has(draft)).toBe(false);
  expect((await clone.refs()).filter((ref) => ref.includes(run.id))).toEqual([]);
  await clone.git("fsck", "--full");
  expect(await outputOf(run.id)).toEqual([]);
  expect(await world.sidecar.events(run.id)).toEqual(
    expect.arrayContaining(events.filter((event) => !isOutput(event))),
  );
  const marks = { transcriptsDroppedAt: expect.any(String), refsDroppedAt: expect.any(String) };
  expect(await world.sidecar.record(run.id)).toEqual({ ...run, ...marks });
  expect((await gc(EVERYTHING)).dropped).toMatchObject({ transcripts: { work: [] }, savedRefs: { work: [] } });
});

test("every reader says that gc dropped what it would show", async () => {
  const { world, repo, gc } = await setUp();
  const done = await world.run({ noPlan: true });
  const stopped = await stoppedRun(world);
  const [coder] = (await world.sidecar.get(`/api/work/${done.id}/agents`)).items;
  await gc(EVERYTHING);

  for (const args of [
    ["diff", done.id],
    ["verify", done.id],
    ["checkout", stopped.id],
    ["retry", stopped.id],
    ["run", "Go on", "--from", stopped.id],
    ["attach", done.id],
  ]) {
    const { code, stdout, stderr } = await world.detritus(args);
    expect({ args, stdout, stderr }).toEqual({ args, stdout: "", stderr: expect.stringMatching(/gc\s+dropped\s+its/) });
    expect(code).not.toBe(0);
  }
  const source = `/api/work/${done.id}/source?repo=app&commit=${done.branches[0].commit}&file=hello.txt&line=1`;
  expect(await world.sidecar.request("GET", source)).toMatchObject({ status: 410 });
  for (const filter of [[], ["--agent", coder.id], ["--task", "main"]])
    expect((await world.detritus(["logs", done.id, ...filter])).stdout).toContain("gc dropped this agent's transcript");
  const { stdout: status } = await world.detritus(["status", stopped.id]);
  expect(status).toMatch(/Dropped +gc dropped its transcripts/);
  expect(status).not.toContain("detritus retry");

  const trace = (await world.detritus(["trace", done.id])).stdout.trim().split("\n").map(JSON.parse);
  expect(trace[0]).toMatchObject({ transcriptsDroppedAt: expect.any(String), refsDroppedAt: expect.any(String) });
  expect(trace).toContainEqual(expect.objectContaining({ type: "gap", why: expect.stringContaining("gc dropped") }));
  expect(trace).toContainEqual(expect.objectContaining({ kind: "agent.dropped", agentId: coder.id }));
  expect(await repo.git("show", `${done.branches[0].name}:hello.txt`)).toBe("hi");
});

test("work without its transcripts is still retried, and keeps its refs while the retry needs them", async () => {
  const { world, repo, gc } = await setUp();
  const first = await stoppedRun(world);
  await gc({ transcripts: "0s" });
  world.setScenario([{ job: "build", steps: [{ write: { "more.txt": "more\n" } }, { waitFor: "go" }] }]);
  const retry = await world.sidecar.post(`/api/work/${first.id}/retry`);
  await world.waitForAgent({ waitingFor: "go" });

  expect(await gc(EVERYTHING)).toMatchObject({
    dropped: { transcripts: { work: [] }, savedRefs: { work: [] } },
    needed: [{ id: first.id, why: `${retry.id} is running` }],
  });
  world.release("go");
  const { branches } = await world.sidecar.waitForStatus(retry.id, "done");
  expect(await repo.git("show", `${branches[0].name}:draft.txt`)).toBe(DRAFT);
  expect((await gc({ savedRefs: retry.createdAt })).needed).toEqual([
    { id: first.id, why: `${retry.id} ended more recently` },
  ]);
  expect((await gc(EVERYTHING)).dropped).toMatchObject({
    transcripts: { work: [retry.id] },
    savedRefs: { work: [first.id, retry.id] },
  });
});

test("objects stay while a run is at work on the repo, and the next gc deletes those that it did not reuse", async () => {
  const { world, repo, gc, outputOf } = await setUp();
  const old = await stoppedRun(world);
  const clone = cloneOf(world);
  const saved = await clone.git("rev-parse", old.tasks[0].savedRef);
  const live = await world.launch({ prompt: "Again", noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });

  const inUse = { path: clone.path, why: expect.stringContaining(`${live.id} still uses it`) };
  expect((await gc({ ...EVERYTHING, dryRun: true })).kept).toContainEqual(inUse);
  const report = await gc(EVERYTHING);
  expect(report.kept).toContainEqual(inUse);
  expect(report.dropped).toMatchObject({ transcripts: { work: [old.id] }, savedRefs: { work: [old.id], bytes: 0 } });
  expect(await outputOf(live.id)).not.toEqual([]);

  world.release("go");
  const { branches } = await world.sidecar.waitForStatus(live.id, "done");
  expect(await repo.git("show", `${branches[0].name}:same.txt`)).toBe(DRAFT);
  expect((await gc()).dropped).toEqual({ savedRefs: { work: [], bytes: expect.any(Number) } });
  expect(await clone.has(saved)).toBe(false);
  expect((await world.detritus(["diff", live.id])).stdout).toContain("same.txt");
});

test("work that is blocked or waits for approval keeps everything, and is delivered afterwards", async () => {
  const { world, repo, gc, outputOf } = await setUp();
  const offered = await world.run({ noPlan: true, autonomyLevel: "L2" });
  world.setScenario([{ job: "review", steps: [{ fault: "logged-out", times: 1 }] }, ...scenario]);
  const blocked = await world.run({ noPlan: true, prompt: "Greet again" });
  expect([offered.status, blocked.status]).toEqual(["needs-approval", "blocked"]);
  const refs = await cloneOf(world).refs();

  expect((await gc(EVERYTHING)).dropped).toEqual({
    transcripts: { work: [], bytes: 0 },
    savedRefs: { work: [], bytes: 0 },
  });
  expect(await cloneOf(world).refs()).toEqual(expect.arrayContaining(refs));
  await world.sidecar.control(offered.id, "approve");
  await world.sidecar.control(blocked.id, "resume");
  for (const { id } of [offered, blocked]) {
    const { branches } = await world.sidecar.waitForStatus(id, "done");
    expect(await repo.git("show", `${branches[0].name}:hello.txt`)).toBe("hi");
    expect(await outputOf(id)).toContainEqual(expect.objectContaining({ data: { text: "Greeting." } }));
  }
});

test("work with an open pull request keeps everything until that is merged", async () => {
  const { world, repo, gc, outputOf } = await setUp({ github: true, env: { CANDYLAND_PR_POLL_MS: "50" } });
  const { id, prs } = await world.run({ noPlan: true });
  expect((await gc(EVERYTHING)).needed).toEqual([{ id, why: `${prs[0].url} is open` }]);
  expect(await outputOf(id)).not.toEqual([]);

  Object.assign(repo.remote.pulls[0], { state: "closed", merged: true });
  await until("the merge", async () => (await world.sidecar.record(id)).prs[0].state === "merged");
  expect((await gc(EVERYTHING)).dropped.savedRefs.work).toEqual([id]);
  expect((await cloneOf(world).refs()).filter((ref) => ref.includes("candyland"))).toEqual([]);
});

test("work whose pull request was closed keeps everything while that is open again or cannot be read", async () => {
  const { world, repo, gc } = await setUp({ github: true, env: { CANDYLAND_PR_POLL_MS: "50" } });
  const { id, prs } = await world.run({ noPlan: true });
  const [pull] = repo.remote.pulls;
  pull.state = "closed";
  await until("the closing", async () => (await world.sidecar.record(id)).prs[0].state === "closed");

  pull.state = "open";
  expect((await gc(EVERYTHING)).needed).toEqual([{ id, why: `${prs[0].url} is open` }]);
  world.github.intercept.fail(/GET .*pulls\/1$/, { status: 404 });
  const { needed, droppable } = await gc(EVERYTHING);
  expect(needed).toEqual([{ id, why: expect.stringContaining("may have been reopened") }]);
  expect(droppable).toEqual({ transcripts: 0, savedRefs: 0 });
  pull.state = "closed";
  expect((await gc(EVERYTHING)).dropped.savedRefs.work).toEqual([id]);
});

test("a date in the future is refused, since it would select all work", async () => {
  const { world, gc } = await setUp();
  await world.sidecar.start();

  await expect(gc({ savedRefs: "2999-01-01" })).rejects.toThrow("--saved-refs 2999-01-01 is in the future");
});

test("objects that a branch of the user's kept go once that branch is deleted", async () => {
  const { world, repo, gc } = await setUp();
  const { id, tasks } = await stoppedRun(world);
  const clone = cloneOf(world);
  const draft = await clone.git("rev-parse", `${tasks[0].savedRef}:draft.txt`);
  const { branches } = await world.sidecar.post(`/api/work/${id}/checkout`);
  await world.run({ noPlan: true });
  await gc(EVERYTHING);
  expect(await clone.has(draft)).toBe(true);

  await repo.git("branch", "--delete", "--force", branches[0].name);
  await world.run({ noPlan: true, prompt: "Greet again" });
  await gc({ savedRefs: "1h" });
  expect(await clone.has(draft)).toBe(false);
});

test("a quest keeps what its ended runs left, and is not in the way of dropping other work", async () => {
  const looksOn = { job: "discover", when: { tick: 2 }, steps: [{ waitFor: "go" }] };
  const ofQuest = [discovers(1, finding("a")), looksOn, steers({ next: "continue" }, { tick: 1 }), builds("a")];
  const { world, gc } = await setUp({ scenario: [...ofQuest, ...scenario] });
  const old = await stoppedRun(world);
  const clone = cloneOf(world);
  const saved = await clone.git("rev-parse", old.tasks[0].savedRef);
  const { id } = await launchQuest(world);
  await world.waitForAgent({ waitingFor: "go" });
  const [child] = (await world.sidecar.record(id)).runs;

  expect(await gc(EVERYTHING)).toMatchObject({
    dropped: { savedRefs: { work: [old.id] } },
    needed: [{ id, why: `${id} is running` }],
  });
  expect(await clone.has(saved)).toBe(false);
  expect((await world.detritus(["diff", child.id])).stdout).toContain("a.txt");

  world.release("go");
  await world.sidecar.waitUntilEndedOrHeld(id);
  expect((await gc(EVERYTHING)).dropped.savedRefs.work).toEqual([id, child.id]);
  expect((await clone.refs()).filter((ref) => /^refs\/(archive|candyland)\//.test(ref))).toEqual([]);
});

test("a commit that only a record names outlives the objects of other work", async () => {
  const { world, repo, gc } = await setUp();
  await stoppedRun(world);
  const cutoff = new Date().toISOString();
  await repo.commit({ "rewritten.txt": "soon\n" });
  const base = await repo.git("rev-parse", "HEAD");
  const { id } = await world.sidecar.post("/api/runs", { prompt: "Never begun", folders: [repo.path] });
  await world.sidecar.control(id, "stop");
  await repo.git("reset", "--quiet", "--hard", "HEAD~1");
  await world.run({ noPlan: true });

  expect((await gc({ savedRefs: cutoff })).dropped.savedRefs.bytes).toBeGreaterThan(0);
  expect(await cloneOf(world).git("show", `${base}:rewritten.txt`)).toBe("soon");
});

test("gc finishes a drop of transcripts that a crash cut short", async () => {
  const { world, gc, outputOf, storeFile } = await setUp();
  const { id } = await world.run({ noPlan: true });
  await until("the release", async () => (await gc()).kept.length === 0);
  await world.sidecar.stop();
  const now = new Date().toISOString();
  withStore(storeFile, (sqlite) => sqlite.prepare("update work set transcripts_dropped_at = ?").run(now));
  await world.sidecar.start();
  expect(await outputOf(id)).not.toEqual([]);

  await gc({ transcripts: "1000d" });
  expect(await outputOf(id)).toEqual([]);
});
