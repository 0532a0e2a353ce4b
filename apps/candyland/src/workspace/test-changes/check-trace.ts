import { posix } from "node:path";
import picomatch from "picomatch";
import { isTest } from "../checks/test-commands.ts";
import { foldersWith, type Root } from "../clone/root.ts";
import { recipesCalledBy, scriptsCalledBy } from "./called-scripts.ts";
import { isFixture, isUnder, pathFrom } from "./file-names.ts";
import { commandsIn, parseArguments } from "./shell-commands.ts";

/** What the checks lead to at one commit. A named file need not exist there. */
export interface CheckTrace {
  /** The package scripts that are called, by the folder of their package. */
  scripts: Map<string, Set<string>>;
  /** Files that are run as programs, and whether the check examines what they print. */
  executed: Map<string, { isExamined: boolean }>;
  /** Files that an option names as configuration, and Makefiles whose recipes run. */
  configs: Set<string>;
  /** The files, folders and globs that test runners are given. */
  targets: Set<string>;
  /** Whether some command may find tests by itself. */
  discoversTests: boolean;
  /** Go counts its tests only when it is verbose. */
  hasQuietGoTests: boolean;
}

const RUNNER = /^(_?mocha|jest|vitest|ava|tape?|uvu|jasmine|playwright|pytest|py\.test|rspec|phpunit|prove|bats)$/;
const SHELL = /^((ba|z|da)?sh|source|\.)$/;
const INTERPRETER = /^(node|tsx|ts-node|deno|bun|python[\d.]*|ruby|perl|php|pwsh)$/;
const ONLY_PARSES = /^(node (--check|-c)|\w*sh -n|(ruby|perl) -w?c|php -l|deno (check|lint|fmt)|bun build)( |$)/;
const RUNS_NO_TEST = /^(test|\[\[?|[ef]?grep|cat|diff|cmp|ls|wc|head|tail|tee|cp|mv|exit|fi|done|\}|py_compile)$/;
const TASK_RUNNER = /^(npm|pnpm|yarn|bun|run-[sp]|npm-run-all2?|turbo|lerna)$/;

/** Follows the checks through package scripts, make targets and shell scripts. */
export async function traceChecks(checks: string[], root: Root, changed: string[]): Promise<CheckTrace> {
  const paths = new Set(await root.paths());
  const packages = foldersWith(
    "package.json",
    [...paths].filter((path) => !isFixture(path)),
  );
  const changedPackages = [...packages].filter((folder) => changed.some((file) => isUnder(file, folder)));
  const trace: CheckTrace = {
    scripts: new Map(),
    executed: new Map(),
    configs: new Set(),
    targets: new Set(),
    discoversTests: false,
    hasQuietGoTests: false,
  };
  const seen = new Set<string>();

  function isFirstVisit(...parts: string[]): boolean {
    const key = parts.join("\0");
    if (seen.has(key)) return false;
    seen.add(key);
    return true;
  }

  async function followScript(script: string, start: string, ownFolder?: string): Promise<void> {
    let folder = start;
    for (const { words, isExamined } of commandsIn(script, ownFolder)) {
      if (words[0] === "cd") folder = words[1]?.includes("$") ? start : posix.join(folder, words[1] ?? ".", ".");
      else await follow(words, folder.replace(/\/$/, ""), isExamined);
      for (const word of words) {
        for (const [inner] of word.matchAll(/\$\([^()]*\)/g)) await followScript(inner, folder);
      }
    }
  }

  async function follow(words: string[], folder: string, isExamined: boolean): Promise<void> {
    const [path = "", ...args] = words;
    const program = posix.basename(path);
    const line = [program, ...args].join(" ");
    if (ONLY_PARSES.test(line) || RUNS_NO_TEST.test(path)) return;
    if (SHELL.test(program) && /^-\w*c$/.test(args[0] ?? "")) return followScript(args[1] ?? "", folder);
    if (program === "make") return followMake(args, folder);

    const { operands, options } = parseArguments(args);
    const resolve = (file: string) => posix.join(folder, file.replace(/^\$\{?\w+\}?\//, "").replace(/::.*|\/$/, ""));
    for (const [name, value] of options) {
      if (/^(-c|--config|--project|--setup)$/.test(name) || line.startsWith("tsc -p"))
        trace.configs.add(resolve(value));
    }
    if (/^go test/.test(line) && !args.includes("-v")) trace.hasQuietGoTests = true;

    if (
      RUNNER.test(program) ||
      /^(bun|deno) test/.test(line) ||
      (INTERPRETER.test(program) && args.includes("--test"))
    ) {
      const takesSource = args.some((arg) => /^(--doctest-modules|--findRelatedTests|related)$/.test(arg));
      const given = /^(vitest|playwright|bun|deno)$/.test(program) ? operands.slice(1) : operands;
      const targets = takesSource ? [] : given.map(resolve);
      for (const target of targets) trace.targets.add(target);
      const areFiles = targets.length > 0 && targets.every((target) => paths.has(target) || target.includes("*"));
      if (!areFiles) trace.discoversTests = true;
    } else if (TASK_RUNNER.test(program) && !(program === "bun" && paths.has(resolve(operands.at(-1) ?? "")))) {
      await followTasks(words, folder);
    } else if (SHELL.test(program) || INTERPRETER.test(program)) {
      const file = operands.find((operand) => operand !== "run" && operand !== "pipefail");
      const isInline = /^(-[ecp]|--eval|--print)$/.test(args[0] ?? "") && !SHELL.test(program);
      if (file && !isInline) await execute(resolve(file), folder, isExamined, SHELL.test(program));
    } else if (path.includes("/") && !/^\/|node_modules\/|venv\//.test(path)) {
      await execute(resolve(path), folder, isExamined, false);
    } else if (isTest(line)) trace.discoversTests = true;
  }

  async function execute(name: string, folder: string, isExamined: boolean, byShell: boolean): Promise<void> {
    const file = [name, `${name}.js`, `${name}/index.js`].find((each) => paths.has(each)) ?? name;
    if (!isFirstVisit("file", file)) return;
    trace.executed.set(file, { isExamined });
    const text = paths.has(file) ? ((await root.read(file)) ?? "") : "";
    const isShell = byShell || file.endsWith(".sh") || /^#!.*\b(ba|z|da)?sh\b/.test(text);
    if (isShell) await followScript(text, folder, pathFrom(folder, posix.dirname(file)) || ".");
  }

  async function followTasks(words: string[], from: string): Promise<void> {
    const { scripts, isRecursive, installedProgram } = await scriptsCalledBy(words, from, root, changedPackages);
    if (isRecursive) trace.discoversTests = true;
    if (installedProgram) await follow(installedProgram, from, false);
    for (const { folder, name, body } of scripts) {
      trace.scripts.set(folder, (trace.scripts.get(folder) ?? new Set<string>()).add(name));
      if (isFirstVisit("script", folder, name)) await followScript(body, folder);
    }
  }

  async function followMake(args: string[], from: string): Promise<void> {
    for (const { makefile, folder, goal, lines } of await recipesCalledBy(args, from, root)) {
      trace.configs.add(makefile);
      for (const line of isFirstVisit("target", makefile, goal) ? lines : []) await followScript(line, folder);
    }
  }

  for (const check of checks) await followScript(check, ".");
  return trace;
}

/** Whether a test runner is given this file, by its name or by a glob. */
export const isTarget = (file: string, { targets }: CheckTrace): boolean =>
  targets.has(file) || [...targets].some((target) => target.includes("*") && picomatch.isMatch(file, target));
