import type { Clone } from "../clone/clone.ts";
import { splitFolder } from "../discovery/command-line.ts";
import { Tree } from "../discovery/tree.ts";
import { reportsFailedTests } from "../test-changes/test-counts.ts";
import { scriptsRunBy } from "./test-commands.ts";

/** A fallback that always passes, a pipe, or a further command. */
const DROPS_EXIT_CODE = /\|\| *(true|:|exit 0|echo)|(?<!\|)\|(?!\|)|;/;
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
  const scripts = await scriptsRunBy(command, (await Tree.of(await clone.rootAt(commit))).at(folder));
  const unquoted = scripts.map((script) => script.replace(/"[^"]*"|'[^']*'/g, ""));
  if (!IGNORED_BY_MAKE.test(run.output) && !unquoted.some((script) => DROPS_EXIT_CODE.test(script))) return run;
  return { ...run, passed: false, output: `${run.output}\n[tests failed, and a script hides their exit code]` };
}
