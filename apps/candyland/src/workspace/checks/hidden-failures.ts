import type { Clone } from "../clone/clone.ts";
import { splitFolder } from "../discovery/command-line.ts";
import { membersOf } from "../discovery/ecosystems/node/package-json.ts";
import { visits } from "../discovery/ecosystems/node/reach.ts";
import { Tree } from "../discovery/tree.ts";
import { reportsFailedTests } from "../test-changes/test-counts.ts";
import { isTest, partsOf, scriptsRunBy, testsRunBy } from "./test-commands.ts";

const FAILS = /\b(false|exit(?! 0))\b/;
const LAUNCHER = /^[ (]*(npx |(npm|pnpm|yarn|bun)( run)? )?/;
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
  const scripts = [...(await scriptsRunBy(command, tree)), ...(await scriptsOfMembers(command, tree))];
  if (!IGNORED_BY_MAKE.test(run.output) && !scripts.some(dropsExitCode)) return run;
  return { ...run, passed: false, output: `${run.output}\n[tests failed, and a script hides their exit code]` };
}

/** The test scripts of the workspace's members that a check reaches. */
async function scriptsOfMembers(check: string, tree: Tree): Promise<string[]> {
  const commands = await testsRunBy(check, tree);
  const scripts: string[] = [];
  for (const [folder, { name }] of await membersOf(tree)) {
    if (commands.some((command) => visits(command, tree, { folder, name })))
      scripts.push(...(await scriptsRunBy("npm test", tree.at(folder))));
  }
  return scripts;
}

/** Whether the tests are followed by a fallback that passes, a pipe, or a further command. */
function dropsExitCode(script: string): boolean {
  const bare = script.replace(QUOTED_OR_SUBSTITUTED, "_");
  const firstTest = partsOf(bare).find(isTest);
  if (firstTest === undefined) return false;
  const rest = bare.slice(bare.indexOf(firstTest));
  const isPiped = PIPE.test(rest) && !bare.includes("pipefail");
  const isFollowed = rest.includes(";") && !/\bexit \$/.test(rest);
  const [, ...fallbacks] = rest.split("||");
  const passes = (fallback: string) => !FAILS.test(fallback) && programOf(fallback) !== programOf(firstTest);
  return fallbacks.some(passes) || isPiped || isFollowed;
}

/** The program or the package script that a command starts. A fallback that starts the same one is a retry. */
const programOf = (command: string) => command.replace(LAUNCHER, "").split(/[ )]/)[0];
