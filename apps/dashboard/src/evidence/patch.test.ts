import { expect, test } from "vitest";
import { filesOf } from "./patch.ts";

test("lines are numbered by their side, and content that looks like a header stays content", () => {
  const patch = [
    "diff --git a/my notes.md b/my notes.md",
    "--- a/my notes.md",
    "+++ b/my notes.md",
    "@@ -4,2 +7,2 @@",
    " kept",
    "--- a rule",
    "+diff --git a/x b/x",
    "\\ No newline at end of file",
    "diff --git a/logo.png b/logo.png",
    "GIT binary patch",
  ].join("\n");

  expect(filesOf(patch)).toEqual([
    {
      path: "my notes.md",
      lines: [
        { kind: "hunk", text: "@@ -4,2 +7,2 @@" },
        { kind: "context", number: 7, text: "kept" },
        { kind: "removed", number: 5, text: "-- a rule" },
        { kind: "added", number: 8, text: "diff --git a/x b/x" },
      ],
    },
    { path: "logo.png", lines: [] },
  ]);
});
