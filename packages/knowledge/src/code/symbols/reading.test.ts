import { mkdtempSync, realpathSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { Reader } from "./reading.ts";

it("sees an edit that keeps a file's size and modification time", async () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "reading-")));
  vi.setSystemTime(Date.now() + 60_000);
  onTestFinished(() => {
    vi.useRealTimers();
    rmSync(folder, { recursive: true });
  });
  const file = join(folder, "a.ts");
  const write = (text) => {
    writeFileSync(file, text);
    utimesSync(file, 1, 1);
    return statSync(file).ctimeMs;
  };
  const reader = new Reader(join(folder, "cache"), async (sources) => sources.map(({ text }) => ({ uses: [text] })));
  const read = async () => (await reader.read([file], folder)).files;

  const changedAt = write("one");
  expect([await read(), await read()]).toEqual(Array(2).fill([{ path: "a.ts", uses: ["one"] }]));
  await vi.waitUntil(() => write("two") > changedAt);
  expect(await read()).toEqual([{ path: "a.ts", uses: ["two"] }]);
});
