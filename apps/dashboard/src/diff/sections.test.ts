import { expect, test } from "vitest";
import { linesOf } from "./sections.ts";

const textsOf = (hunks) =>
  linesOf({ hunks }).sections.flatMap(({ hunk }) => hunk.changes.map(({ content }) => content));

test("a long hunk is split, and its lines keep their numbers", () => {
  const { sections } = linesOf({ hunks: `@@ -0,0 +1,250 @@\n${"+line\n".repeat(250)}` });

  expect(sections.map(({ heading, hunk }) => [heading, hunk.changes[0].lineNumber, hunk.changes.length])).toEqual([
    ["@@ -0,0 +1,250 @@", 1, 100],
    [undefined, 101, 100],
    [undefined, 201, 50],
  ]);
});

test("a file with CRLF reads like any other, and a change of line endings shows", () => {
  expect(textsOf("@@ -1,2 +1,2 @@\n kept\r\n-old\r\n+new\r")).toEqual(["kept", "old", "new"]);
  expect(textsOf("@@ -1 +1 @@\n-same\n+same\r\n")).toEqual(["same", "same␍"]);
});

test("characters that reorder text are named", () => {
  expect(textsOf("@@ -0,0 +1 @@\n+a\u202eb")).toEqual(["a<U+202E>b"]);
});

test("a lost line break at the end is stated", () => {
  const { ending } = linesOf({ hunks: "@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file" });

  expect(ending).toBe("The file ends with no line break.");
});

test("hunks that were cut anywhere show the lines that they have", () => {
  const hunks = "@@ -1 +1 @@\n-a\n+b\n@@ -9 +9 @@\n-c\n+d\n";

  for (let end = 0; end <= hunks.length; end++) expect("abcd").toContain(textsOf(hunks.slice(0, end)).join(""));
  expect(textsOf(hunks.slice(0, hunks.indexOf("-9")))).toEqual(["a", "b"]);
});
