import { withoutVariables } from "../ci-files/checkers.ts";
import type { Clone } from "../clone/clone.ts";
import { splitFolder } from "../discovery/command-line.ts";
import { membersOf } from "../discovery/ecosystems/node/package-json.ts";
import { visits } from "../discovery/ecosystems/node/reach.ts";
import { Tree } from "../discovery/tree.ts";
import { reportsFailedTests } from "../test-changes/test-counts.ts";
import { isTest, partsOf, scriptsRunBy, testsRunBy } from "./test-commands.ts";

const FAILS = /^(\S*\/)?(false|exit(?! 0))( |$)/;
const ENDS_IN_FAILURE = /; *exit [1-9]\d* *$/;
const LAUNCHER = /^(npx|bunx|(npm|pnpm|yarn|bun|uv|poetry|bundle)( run| exec)?|(\S*\/)?python3? -m) /;
/** A program's name. For one that does many jobs, the job or the file follows. */
const RUNNER =
  /^(?:\S*\/)?((?:node|deno|python3?|ruby|php|(?:ba)?sh|go|cargo|dotnet|make|docker(?:[ -]compose)?) \S+|\S+)/;
const PIPE = /(?<!\|)\|(?!\|)/;
const QUOTED_OR_SUBSTITUTED = /"[^"]*"|'[^']*'|\$\([^()]*\)/g;
const IGNORED_BY_MAKE = /^g?make(\[\d+\])?: .* \(ignored\)$/m;

interface Run {
  command: string;
  passed: boolean;
  output: string;
}

/**
 * Fails a check whose tests report a failure that a script of the repo hides, as `jest || true` does. The output alone
 * would not do, since a test may print the summary of another run.
 */
export async function withHiddenFailure<T extends Run>(run: T, clone: Clone, commit: string): Promise<T> {
  if (!run.passed || !reportsFailedTests(run.output)) return run;
  const { folder, command } = splitFolder(run.command);
  const tree = (await Tree.of(await clone.rootAt(commit))).at(folder);
  const members = await membersReachedBy(command, tree);
  const hidden = await Promise.all([hides(command, tree), ...members.map((member) => hides("npm test", member))]);
  if (!IGNORED_BY_MAKE.test(run.output) && !hidden.includes(true)) return run;
  return { ...run, passed: false, output: `${run.output}\n[tests failed, and a script hides their exit code]` };
}

async function membersReachedBy(check: string, tree: Tree): Promise<Tree[]> {
  const commands = await testsRunBy(check, tree);
  return [...(await membersOf(tree))]
    .filter(([folder, { name }]) => commands.some((command) => visits(command, tree, { folder, name })))
    .map(([folder]) => tree.at(folder));
}

async function hides(check: string, tree: Tree): Promise<boolean> {
  const scripts = await scriptsRunBy(check, tree);
  return (await Promise.all(scripts.map((script) => dropsExitCode(script, tree)))).includes(true);
}

/** Whether the tests are followed by a fallback that passes, a pipe, or a further command. */
async function dropsExitCode(script: string, tree: Tree): Promise<boolean> {
  const bare = script.replace(QUOTED_OR_SUBSTITUTED, "_");
  const firstTest = partsOf(bare).find(isTest);
  if (firstTest === undefined) return false;
  const rest = bare.slice(bare.indexOf(firstTest));
  const isPiped = PIPE.test(rest) && !bare.includes("pipefail");
  const isFollowed = rest.includes(";") && !/\bexit \$/.test(rest) && !ENDS_IN_FAILURE.test(rest);
  if (isPiped || isFollowed) return true;

  const runners = await runnersOf(commandsIn(firstTest), tree);
  for (const fallback of rest.split("||").slice(1)) {
    const commands = commandsIn(fallback);
    if (commands.some((command) => FAILS.test(command))) continue;
    // In `a || b && c`, only `b` depends on the failure.
    const own = /^ *[({]/.test(fallback) ? commands : commands.slice(0, 1);
    const isRetry = (await runnersOf(own, tree)).some((runner) => runners.includes(runner));
    if (!isRetry) return true;
  }
  return false;
}

const commandsIn = (list: string) => partsOf(list.replace(/[()]|[{}](?!\S)/g, " "));

async function runnersOf(commands: string[], tree: Tree): Promise<string[]> {
  const tests = await Promise.all(commands.map((command) => testsRunBy(command, tree)));
  return tests.flat().flatMap((test) => withoutVariables(test).replace(LAUNCHER, "").match(RUNNER)?.[1] ?? []);
}
