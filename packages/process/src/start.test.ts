import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { awaitFile, isAlive, scratch, sleeper, until } from "./fixtures/scratch.ts";
import { MissingProgramError, start } from "./index.ts";

test("output arrives while the child runs, and end() ends it", async () => {
  const child = start("sh", ["-c", "cat; exec sleep 120"], { ...scratch().launch, input: "hello" });
  expect(String(await once(child.stdout, "data"))).toBe("hello");
  child.end();
  expect(await child.exited).toEqual({ code: null, signal: "SIGTERM", timedOut: false, stderr: "" });
  expect(child.stdout.readableEnded).toBe(true);
});

test("a grandchild that holds stdout is ended with the child", async () => {
  const { launch, pidOf } = scratch();
  const child = start("sh", ["-c", `setsid ${sleeper("holder")} & ${awaitFile("holder")}; echo report`], launch);
  expect(await text(child.stdout)).toBe("report\n");
  expect(await child.exited).toMatchObject({ code: 0 });
  expect(isAlive(await pidOf("holder"))).toBe(false);
});

test("a reader that comes after the exit gets everything", async () => {
  const child = start("head", ["-c", "100000", "/dev/zero"], scratch().launch);
  await child.exited;
  expect((await text(child.stdout)).length).toBe(100_000);
});

test("an absent reader holds the child back instead of filling memory", async () => {
  const child = start("yes", [], { ...scratch().launch, timeoutMs: 500 });
  expect(await child.exited).toMatchObject({ timedOut: true });
  expect((await text(child.stdout)).length).toBeLessThan(5_000_000);
});

test("a reader that leaves early does not block the child", async () => {
  const child = start("head", ["-c", "20000000", "/dev/zero"], scratch().launch);
  for await (const _chunk of child.stdout) break;
  expect(await child.exited).toMatchObject({ code: 0 });
});

test("only the end of stderr is kept", async () => {
  const { stderr } = await start("sh", ["-c", "seq 200000 >&2"], scratch().launch).exited;
  expect(stderr.length).toBe(64 * 1024);
  expect(stderr.endsWith("\n200000\n")).toBe(true);
});

test("an abort resolves, before the start or after it", async () => {
  const { launch } = scratch();
  const abort = new AbortController();
  const running = start("sleep", ["120"], { ...launch, signal: abort.signal });
  abort.abort();
  const unstarted = start("sleep", ["120"], { ...launch, signal: abort.signal });
  expect(await running.exited).toMatchObject({ signal: "SIGTERM", timedOut: false });
  expect(await unstarted.exited).toMatchObject({ code: null, timedOut: false });
});

test.each(["no-such-agent", "./orphan"])("%s is a missing program, and stdout still ends", async (program) => {
  const { launch, file } = scratch();
  writeFileSync(file("orphan"), "#!/no/such/interpreter\n", { mode: 0o755 });
  const child = start(program, [], launch);
  expect(await text(child.stdout)).toBe("");
  await expect(child.exited).rejects.toBeInstanceOf(MissingProgramError);
});

test("the child ends when its owner is killed", async () => {
  const { owner, pidOf } = scratch();
  const sidecar = owner(`api.start("sh", ["-c", "echo $$ > agent; exec sleep 120"], launch);`);
  const agent = await pidOf("agent");
  await sidecar.crash();
  await until(() => !isAlive(agent));
});
