import { spawnSync } from "node:child_process";
import { branchNameFault } from "@candyland/contracts";
import { expect, test } from "vitest";
import { fillBranchPattern } from "./branch-name.ts";

test.for([
  ["x/{slug}", "Allow five login attempts a minute and s…", undefined, "x/allow-five-login-attempts"],
  ["x/{slug}", "fix(api): Don't crash on the café page", undefined, "x/dont-crash-on-cafe-page"],
  ["x/{slug}", "日本語", undefined, "x/abcde"],
  ["x/{issue}-{slug}", "Greet", 7, "x/7-greet"],
  ["x/{issue}-{slug}", "Greet", undefined, "x/greet"],
  ["{issue}/{slug}", "Greet", undefined, "greet"],
  ["x/{slug}-{issue}", "Greet", undefined, "x/greet"],
  ["issue-{issue}", "Greet", undefined, "issue-abcde"],
  ["x/{id}", "Greet", undefined, "x/r-abcdefghjk"],
])("%s for %s and issue %s is %s", ([pattern, title, issue, name]) => {
  expect(fillBranchPattern(pattern, { id: "r-abcdefghjk", title }, issue)).toBe(name);
});

test.for([
  "a/b",
  "é/日本",
  "a.b",
  "a$b;c",
  "a b",
  "a..b",
  "-a",
  "a/",
  "/a",
  "a//b",
  "a.",
  "a/.b",
  "a.lock/b",
  "a~1",
  "a@{b",
  "HEAD",
])("git agrees about the name %s", (name) => {
  const isValid = spawnSync("git", ["check-ref-format", "--branch", name]).status === 0;
  expect(branchNameFault(name) === undefined).toBe(isValid);
});
