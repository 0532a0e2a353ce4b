import { getEventListeners } from "node:events";
import { writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { awaitFile, isAlive, scratch, sleeper, until } from "./fixtures/scratch.ts";
import { MissingProgramError, run } from "./index.ts";
import { systemTable } from "./tree/process-table.ts";

test("a failing tool gives its exit code and both streams", async () => {
  const result = await run("sh", ["-c", "echo out; echo err >&2; exit 3"], scratch().launch);
  expect(result).toEqual({
    code: 3,
    signal: null,
    timedOut: false,
    stdout: "out\n",
    stderr: "err\n",
    truncated: false,
  });
});

test("arguments reach the tool as text", async () => {
  const words = ["$HOME", "a b", "; exit 1", "*", "", "-n"];
  const { stdout } = await run("printf", ["%s|", ...words], scratch().launch);
  expect(stdout).toBe(`${words.join("|")}|`);
});

test("the environment is the given one and the tree's tag, never a tag that was sent with it", async () => {
  const { launch } = scratch();
  const { stdout } = await run("env", [], { ...launch, env: { ...launch.env, PROCESS_TREE_TAGS: "sender" } });
  expect(stdout.match(/^\w+/gm).sort()).toEqual(["HOME", "PATH", "PROCESS_TREE_TAGS"]);
  expect(stdout).not.toContain("sender");
});

test("large input arrives whole, may go unread, and is empty by default", async () => {
  const { launch } = scratch();
  const input = "żółć🍬".repeat(300_000);
  expect((await run("cat", [], { ...launch, input })).stdout === input).toBe(true);
  expect(await run("true", [], { ...launch, input })).toMatchObject({ code: 0 });
  expect(await run("cat", [], launch)).toMatchObject({ code: 0, stdout: "" });
});

test("output past the limit is dropped at a character's edge while the tool runs to its end", async () => {
  const result = await run("sh", ["-c", "printf éééé; head -c 5000000 /dev/zero"], {
    ...scratch().launch,
    maxBytes: 5,
  });
  expect(result).toMatchObject({ code: 0, stdout: "éé", truncated: true });
});

test("the tool leads its own session, so it has no terminal to prompt on", async () => {
  const { stdout } = await run("sh", ["-c", "ps -o pid=,sid=,tty= -p $$"], scratch().launch);
  expect(stdout).toMatch(/^\s*(\d+)\s+\1\s+\?/);
});

test("a daemon that holds the pipes costs no output, and lives on even when it writes to them", async () => {
  const { launch, file, pidOf } = scratch();
  const daemon = sleeper("daemon", `${awaitFile("go")}; echo late; echo late >&2`);
  const { stdout } = await run("sh", ["-c", `${daemon} & head -c 3000000 /dev/zero`], launch);
  writeFileSync(file("go"), "go");
  expect(isAlive(await pidOf("daemon"))).toBe(true);
  expect(stdout.length).toBe(3_000_000);
});

test("no output is lost when many tools finish at once", async () => {
  const { launch } = scratch();
  const results = await Promise.all(
    Array.from({ length: 50 }, () => run("head", ["-c", "200000", "/dev/zero"], launch)),
  );
  expect(new Set(results.map(({ stdout }) => stdout.length))).toEqual(new Set([200_000]));
});

test("a normal exit reads no process table and leaves no listener on the signal", async () => {
  const read = vi.spyOn(systemTable, "read");
  onTestFinished(() => read.mockRestore());
  const { signal } = new AbortController();
  await run("true", [], { ...scratch().launch, signal });
  expect(read).not.toHaveBeenCalled();
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("a time-out is a result that keeps the output so far", async () => {
  const result = await run("sh", ["-c", "echo begun; exec sleep 120"], { ...scratch().launch, timeoutMs: 1000 });
  expect(result).toMatchObject({ timedOut: true, code: null, signal: "SIGTERM", stdout: "begun\n" });
});

test("an abort ends the tree and then rejects with its reason", async () => {
  const { launch, pidOf } = scratch();
  const abort = new AbortController();
  const running = run("sh", ["-c", `(setsid ${sleeper("escaped")} &); sleep 120`], { ...launch, signal: abort.signal });
  const escaped = await pidOf("escaped");
  abort.abort("stopped");
  await expect(running).rejects.toBe("stopped");
  expect(isAlive(escaped)).toBe(false);
});

test("nothing starts after an abort", async () => {
  const { launch, read } = scratch();
  await expect(run("sh", ["-c", "echo > ran"], { ...launch, signal: AbortSignal.abort("late") })).rejects.toBe("late");
  expect(read("ran")).toBe("");
});

test("a relative program is found from the launch's folder", async () => {
  const { launch, file } = scratch();
  writeFileSync(file("tool"), "#!/bin/sh\necho here", { mode: 0o755 });
  expect((await run("./tool", [], launch)).stdout).toBe("here\n");
});

test("a program that is absent, not executable or without its interpreter is missing", async () => {
  const { launch, file } = scratch();
  writeFileSync(file("plain"), "");
  writeFileSync(file("orphan"), "#!/no/such/interpreter\n", { mode: 0o755 });
  for (const program of ["sh", "plain", "orphan"]) {
    const error = await run(program, [], { ...launch, env: { PATH: launch.cwd } }).catch((error) => error);
    expect(error).toBeInstanceOf(MissingProgramError);
    expect(error.message).toContain(program);
  }
});

test("a missing folder or an impossible argument is not blamed on the program", async () => {
  const { launch, file } = scratch();
  await expect(run("true", [], { ...launch, cwd: file("gone") })).rejects.toThrow(/the folder .*gone does not exist/);
  await expect(run("true", ["x".repeat(3_000_000)], launch)).rejects.toThrow(/Cannot start true: .*E2BIG/);
});

test("time spent stopped, as in a laptop's sleep, is not a time-out", async () => {
  const { owner, read, file } = scratch();
  const tool = `echo > begun; ${awaitFile("go")}`;
  const { child, exited } = owner(`
    const { timedOut } = await api.run("sh", ["-c", ${JSON.stringify(tool)}], { ...launch, timeoutMs: 2500 });
    process.exitCode = timedOut ? 1 : 0;`);
  await until(() => read("begun"));
  child.kill("SIGSTOP");
  const stoppedAt = performance.now();
  await until(() => performance.now() - stoppedAt > 3000);
  child.kill("SIGCONT");
  await until(() => performance.now() - stoppedAt > 3200);
  writeFileSync(file("go"), "go");
  expect(await exited).toEqual([0, null]);
});
