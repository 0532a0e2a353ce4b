import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startDetached } from "@candyland/process";
import { expect, onTestFinished, test } from "vitest";
import { signalProcess } from "../../support/processes.ts";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

/** Ignores SIGTERM, and then writes its pid to the file that it is given. */
const STUBBORN = `process.on("SIGTERM", () => {});
setInterval(() => {}, 1000);
require("node:fs").writeFileSync(process.argv[2], String(process.pid));`;

/** An agent with no sandbox has left a stubborn process in a session of its own. The user runs the same program. */
async function setUp() {
  const world = await createWorld({ env: { CANDYLAND_SANDBOX: "off" } });
  await world.repo();
  const program = join(world.folder, "stubborn.cjs");
  writeFileSync(program, STUBBORN);
  const pidIn = (name) => {
    const file = join(world.folder, name);
    return until(name, () => existsSync(file) && Number(readFileSync(file, "utf8")));
  };

  const launch = { cwd: world.folder, env: world.env, logFile: join(world.folder, "bystander.log") };
  const { pid } = startDetached(process.execPath, [program, "bystander"], launch);
  onTestFinished(() => signalProcess(pid, "SIGKILL"));
  const leaveBehind = { bash: `node "${program}" "${world.folder}/grandchild" &`, times: 1 };
  world.setScenario([{ job: "build", steps: [leaveBehind, { waitFor: "ever" }] }]);
  const { id } = await world.launch({ noPlan: true });
  const agent = (await world.waitForAgent({ waitingFor: "ever" })).pid;

  const pids = { agent, grandchild: await pidIn("grandchild"), bystander: await pidIn("bystander") };
  const living = () => Object.keys(pids).filter((name) => world.processes().some(({ pid }) => pid === pids[name]));
  expect(living()).toEqual(["agent", "grandchild", "bystander"]);
  return { world, id, living };
}

test("stop ends a grandchild that ignores SIGTERM, and spares a bystander", async () => {
  const { world, id, living } = await setUp();
  await world.sidecar.control(id, "stop");
  await until("the grandchild to end", () => !living().includes("grandchild"), 30_000);

  expect(living()).toEqual(["bystander"]);
});

test("a restart after a kill ends a grandchild that ignores SIGTERM, and spares a bystander", async () => {
  const { world, living } = await setUp();
  await world.sidecar.kill();
  expect(living()).toContain("grandchild");
  await world.sidecar.start();

  expect(living()).toEqual(["bystander"]);
});
