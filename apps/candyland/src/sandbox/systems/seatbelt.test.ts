import { expect, test } from "vitest";
import { isSandboxed, sandboxNotice } from "../availability.ts";
import { seatbelt } from "./seatbelt.ts";

test("a profile holds no path, and puts the rule for a folder before those for what is in it", () => {
  const rules = [
    { path: '/Users/a/.candyland/w") (allow default', access: "write" },
    { path: "/Users/a/.candyland", access: "hidden" },
  ];
  const { args } = seatbelt.wrap("sandbox-exec", { rules, overlays: [], tempFolder: "/none" }, {}).sandbox;

  const profile = args.at(-1);
  const [inner, outer] = rules.map(({ path }) => args.find((arg) => arg.endsWith(`=${path}`)).split("=")[0]);
  expect(profile).not.toContain("/Users");
  expect(profile).toMatch(
    new RegExp(
      `deny file-read-data \\(subpath \\(param "${outer}".*allow file-write\\* \\(subpath \\(param "${inner}"`,
      "s",
    ),
  );
});

test("on Windows there is no sandbox, and a launch says so", () => {
  expect(isSandboxed({ sandbox: "on" }, "win32")).toBe(false);
  expect([sandboxNotice("win32"), sandboxNotice("linux")]).toEqual([expect.stringContaining("no sandbox"), undefined]);
});
