import { expect, test } from "vitest";
import { placeOf } from "./places.ts";

const diff = "@@ -1,3 +1,3 @@\n one\n-two\n+2\n three\n";
const current = { commit: "new", diffs: [{ new_path: "a.txt", diff }] };

test.for([
  [{ new_line: 2 }, "a.txt:2", "@@ -1,3 +1,3 @@\n one\n-two\n+2"],
  [{ old_line: 2 }, "a.txt (removed line 2)", "@@ -1,3 +1,3 @@\n one\n-two"],
  [{ old_line: 1, new_line: 1 }, "a.txt:1", "@@ -1,3 +1,3 @@\n one"],
  [{ new_line: 2, head_sha: "old" }, "a.txt (line 2 of an earlier commit)", ""],
  [{}, "a.txt", ""],
])("a discussion at %j lies at %s", ([position, place, hunk]) => {
  expect(placeOf({ new_path: "a.txt", head_sha: "new", ...position }, current)).toEqual({ place, hunk });
});
