import { spawn } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { isAlive, scratch, sleeper } from "./fixtures/scratch.ts";
import { run, start, superviseProcesses } from "./index.ts";
import { systemTable } from "./tree/system-table.ts";
import { newTag } from "./tree/tag.ts";

function ledgerWith(entry, env = {}) {
  const folder = scratch().file("ledger");
  const tag = env.PROCESS_TREE_TAGS ?? newTag();
  const child = spawn("/bin/sleep", ["120"], { env, detached: true });
  onTestFinished(() => void child.kill("SIGKILL"));
  mkdirSync(folder);
  writeFileSync(`${folder}/${tag}.tree`, entry(systemTable.identifyNewborn(child.pid), systemTable.epoch()));
  return { folder, pid: child.pid };
}

test("a child is noted while it lives", async () => {
  const { launch, file } = scratch();
  await superviseProcesses(file("ledger"));
  const child = start("sleep", ["120"], launch);
  expect(readdirSync(file("ledger"))).toHaveLength(1);
  child.end();
  await child.exited;
  await expect(run("true", ["\0"], launch)).rejects.toThrow();
  expect(readdirSync(file("ledger"))).toEqual([]);
});

test("trees are left alone while their owner lives, and ended once it has been killed", async () => {
  const { owner, pidOf, file } = scratch();
  const agent = `setsid ${sleeper("stubborn", 'trap "" TERM')} & exec sleep 120`;
  const check = `env -i setsid ${sleeper("bare")} & exit 0`;
  const sidecar = owner(`
    await api.superviseProcesses("ledger");
    api.start("sh", ["-c", ${JSON.stringify(agent)}], launch);
    api.runShell(${JSON.stringify(`(${check}); exec ${sleeper("check")}`)}, launch);
    api.run("sh", ["-c", ${JSON.stringify(`exec ${sleeper("tool")}`)}], launch);`);
  const pids = await Promise.all(["stubborn", "bare", "check", "tool"].map(pidOf));

  expect(await superviseProcesses(file("ledger"))).toBe(0);
  expect(pids.filter(isAlive)).toEqual(pids);

  await sidecar.crash();
  expect(await superviseProcesses(file("ledger"))).toBeGreaterThanOrEqual(pids.length);
  expect(pids.filter(isAlive)).toEqual([]);
  expect(readdirSync(file("ledger"))).toEqual([]);
});

test("a leader is known by its pid and start time", async () => {
  const { folder, pid } = ledgerWith(({ pid, startedAt }, epoch) => `leader ${pid} ${startedAt} ${epoch}\n`);
  expect(await superviseProcesses(folder)).toBe(1);
  expect(isAlive(pid)).toBe(false);
});

test("a child whose pid was never noted is known by its tag", async () => {
  const { folder, pid } = ledgerWith(() => "", { PROCESS_TREE_TAGS: newTag() });
  expect(await superviseProcesses(folder)).toBe(1);
  expect(isAlive(pid)).toBe(false);
});

test.each([
  ["has a reused pid", ({ pid, startedAt }, epoch) => `leader ${pid} ${startedAt - 10} ${epoch}\n`],
  ["matches an entry from before a reboot", ({ pid, startedAt }) => `leader ${pid} ${startedAt} another-boot\n`],
  ["matches a torn entry", ({ pid }) => `leader ${pid} `],
])("a bystander that %s survives", async (_, entry) => {
  const { folder, pid } = ledgerWith(entry);
  expect(await superviseProcesses(folder)).toBe(0);
  expect(isAlive(pid)).toBe(true);
  expect(readdirSync(folder)).toEqual([]);
});

test("other files are kept, and a ledger that cannot be written stops nothing", async () => {
  const { launch, file } = scratch();
  writeFileSync(file("notes.txt"), "");
  await superviseProcesses(launch.cwd);
  expect(readdirSync(launch.cwd)).toEqual(["notes.txt"]);

  await superviseProcesses(file("ledger"));
  rmSync(file("ledger"), { recursive: true });
  expect(await run("true", [], launch)).toMatchObject({ code: 0 });
});
