import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";

const plain = (output: string) => stripVTControlCharacters(output).replaceAll("\r", "");
/** pnpm and turbo start each line with the package's name. */
const withoutPackageNames = (text: string) => text.replace(/^(\S+ |\S+:)test(:[\w-]+)?: /gm, "");

const sumOf = (text: string, pattern: RegExp) =>
  [...text.matchAll(pattern)].reduce((sum, [, count]) => sum + Number(count), 0);
const passedAndFailed = (summary: string) => sumOf(summary, /\b(\d+) (?:tests? )?(?:passed|failed|xpassed)\b/g);
const failedAndSucceeded = (summary: string) => sumOf(summary, /(?:failed|succeeded): (\d+)/g);
const firstMinus = (skipped: RegExp) => (summary: string) => Number(summary.match(/\d+/)) - sumOf(summary, skipped);

/** Each runner's summary, and how many tests it says have run. */
const summaries: [summary: RegExp, count: (summary: string) => number][] = [
  // node:test and tape
  [/^[#ℹ] (pass|fail) +\d+$/gm, (line) => Number(line.match(/\d+/))],
  // tap
  [/^# \{ total: \d+.*\}$/gm, (line) => sumOf(line, /(?:pass|fail): (\d+)/g)],
  // mocha
  [/^ {2}\d+ (passing \(\w+\)|failing)$/gm, (line) => Number(line.match(/\d+/))],
  // jest and vitest
  [/^ *Tests:? +(\d+ (passed|failed|skipped|todo|total)|no tests).*/gm, passedAndFailed],
  // ava
  [/^ {2}\d+ tests? (passed|failed|skipped|todo)\b/gm, passedAndFailed],
  // uvu, whose total leaves out skipped tests
  [/^ {2}Total: +\d+(?=\n {2}Passed:)/gm, (line) => Number(line.match(/\d+/))],
  // pytest
  [/^(=+ )?(no tests ran|\d+ [a-z]+(, \d+ [a-z ]+)*) in [\d.]+ ?s.*/gm, passedAndFailed],
  // unittest
  [/^Ran \d+ tests? in \S+\n+(OK|FAILED|NO TESTS RAN).*/gm, firstMinus(/skipped=(\d+)/g)],
  // cargo
  [/^test result: .*/gm, passedAndFailed],
  // go test -v, without subtests
  [/^--- (PASS|FAIL|SKIP): /gm, (line) => (line.includes("SKIP") ? 0 : 1)],
  // Maven's total for a module. The lines for single classes go on to give the time.
  [/Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(, Flakes: \d+)?$/gm, firstMinus(/Skipped: (\d+)/g)],
  // rspec
  [/^\d+ examples?, \d+ failures?.*/gm, firstMinus(/\b(\d+) pending/g)],
  // minitest and test-unit
  [/^\d+ (runs|tests), \d+ assertions, .*/gm, firstMinus(/\b(\d+) (?:skips|pendings|omissions)/g)],
  // PHPUnit
  [/^(OK \(\d+ tests?, |Tests: \d+, Assertions: ).*/gm, firstMinus(/(?:Skipped|Incomplete): (\d+)/g)],
  // dotnet test, with VSTest and with Microsoft.Testing.Platform
  [/^\w+! +- Failed: .*/gm, (line) => sumOf(line, /(?:Failed|Passed): +(\d+)/g)],
  [/^Test (run )?summary: (.*\n)? *total: \d+,?\s+failed: \d+,?\s+succeeded: \d+/gm, failedAndSucceeded],
  // bun
  [/^ \d+ (pass|fail)$/gm, (line) => Number(line.match(/\d+/))],
];

/** How many tests passed or failed, over all the summaries in a command's output. Undefined if there is none. */
export function testsRunIn(output: string): number | undefined {
  let text = withoutPackageNames(plain(output));
  // Without -v, Go lists only the tests that fail.
  if (!/^=== RUN /m.test(text)) text = text.replace(/^--- FAIL: /gm, "");
  const counts = summaries.flatMap(([summary, count]) => (text.match(summary) ?? []).map(count));
  if (counts.length === 0) return undefined;
  // Once a test has failed, ava's summary leaves out those that passed.
  if (/^ {2}\d+ tests? failed/m.test(text) && !/^ {2}\d+ tests? passed/m.test(text)) {
    counts.push(text.match(/^ {2}✔ /gm)?.length ?? 0);
  }
  // tape counts a skipped assertion as a pass.
  const skippedPasses = /^[#ℹ] skipped \d/m.test(text) ? 0 : (text.match(/^ok \d+ .*# (SKIP|TODO)/gm)?.length ?? 0);
  const total = counts.reduce((sum, count) => sum + count, 0);
  return /^# pass {2}\d/m.test(text) ? total - skippedPasses : total;
}

/** The messages with which common test runners report that they ran no test, or skipped all. */
const ranNone = [
  /^(running 0 tests|test result: ok\. 0 passed.*|\?\s.*\[no test files\]|ok\s.*\[no tests to run\])$/m,
  /^(.*\bNo tests to run\.|[#ℹ] (tests|pass) 0|No test(s| files) found\b.*|[ \t]*0 passing\b.*|Ran 0 tests\b.*)$/m,
  /^([ \t]*Tests:? +|=* ?)\d+ (skipped|todo)\b/m,
  /^(=+ )?(no tests ran|\d+ deselected(, \d+ warnings?)?) in /m,
  /^No tests executed!|^No test (is available in|matches the given)|^ {2}py\S*: SKIP/m,
  /^> Task \S*:test(\w+UnitTest)? (NO-SOURCE|SKIPPED)$|^No test executed\./m,
];
/** Gradle names its tasks, and gives no count unless a test fails. */
const GRADLE_RAN_SOME = /^> Task \S*:test(\w+UnitTest)?( FROM-CACHE| FAILED)?$(?!(\n[^>\n].*)*\nNo test executed\.)/m;
/** Maven and unittest count skipped tests among those that ran. */
const ALL_SKIPPED =
  /Tests run: (\d+), Failures: 0, Errors: 0, Skipped: \1\b|^Ran (\d+) tests? in \S+\s+OK \(skipped=\2\)/gm;
const RAN_SOME =
  /^(ok\s(?!.*(# (SKIP|TODO)|\[no tests to run\]))(?!\d+ - )|Ran [1-9]\d* tests? in |[#ℹ] (pass|fail) +[1-9])|Tests run: [1-9]|\b[1-9]\d* (passed|passing|failed)\b/m;

export function ranNoTest(output: string): boolean {
  const text = plain(output);
  const count = testsRunIn(text);
  const rest = text.replace(ALL_SKIPPED, "");
  const saysNone = count === 0 || rest !== text || ranNone.some((none) => none.test(text));
  return saysNone && !count && !RAN_SOME.test(rest) && !GRADLE_RAN_SOME.test(text);
}

/** The code or the tests were found, but do not load or compile. */
const DOES_NOT_LOAD =
  /errors? during collection|^ERROR collecting|^_+ ERROR collecting|\berror TS\d+|^error(\[E\d+\]|: could not compile)|\[build failed\]|COMPILATION ERROR|Test suite failed to run|Failed Suites \d|error(s)? occurred outside of examples|^Compilation failed; see|\berror CS\d+|^PHP Parse error/m;

const TESTS_FAILED =
  /\b[1-9]\d* (tests? )?fail(ed|ing)\b|^[#ℹ] fail +[1-9]|^--- FAIL: |^FAILED \(|\b[1-9]\d* failures?\b|\b(Failures|Failed): +[1-9]/m;

/** Whether a runner's own summary says that a test failed, or that a test file did not load. */
export function reportsFailedTests(output: string): boolean {
  const text = withoutPackageNames(plain(output));
  const lines = summaries.flatMap(([summary]) => text.match(summary) ?? []);
  const hasFailed = (line: string) => TESTS_FAILED.test(line) || /\b[1-9]\d* errors?\b/.test(line);
  return lines.some(hasFailed) || /^ *Test (Suites:|Files) +[1-9]\d* failed|^FAIL\t/m.test(text);
}

/** Whether tests failed or did not compile, at a place in one of these files. A linter's complaint is neither. */
export function failsInTestsOf(output: string, files: string[]): boolean {
  const text = plain(output);
  const isLocated = files.some((file) => text.includes(`${posix.basename(file)}:`));
  return isLocated && (TESTS_FAILED.test(text) || /^error\[E\d+\]/m.test(text));
}

const nothingToRun = [
  /\bMissing script: |ERR_PNPM_(RECURSIVE_RUN_)?NO_SCRIPT|\bCommand "[^"\n]+" not found|Couldn't find a script named|^error: Script not found/,
  /\*\*\* (No rule to make target [`'][^'\n]+'\. |No targets specified)/,
  /^error: (no (test|example|bin|bench) target named|package ID specification .* did not match)/m,
  /^Could not find '|^ *requireStack: \[\]|^(Error: )?No test(s| files?| suite) found|Couldn’t find any (files to test|matching tests)/m,
  /^Error \[ERR_MODULE_NOT_FOUND\]: Cannot find module '[^'\n]+'( imported from \S*(\/|tape\/bin\/\S+))?$/m,
  /^Require stack:\n- \S+\/tape\/bin\/tape$|test files? (was|were) found, but did not match/m,
  /^ERROR: (file or directory not found|not found): |: can't open file '/m,
  /Failed to import test module: (\w+)\S*\n(.*\n){1,12}ModuleNotFoundError: No module named '\1'/,
  /unittest\.loader\._FailedTest.*\n-+\nAttributeError: |^ImportError: Start directory is not importable/m,
  /^(\S*\/)?(ba|da|z)?sh: (\d+: |line \d+: )?(cannot open \S+|\S+\.\w+: (No such file|not found))/m,
  /^(stat \S+: directory not found|pattern \S+ lstat |no Go files in |no required module provides package \S+\.go;)/m,
  /No tests (were executed|matching pattern)|^No examples found\.|^(Cannot open|Test) file "|^Don't know how to build task|^error: [Jj]ustfile does not contain recipe/m,
];

/** Whether the program could not be compiled or loaded, as opposed to giving a wrong result. */
export const failsToLoad = (output: string): boolean =>
  DOES_NOT_LOAD.test(plain(output)) ||
  /\b(Syntax|Reference|Name|Import|ModuleNotFound)Error\b|Cannot find module/.test(output);

/** Whether a failed command found nothing to run: the script, target or test file is missing, or holds no test. */
export function foundNothingToRun(output: string): boolean {
  const text = plain(output);
  if (DOES_NOT_LOAD.test(text)) return false;
  if (nothingToRun.some((message) => message.test(text))) return true;
  // Cargo and Go also report packages without tests when something else is what failed.
  return ranNoTest(text) && !/^(--- )?FAIL\b|^error\b|^not ok |\w*Error\b/m.test(text);
}
