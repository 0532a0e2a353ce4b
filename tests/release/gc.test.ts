import { join } from "node:path";
import { git } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../support/world.ts";
import { restore } from "./release-archive.ts";

test("in the home of 0.1.0, gc drops only what has ended, and the rest is then delivered", async () => {
  const writesItsFile = { job: "build", steps: [{ write: { "{{task.id}}.txt": "{{task.id}}\n" } }] };
  const world = await createWorld({ scenario: [writesItsFile, { job: "review", steps: [{ waitFor: "go" }] }] });
  await restore(world, join(import.meta.dirname, "releases", "0.1.0.tar.gz"));
  await world.sidecar.start();
  const { items } = await world.sidecar.get("/api/runs");
  const idOf = (prompt) => items.find((run) => run.prompt === prompt).id;

  expect((await world.detritus(["gc", "--json"])).json.droppable.transcripts).toBeGreaterThan(0);
  expect((await world.detritus(["diff", idOf("Ended")])).stdout).toContain("a.txt");
  const { json } = await world.detritus(["gc", "--transcripts", "0s", "--saved-refs", "0s", "--json"]);
  const onlyEnded = { work: [idOf("Ended")] };
  expect(json.dropped).toMatchObject({ transcripts: onlyEnded, savedRefs: onlyEnded });

  world.release("go");
  await world.sidecar.control(idOf("Paused"), "resume");
  await world.sidecar.control(idOf("Awaiting approval"), "approve");
  const checkout = join(world.folder, "repos", "app");
  for (const { id } of items) {
    const { branches } = await world.sidecar.waitForStatus(id, "done");
    expect(await git(checkout, world.env, "show", `${branches[0].name}:b.txt`)).toBe("b");
  }

  expect((await world.detritus(["gc", "--json"])).json.kept).toEqual([]);
  for (const { id } of items.filter(({ prompt }) => prompt !== "Ended"))
    expect((await world.detritus(["diff", id])).stdout).toContain("b.txt");
});
