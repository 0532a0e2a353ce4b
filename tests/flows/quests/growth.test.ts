import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MOST_LOOSE_OBJECTS } from "../../../apps/candyland/src/workspace/storage/packing.ts";
import { createWorld } from "../../support/in-process-world.ts";
import { cloneOf } from "../gc/scenario.ts";
import { builds, discovers, finding, launchQuest, quest, steers } from "./scenario.ts";

const manyFiles = (key) =>
  Object.fromEntries(Array.from({ length: MOST_LOOSE_OBJECTS }, (_, n) => [`${key}/${n}.txt`, `${key} ${n}\n`]));

test("a quest's refs, loose objects and folders do not grow with its runs, and no commit is lost", async () => {
  const keys = ["a", "b", "c"];
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "discover", when: { tick: 2 }, steps: [{ waitFor: "2" }], report: discovers(2, finding("b")).report },
      { job: "discover", when: { tick: 4 }, steps: [{ waitFor: "4" }] },
      discovers(1, finding("a")),
      discovers(3, finding("c")),
      steers({ next: "continue" }),
      ...keys.map((key) => builds(key, { write: manyFiles(key) })),
    ],
  });
  await world.repo();
  const { id } = await launchQuest(world);
  const clone = cloneOf(world);
  const workFolder = join(world.env.CANDYLAND_HOME, "work");

  async function holdingsAt(tick) {
    await world.waitForAgent({ waitingFor: tick });
    await expect.poll(async () => (await clone.refs()).filter((ref) => ref.includes("candyland"))).toEqual([]);
    expect(Number.parseInt(await clone.git("count-objects"), 10)).toBeLessThanOrEqual(MOST_LOOSE_OBJECTS);
    return { refs: await clone.refs(), work: readdirSync(workFolder), slots: readdirSync(join(workFolder, id)).length };
  }
  const early = await holdingsAt("2");
  world.release("2");
  expect(await holdingsAt("4")).toEqual(early);

  const { runs } = await world.sidecar.record(id);
  await clone.git("gc", "--quiet", "--prune=now");
  for (const [n, run] of runs.entries()) {
    const trace = await world.sidecar.get(`/api/work/${run.id}/trace`);
    expect(trace).toContain(`${keys[n]}.txt`);
    expect(trace).not.toContain('"type":"gap"');
    expect(await clone.git("log", "--first-parent", `refs/archive/${id}`)).toContain(`refs/candyland/${run.id}/final/`);
  }
  expect(runs).toHaveLength(3);
  await world.sidecar.control(id, "stop");
});

test("a quest's run that delivered nothing keeps its own refs", async () => {
  const world = await createWorld({
    scenario: [discovers(1, finding("a")), steers(), builds("a"), { job: "review", steps: [{ fault: "crash" }] }],
  });
  await world.repo();
  const { runs } = await quest(world);
  await world.sidecar.post("/api/gc");

  expect(runs[0].status).toBe("failed");
  expect(await cloneOf(world).refs()).toContainEqual(expect.stringContaining(`refs/candyland/${runs[0].id}/`));
});
