import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeFiles } from "@candyland/contracts";
import { startDetached } from "@candyland/process";
import { expect, test } from "vitest";
import { signalProcess } from "../../support/processes.ts";
import { programs } from "../../support/programs.ts";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { createWorld } from "../../support/world.ts";

test("setup --temporal says that npm is still working", async () => {
  const world = await createWorld();
  const bin = join(world.folder, "slow-npm");
  mkdirSync(bin);
  writeFileSync(join(bin, "npm"), "#!/bin/sh\nsleep 7\n", { mode: 0o755 });

  const { stdout } = await world.detritus(["setup", "--temporal"], { env: { PATH: `${bin}:${world.env.PATH}` } });

  expect(stdout).toMatch(/npm is still working \(.+\)\.\nThe Temporal adapter is installed/);
});

test("`detritus worker` passes on its flags, a signal and the exit code, and starts no sidecar", async () => {
  const temporal = await startTemporal();
  const machine = await createWorld({ env: temporal.env });

  expect(await machine.detritus(["worker", "--slots", "0"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--slots"),
  });
  expect(await machine.detritus(["worker"], { env: { CANDYLAND_TEMPORAL: "" } })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("CANDYLAND_TEMPORAL is not set"),
  });
  const logFile = join(machine.folder, "worker.out");
  const args = [programs.detritus, "worker", "--name", "-a", "--slots", "3", "--listen", "127.0.0.1"];
  const { pid, exited } = startDetached(process.execPath, args, { cwd: machine.folder, env: machine.env, logFile });
  try {
    await until("the worker", () => readFileSync(logFile, "utf8").includes("-a is taking runs, up to 3 at once"));
  } finally {
    signalProcess(pid, "SIGTERM");
  }

  expect((await exited).code).toBe(0);
  expect(existsSync(join(machine.env.CANDYLAND_HOME, homeFiles.endpoint))).toBe(false);
});
