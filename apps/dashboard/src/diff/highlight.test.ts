import { expect, test } from "vitest";
import { tokensOf } from "./highlight.ts";
import { linesOf } from "./sections.ts";

function tokensOfNewLine(path, before, after) {
  const [{ hunk }] = linesOf({ hunks: `@@ -1 +1 @@\n-${before}\n+${after}` }).sections;
  return tokensOf(hunk, path)?.new[0];
}

test.each([
  ["src/a.MJS", "const"],
  ["main.rs", "fn"],
  ["deploy/Dockerfile", "FROM node"],
])("the language of %s follows from its name", (path, code) => {
  expect(JSON.stringify(tokensOfNewLine(path, "", code))).toContain("keyword");
});

test("what changed within a line is marked, but never half of an emoji", () => {
  expect(tokensOfNewLine("notes", "say a", "say b")).toMatchObject([{ value: "say " }, { type: "edit" }]);
  expect(tokensOfNewLine("notes", "say 😀", "say 😁")).toMatchObject([{ value: "say 😁" }]);
});

test("minified code stays plain", () => {
  expect(tokensOfNewLine("app.js", "", "a();".repeat(1000))).toBeUndefined();
});
