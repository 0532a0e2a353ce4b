import { expect, test } from "vitest";
import { ownershipOf } from "./code-owners.ts";

const ownersOf = (codeowners, file) => ownershipOf(codeowners, [file])[0]?.owners.join(" ");

test.each([
  ["* @all", ".github/ci.yml", "@all"],
  ["/ @all", "src/a.js", "@all"],
  ["* @all\n*.js @js # scripts", "src/a.js", "@js"],
  ["/docs/ @docs", "docs/a/b.md", "@docs"],
  ["/docs/ @docs", "src/docs/b.md", undefined],
  ["apps/ @apps", "src/apps/a.js", "@apps"],
  ["docs/* a@example.com", "docs/b.md", "a@example.com"],
  ["docs/* @docs", "docs/a/b.md", undefined],
  ["**/logs @ops", "a/logs/b/c.log", "@ops"],
  ["/apps/ @apps\n/apps/own", "apps/own/a.js", undefined],
  ["my\\ café/ @a @org/b", "my café/a.js", "@a @org/b"],
  ["\uFEFF# Owners\r\n\r\n*.js @js # scripts\r\n", "a.js", "@js"],
  ["[Code] @devs\n*.js\n^[Security][2] @sec\n/auth/", "auth/a.js", "@devs @sec"],
  ["[Code] @devs\n*\n!*.lock", "a.lock", undefined],
])("in %j, %s belongs to %s", (codeowners, file, owners) => {
  expect(ownersOf(codeowners, file)).toBe(owners);
});

test("files with the same owners are listed together", () => {
  expect(ownershipOf("*.js @js\n*.md @docs", ["a.js", "b.md", "c.js", "d.txt"])).toEqual([
    { owners: ["@js"], files: ["a.js", "c.js"] },
    { owners: ["@docs"], files: ["b.md"] },
  ]);
});
