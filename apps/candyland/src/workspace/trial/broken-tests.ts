import { writeFile } from "node:fs/promises";
import type { Trial } from "../../config/settings/repo-commands.ts";
import { testsRunBy } from "../checks/test-commands.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import type { Root } from "../clone/root.ts";
import { replaceIn } from "../files/confined.ts";
import { runCommand } from "../setup/run-command.ts";
import { isProgramSource } from "../test-changes/file-names.ts";
import { withCommands } from "./base-run.ts";
import { isTestSource } from "./sources.ts";

/** A syntax error in every language. */
const NOT_CODE = ")(]{ Candyland broke this file, to see whether the tests run.\n";

/** C and C++ tests seldom have a runner that counts them, and a syntax error would also fail a command that only compiles. */
const NATIVE_SOURCE = /\.(c|cc|cpp|cxx)$/;
const NATIVE_HEADER = /\.(h|hh|hpp|hxx)$/;
const crashAtStart = (n: number) =>
  `\n__attribute__((constructor)) static void candyland_crash_${n}(void) { __builtin_trap(); }\n`;

/** `go test` has flags with which it compiles the tests and runs none, so each test is made to fail when it runs. */
const GO_TEST_START = /^func (?!TestMain\()(Test|Example|Fuzz)[^(\s]*\([^)]*\) *\{/gm;
/** Without the condition, `go vet` would fail on unreachable code. */
const withFailingGoTests = (source = "") => source.replace(GO_TEST_START, '$& if true { panic("broken") };');

/** In these languages a syntax error shows that the tests run only if the command is known to run them. */
const COMPILED_SOURCE = /\.(go|rs|java|kt|scala|cs|fs|vb|swift|mm?|cu|zig|nim|hs|mli?|cr|f90|erl|gleam|elm|sol)$/;
const RUNS_COMPILED_TESTS =
  /(^|[\s/])((go|\$[({]GO\w*[)}]|cargo|mvnw?|gradlew?|sbt|mill|dotnet|swift|zig|nimble|cabal|stack|dune|crystal|fpm|rebar3|gleam|forge|hardhat|bazel|xcodebuild|meson) (.* )?(test|nextest|verify|check|runtest|spec|eunit|ct)|java|ctest|gotestsum|\$[({]GO_?TEST[)}]|elm-test)( |$)/;

/** The text that replaces a file, if any does. */
type Breakage = (file: string, n: number) => string | undefined | Promise<string>;

/**
 * The tests of a trial that still pass once the repo's test files are broken. Such a command reads none of them, or
 * hides its exit code, or runs what set-up built. No reading of a command's text could rule all that out.
 */
export async function passingWhenBroken(original: ClonedRepo, base: string, trial: Trial): Promise<string[]> {
  const repo = withCommands(original, trial.commands);
  const root = await repo.clone.rootAt(base);
  const passingWith = (breakage: Breakage, tests: string[]) =>
    tests.length === 0
      ? []
      : repo.checkQueue.run((slot) => runBroken(repo, slot, base, breakage, tests).finally(() => repo.discard(slot)));

  // Tests may lie in the program's own files. A compiler fails on those too, so a runner must have counted tests.
  if (trial.testCount > 0) return passingWith((file) => (isProgramSource(file) ? NOT_CODE : undefined), trial.tests);

  const breakTest: Breakage = (file, n) => {
    if (!isTestSource(file) || NATIVE_HEADER.test(file)) return undefined;
    if (file.endsWith(".go")) return root.read(file).then(withFailingGoTests);
    return NATIVE_SOURCE.test(file) ? root.read(file).then((text) => text + crashAtStart(n)) : NOT_CODE;
  };
  const breakUncompiledTest: Breakage = (file, n) => (COMPILED_SOURCE.test(file) ? undefined : breakTest(file, n));
  const runners = await thoseThatRunCompiledTests(trial.tests, root);
  const scripts = trial.tests.filter((command) => !runners.includes(command));
  return [...(await passingWith(breakTest, runners)), ...(await passingWith(breakUncompiledTest, scripts))];
}

async function thoseThatRunCompiledTests(commands: string[], root: Root): Promise<string[]> {
  const expanded = await Promise.all(commands.map((command) => testsRunBy(command, root)));
  return commands.filter((_, n) => expanded[n]?.some((command) => RUNS_COMPILED_TESTS.test(command)));
}

async function runBroken(repo: ClonedRepo, slot: string, base: string, breakage: Breakage, tests: string[]) {
  const worktree = await repo.freshWorktree(slot, base);
  if (await repo.runSetup(worktree, { keepsEdits: true })) return tests;

  const root = await repo.clone.rootAt(base);
  for (const [n, file] of (await root.paths()).entries()) {
    const text = await breakage(file, n);
    if (text !== undefined) await replaceIn(worktree.path, file, (entry) => writeFile(entry, text));
  }

  const passing: string[] = [];
  for (const command of repo.spec.checks) {
    const { passed } = await runCommand(worktree, command, repo.context.checkTimeoutMs);
    if (passed && tests.includes(command)) passing.push(command);
  }
  return passing;
}
