import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { git, writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Clones } from "../../../apps/candyland/src/workspace/clone/clones.ts";
import { Git } from "../../../apps/candyland/src/workspace/git/git.ts";
import { upgradeWorktrees } from "../../../apps/candyland/src/workspace/worktrees/upgrade.ts";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { cloneOf } from "./scenario.ts";

const scenario = [
  {
    job: "build",
    when: { intent: "Log out" },
    steps: [{ write: { "draft.txt": "draft\n" } }, { fault: "logged-out" }],
  },
  { job: "build", when: { intent: "Wait" }, steps: [{ write: { "live.txt": "live\n" } }, { waitFor: "go" }] },
  { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] },
];

async function setUp() {
  const world = await createWorld({ scenario });
  const repo = await world.repo();
  const inHome = (...path) => join(world.env.CANDYLAND_HOME, ...path);
  const inClone = (...args) => git(inHome("repos", readdirSync(inHome("repos"))[0]), world.env, ...args);
  const stoppedRun = async () => {
    const { id } = await world.sidecar.post("/api/runs", { prompt: "Never begun", folders: [repo.path] });
    await world.sidecar.control(id, "stop");
    await world.sidecar.post("/api/gc", { dryRun: true });
    return id;
  };
  return { world, repo, inHome, inClone, stoppedRun };
}

test("ended work gives up its worktrees, and what a stop cut short is saved first", async () => {
  const { world, inHome, inClone } = await setUp();
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  expect(readdirSync(inHome("work"))).toEqual([]);

  const { id } = await world.launch({ prompt: "Wait", noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "stop");
  await expect.poll(() => readdirSync(inHome("work")), { timeout: 60_000 }).toEqual([]);

  const [{ savedRef }] = (await world.sidecar.record(id)).tasks;
  expect(await inClone("show", `${savedRef}:live.txt`)).toBe("live");
  await world.sidecar.post("/api/gc");
  expect(readdirSync(inHome("repos", readdirSync(inHome("repos"))[0], "git-folders"))).toEqual([]);
  expect(readdirSync(inHome("worktrees", readdirSync(inHome("worktrees"))[0]))).toEqual([]);
  expect(await inClone("show", `${savedRef}:live.txt`)).toBe("live");
});

test("a home behind a link reuses its worktrees, and gives them up", async () => {
  const { world, inHome } = await setUp();
  mkdirSync(join(world.folder, "big-disk"));
  symlinkSync(join(world.folder, "big-disk"), inHome());
  for (const prompt of ["First", "Second"])
    expect(await world.run({ prompt, noPlan: true })).toMatchObject({ status: "done" });

  expect(new Set(world.agents({ job: "build" }).map(({ brief }) => brief.repos[0].path)).size).toBe(1);
  expect(await world.sidecar.post("/api/gc")).toMatchObject({ kept: [] });
  expect(readdirSync(inHome("work"))).toEqual([]);
  expect(readdirSync(inHome("repos", readdirSync(inHome("repos"))[0], "git-folders"))).toEqual([]);
});

test("gc reclaims twenty ended runs, saves an interrupted one, and leaves a live one and the user's own", async () => {
  const { world, repo, inHome, inClone, stoppedRun } = await setUp();
  const interrupted = await world.run({ prompt: "Log out", noPlan: true });
  const live = await world.launch({ prompt: "Wait", noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });
  const ended = [];
  for (let count = 0; count < 21; count++) ended.push(await stoppedRun());

  // Ended work gives up its own worktrees, so these stand for those that it could not.
  const [host, ...twenty] = ended.map((id) => inHome("work", id));
  const base = await repo.git("rev-parse", "main");
  for (const folder of twenty) await inClone("worktree", "add", "--detach", join(folder, "task-main", "app"), base);
  await upgradeWorktrees(new Clones(inHome("repos"), inHome("worktrees")), new Git(world.folder, world.env, 60_000));
  const own = join(host, "mine", "app");
  await repo.git("worktree", "add", "--detach", own);
  writeFiles(own, { "mine.txt": "mine\n" });

  const preview = await world.detritus(["gc", "--dry-run", "--json"]);
  expect(twenty.filter(existsSync)).toHaveLength(20);
  const { reclaimed, kept } = (await world.detritus(["gc", "--json"])).json;

  expect(reclaimed.map(({ path }) => path).sort()).toEqual(twenty.toSorted());
  expect(preview.json.reclaimed).toEqual(reclaimed);
  expect(twenty.filter(existsSync)).toEqual([]);
  const why = Object.fromEntries(kept.map(({ path, why }) => [path, why]));
  expect(why).toEqual({
    [inHome("work", interrupted.id)]: expect.stringContaining("it is blocked, and can go on; its edits are saved at"),
    [inHome("work", live.id)]: "it is running",
    [host]: expect.stringContaining("is not one of Candyland's worktrees"),
  });
  const ref = why[inHome("work", interrupted.id)].match(/refs\/\S+/)[0];
  expect(await inClone("show", `${ref}:draft.txt`)).toBe("draft");
  expect(readFileSync(join(own, "mine.txt"), "utf8")).toBe("mine\n");

  world.release("go");
  const { branches } = await world.sidecar.waitForStatus(live.id, "done");
  expect(await repo.git("show", `${branches[0].name}:live.txt`)).toBe("live");
});

test("gc saves the edits of a paused run once, and again only when they have changed", async () => {
  const { world, inHome } = await setUp();
  const { id } = await world.launch({ prompt: "Wait", noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(id, "pause");
  const clone = cloneOf(world);
  async function collect() {
    // Two commits of the same files have the same hash anyway if they are made in the same second.
    const nextSecond = (Math.floor(Date.now() / 1000) + 1) * 1000;
    await until("the next second", () => Date.now() > nextSecond);
    const { kept } = await world.sidecar.post("/api/gc");
    return { ref: kept[0].why.match(/refs\/\S+/)[0], refs: await clone.refs() };
  }

  const first = await collect();
  expect(await collect()).toEqual(first);

  writeFiles(inHome("work", id, "task-main", "app"), { "live.txt": "changed\n" });
  const changed = await collect();
  expect(changed.refs).toEqual([...first.refs, changed.ref].sort());
  expect(await clone.git("show", `${first.ref}:live.txt`)).toBe("live");
  expect(await clone.git("show", `${changed.ref}:live.txt`)).toBe("changed");
});

test("edits that cannot be saved, because their clone is gone, are never deleted", async () => {
  const { world, inHome } = await setUp();
  const { id } = await world.run({ prompt: "Log out", noPlan: true });
  rmSync(inHome("repos"), { recursive: true });
  await world.sidecar.control(id, "stop");

  expect(await world.sidecar.post("/api/gc")).toMatchObject({
    reclaimed: [],
    kept: [{ path: inHome("work", id), why: expect.stringContaining("has lost its clone") }],
  });
  expect(readFileSync(inHome("work", id, "task-main", "app", "draft.txt"), "utf8")).toBe("draft\n");
});
