import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

const scenario = [{ job: "build", steps: [{ waitFor: "go" }, { write: { "hello.txt": "hi\n" } }] }];

/** Like the real programs, it runs the command that follows its options. */
const HOLDS = 'while case "$1" in -*) true;; *) false;; esac; do shift; done; exec "$@"';
const REFUSES = "echo 'Failed to connect to bus' >&2; exit 1";

/** A world whose `systemd-inhibit` and `caffeinate` are stand-ins. `calls` gives the pid and arguments of each. */
async function worldWith(script: string) {
  const world = await createWorld({ scenario, env: { CANDYLAND_KEEP_AWAKE: "on" } });
  const bin = join(world.folder, "bin");
  const log = join(world.folder, "calls");
  for (const name of ["systemd-inhibit", "caffeinate"]) {
    writeFiles(bin, { [name]: `#!/bin/sh\necho "$$ $*" >> '${log}'\n${script}\n` });
  }
  world.env.PATH = [bin, world.env.PATH].join(delimiter);
  await world.repo();
  const calls = () => (existsSync(log) ? readFileSync(log, "utf8").split("\n").filter(Boolean) : []);
  const isHeld = () => world.processes().some(({ pid }) => calls().some((call) => call.startsWith(`${pid} `)));
  return { world, calls, isHeld };
}

test("the machine is kept awake while an agent works, and neither before nor after", async () => {
  const { world, calls, isHeld } = await worldWith(HOLDS);
  const { id } = await world.launch({ noPlan: true, autonomyLevel: "L2", startAt: "8h" });
  await world.sidecar.record(id);
  expect(calls()).toEqual([]);

  await world.sidecar.control(id, "resume");
  await until("the machine to be kept awake", isHeld);
  world.release("go");
  await world.sidecar.waitForStatus(id, "needs-approval");

  await until("the machine to be let sleep", () => !isHeld());
  expect(calls()).toEqual([expect.stringMatching(/ (--what=idle|-i) /)]);
});

test("a sidecar that is killed no longer keeps the machine awake", async () => {
  const { world, isHeld } = await worldWith(`trap '' TERM; ${HOLDS}`);
  await world.launch({ noPlan: true });
  await until("the machine to be kept awake", isHeld);

  await world.sidecar.kill();

  await until("the machine to be let sleep", () => !isHeld());
});

test("a system that refuses is asked once, and nobody is told", async () => {
  const { world, calls } = await worldWith(REFUSES);
  world.release("go");

  const run = await world.run({ noPlan: true });

  expect(run.status).toBe("done");
  expect(calls()).toHaveLength(1);
  expect(JSON.stringify(run) + world.sidecar.log).not.toContain("bus");
});
