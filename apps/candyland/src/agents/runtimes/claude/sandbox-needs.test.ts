import { expect, test } from "vitest";
import { projectName } from "./sandbox-needs.ts";

test("a worktree's conversations are in the folder that claude 2.1.358 made for it", () => {
  expect(projectName("/tmp/e/w1")).toBe("-tmp-e-w1");
  expect(projectName(`/tmp/e/${"a".repeat(210)}/é_x`)).toBe(`-tmp-e-${"a".repeat(193)}-mk4qpo`);
});
