import { existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";

const greets = { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] };
const refusesDotFolders = "pwd -P | grep -v '/[.]'";

async function worldWithDefaultHome(scenario) {
  const world = await createWorld({ scenario });
  const home = join(world.env.HOME, ".candyland");
  world.env.CANDYLAND_HOME = home;
  return { world, home, beside: join(world.env.HOME, "candyland-worktrees") };
}

test("with the default home, checks run under no dot folder, and can write to no other worktree", async () => {
  const { world, home, beside } = await worldWithDefaultHome([greets]);
  await world.repo();
  const verify = [
    refusesDotFolders,
    `! touch ${beside}/escaped`,
    "! touch ../../escaped",
    `! cat ${home}/endpoint.json`,
  ];

  const run = await world.run({ verify });

  expect(run.status).toBe("done");
  expect(existsSync(join(home, "worktrees"))).toBe(false);
});

test("work with worktrees inside the default home goes on there, and later work starts beside it", async () => {
  const waits = {
    job: "build",
    times: 1,
    steps: [{ write: { "early.txt": "hi\n" } }, { waitFor: "restarted" }],
  };
  const { world, home, beside } = await worldWithDefaultHome([waits, greets]);
  const repo = await world.repo();
  await world.sidecar.start();
  await world.sidecar.stop();
  const earlierWork = join(home, "work", "r-earlier");
  mkdirSync(join(earlierWork, "task-a"), { recursive: true });
  symlinkSync(join(home, "worktrees", "app", "edit-1", "app"), join(earlierWork, "task-a", "app"));
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "restarted" });
  rmSync(earlierWork, { recursive: true });

  await world.sidecar.restart();
  world.release("restarted");
  const { status, branches } = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(status).toBe("done");
  expect(await repo.git("show", `${branches[0].name}:early.txt`)).toContain("hi");
  expect(existsSync(beside)).toBe(false);

  await expect.poll(() => readdirSync(join(home, "work")), { timeout: 60_000 }).toEqual([]);
  await world.sidecar.restart();
  expect(await world.run({ verify: [refusesDotFolders] })).toMatchObject({ status: "done" });
  expect(readdirSync(join(home, "worktrees"), { recursive: true })).toHaveLength(1);
});

test("a home that the user names holds the worktrees, and the launch says if that is under a dot folder", async () => {
  const world = await createWorld();
  world.env.CANDYLAND_HOME = join(world.folder, ".data");
  await world.repo();

  const { json } = await world.detritus(["run", "Greet", "--dry-run", "--json"]);

  expect(json.notices).toContainEqual(expect.stringContaining(`its worktrees are in ${world.folder}/.data/worktrees`));
});
