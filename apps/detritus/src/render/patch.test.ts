import { expect, test } from "vitest";
import { patchLines } from "./patch.ts";

test("a patch opens with what happened to each file", () => {
  const patch = `diff --git a/old name b/new name
similarity index 100%
rename from old name
rename to new name
diff --git a/run.sh b/run.sh
old mode 100644
new mode 100755
index 1111111..2222222
--- a/run.sh
+++ b/run.sh
@@ -1 +1 @@
-echo
+echo hi
`;

  expect(patchLines(patch).slice(0, 4)).toMatchObject([
    { text: "new name: renamed from old name" },
    { text: "run.sh: made executable, +1 −1" },
    { text: "" },
    { text: "diff --git a/old name b/new name", tone: "strong" },
  ]);
});
