import { expect, test } from "vitest";
import { platformShell } from "./shell.ts";

test("Windows gives the line, quotes and all, to the launch's own command processor", () => {
  const shell = platformShell({ ComSpec: "D:\\cmd.exe" }, "win32");
  expect([shell.program, ...shell.args('"a b" && c')]).toEqual(["D:\\cmd.exe", "/d", "/s", "/c", '""a b" && c"']);
  expect(platformShell({ SystemRoot: "E:\\Win" }, "win32").program).toBe("E:\\Win\\System32\\cmd.exe");
});

test("Windows tells a missing program by its code or its message", () => {
  const { foundNoProgram } = platformShell({}, "win32");
  expect(foundNoProgram(9009, "")).toBe(true);
  expect(foundNoProgram(1, "'x' is not recognized as an internal or external command,")).toBe(true);
  expect(foundNoProgram(1, "1 test failed")).toBe(false);
});
