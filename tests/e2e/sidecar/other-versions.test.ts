import { expect, test } from "vitest";
import { VERSION } from "../../release/sources.ts";
import { copyAsVersion } from "../../support/other-version.ts";
import { createWorld } from "../../support/world.ts";

/** Starts the sidecar from a copy of the programs that has another version number. */
async function startVersion(world, version: string) {
  const { json } = await world.exec(process.execPath, [copyAsVersion(world, version).detritus, "up", "--json"]);
  expect(json.version).toBe(version);
  return json;
}

const up = async (world) => (await world.detritus(["up", "--json"])).json;

test("an older sidecar serves while it has work, and is replaced once it is idle", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ waitFor: "go" }, { write: { a: "a" } }] }] });
  await world.repo();
  const older = await startVersion(world, "0.0.1");
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });

  expect(await up(world)).toEqual(older);

  world.release("go");
  await world.sidecar.waitForStatus(id, "done");

  expect((await world.detritus(["status", id, "--json"])).json).toMatchObject({ id, status: "done" });
  expect(world.sidecar.endpoint.version).toBe(VERSION);
});

test("commands that meet an older sidecar at once all end up with the same new one", async () => {
  const world = await createWorld();
  await startVersion(world, "0.0.1");
  const answers = await Promise.all([up(world), up(world), up(world)]);

  const { url, pid } = world.sidecar.endpoint;
  expect(answers).toEqual(Array(3).fill({ url, pid, version: VERSION }));
});

test("a newer sidecar is left alone", async () => {
  const world = await createWorld();
  const newer = await startVersion(world, "99.0.0");

  expect(await up(world)).toEqual(newer);
});
