import { expect, test } from "vitest";
import { outputExcerpt } from "./excerpt.ts";

const fourLines = (output, passed) => outputExcerpt(output, passed, 4);

const TAP = `TAP version 13
# Subtest: admits
ok 1 - admits
# Subtest: refuses
not ok 2 - refuses
  ---
  duration_ms: 1.2
  location: '/app/a.test.js:5:1'
  failureType: 'testCodeFailure'
  error: |-
    Expected values to be strictly equal:

    401 !== 429

  code: 'ERR_ASSERTION'
  expected: 429
  actual: 401
`;

test("a failure is shown from where it starts, without timings and locations", () => {
  expect(fourLines(TAP, false)).toEqual([
    "not ok 2 - refuses",
    "Expected values to be strictly equal:",
    "401 !== 429",
    "expected: 429",
  ]);
});

test("a success is shown by its results, less the tests that were skipped", () => {
  const output = "> vitest\r\n✓ a.test.js\r\nok 2 - b # SKIP no match\r\n\r\nTests 3 passed\r\nDuration 1s\r\n";
  expect(fourLines(output, true)).toEqual(["✓ a.test.js", "Tests 3 passed"]);
});

test.each([true, false])("output in no known form is shown by its end (passed: %s)", (passed) => {
  expect(fourLines("a\nb\nc\nd\ne\n", passed)).toEqual(["b", "c", "d", "e"]);
  expect(fourLines("", passed)).toEqual([]);
});

test.for([
  [
    "ImportError while importing a test\nHint: check the names\nTraceback:\na.py:1: in <module>\n",
    "E   ImportError: no lerp",
  ],
  ["❯ a.ts (1 test | 1 failed)\n× sorts\n↓ other\nFailed Tests 1\n", "FAIL  a.ts > sorts"],
])("the cause is shown, and not what leads up to it: %#", ([before, cause]) => {
  expect(fourLines(before + cause, false)[0]).toContain(cause.split(/ +/)[1]);
  expect(fourLines(before + cause, false)).toHaveLength(1);
});
