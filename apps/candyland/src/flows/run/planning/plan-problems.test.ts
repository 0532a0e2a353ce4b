import { expect, test } from "vitest";
import { taskPlanProblems } from "./plan-problems.ts";

const problemsOf = (...files) =>
  taskPlanProblems(
    files.map((file, n) => ({ id: `t${n}`, files: [file], deps: [], kind: "code" })),
    ["app"],
    [],
  );

test("a glob that could take minutes to match is sent back before it is matched", () => {
  expect(problemsOf(`${"*a".repeat(20)}b`, "a".repeat(60))).toEqual([expect.stringContaining("few wildcards")]);
  expect(problemsOf("packages/*/src/**/*.test.*", "docs")).toEqual([]);
});
