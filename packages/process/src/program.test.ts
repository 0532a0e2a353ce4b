import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./fixtures/scratch.ts";
import { findProgram } from "./index.ts";

test("the first executable file on the PATH wins over a folder or a plain file of that name", () => {
  const { file } = scratch();
  for (const folder of ["a/tool", "b", "c", "d"]) mkdirSync(file(folder), { recursive: true });
  writeFileSync(file("b/tool"), "");
  for (const tool of ["c/tool", "d/tool"]) writeFileSync(file(tool), "", { mode: 0o755 });
  expect(findProgram("tool", { PATH: ["a", "b", "c", "d"].map(file).join(":") })).toBe(file("c/tool"));
  expect(findProgram(file("d/tool"), {})).toBe(file("d/tool"));
});

test("neither this process's PATH nor a relative entry is searched", () => {
  expect(findProgram("sh", {})).toBeUndefined();
  expect(findProgram("sh", { PATH: path.relative(".", "/bin") })).toBeUndefined();
});
