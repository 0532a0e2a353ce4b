import { expect, test } from "vitest";
import { ranNoTest, testsRunIn } from "./test-counts.ts";

const vstest = (passed, skipped) =>
  `Passed!  - Failed:     0, Passed:     ${passed}, Skipped:     ${skipped}, Total:     3`;
const testingPlatform = (passed) => `Test run summary: Passed!\n  total: 3\n  failed: 0\n  succeeded: ${passed}\n`;

test.for([
  ["rspec", "3 examples, 0 failures", ["0 examples, 0 failures", "1 example, 0 failures, 1 pending"]],
  [
    "minitest",
    "3 runs, 3 assertions, 0 failures, 0 errors, 0 skips",
    ["1 runs, 0 assertions, 0 failures, 0 errors, 1 skips"],
  ],
  ["PHPUnit", "OK (3 tests, 3 assertions)", ["No tests executed!", "Tests: 1, Assertions: 0, Skipped: 1."]],
  ["VSTest", vstest(3, 0), [vstest(0, 3), "No test is available in a.dll."]],
  ["Microsoft.Testing.Platform", testingPlatform(3), [testingPlatform(0)]],
  ["bun", " 3 pass\n 0 fail\nRan 3 tests across 1 file.", [" 0 pass\n 1 skip\n 0 fail\nRan 1 test across 1 file."]],
  ["tox", "Ran 3 tests in 0.1s\n\nOK\n  py: OK", ["  py: SKIP (0.1 seconds)", "Ran 0 tests in 0.0s\n\nOK\n  py: OK"]],
])("%s says how many tests ran, or that none did", ([, three, nones]) => {
  expect(testsRunIn(three)).toBe(3);
  expect(nones.filter(ranNoTest)).toEqual(nones);
  expect(ranNoTest([...nones, three].join("\n"))).toBe(false);
});

test.for([
  ["> Task :testClasses UP-TO-DATE\n> Task :test NO-SOURCE\n", true],
  ["> Task :app:testDebugUnitTest NO-SOURCE\n> Task :app:test UP-TO-DATE\n", true],
  ["> Task :test\nAnother warning.\nNo test executed. This behavior has been deprecated.\n", true],
  ["> Task :a:test NO-SOURCE\n> Task :b:test\n", false],
  ["> Task :a:test NO-SOURCE\n> Task :b:test FROM-CACHE\n", false],
])("after %j, whether Gradle ran no test is %s", ([output, expected]) => {
  expect(ranNoTest(output)).toBe(expected);
});
