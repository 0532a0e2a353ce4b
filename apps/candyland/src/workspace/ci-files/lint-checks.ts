import type { Root } from "../clone/root.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { stepsCalledBy } from "./called-commands.ts";
import { hasUnsoundOption, isChecker, withoutVariables } from "./checkers.ts";
import { githubSteps } from "./github-actions.ts";
import { gitlabSteps } from "./gitlab-ci.ts";
import { type PlainCommand, plainCommandsOf } from "./plain-commands.ts";

/** Scripts that call each other more deeply than this are taken to be a cycle. */
const MAX_DEPTH = 6;
const ONLY_PRINTS = /^echo( |$)/;

/** Without the option, npx downloads a program that set-up did not install. */
const withoutDownload = (command: string) => command.replace(/^npx( --no(-install)?)? /, "npx --no-install ");

async function runsOnlyCheckers({ folder, command }: PlainCommand, root: Root, depth = 0): Promise<boolean> {
  if (depth > MAX_DEPTH || hasUnsoundOption(command)) return false;
  const bare = withoutDownload(withoutVariables(command));
  if (isChecker(bare)) return true;

  const called = (await stepsCalledBy({ folder, command: bare }, root)).map(plainCommandsOf);
  const commands = called.flatMap((script) => script.commands).filter((each) => !ONLY_PRINTS.test(each.command));
  if (commands.length === 0 || called.some((script) => !script.isComplete)) return false;
  return (await Promise.all(commands.map((each) => runsOnlyCheckers(each, root, depth + 1)))).every(Boolean);
}

/** Spells `pnpm lint` as `pnpm run lint`, so that both forms count as one check. */
async function spelledOut({ folder, command }: PlainCommand, root: Root): Promise<string> {
  const [, manager, name] = command.match(/^(pnpm|yarn) (\S+)$/) ?? [];
  const isScript = name !== undefined && (await scriptsIn(root, folder)).has(name);
  return isScript ? `${manager} run ${name}` : withoutDownload(command);
}

/**
 * The lint, format and type checks that the repo's CI runs on pushes and pull requests. Each is a known checker, or a
 * script or target of the repo that runs only such checkers, so none installs, publishes or rewrites anything.
 */
export async function findLintChecks(root: Root): Promise<PlainCommand[]> {
  const steps = [...(await githubSteps(root)), ...(await gitlabSteps(root))];
  const paths = await root.paths();
  const exists = (folder: string) => folder === "." || paths.some((path) => path.startsWith(`${folder}/`));

  const checks = new Map<string, PlainCommand>();
  for (const { folder, command } of steps.flatMap((step) => plainCommandsOf(step).commands)) {
    if (!exists(folder) || !(await runsOnlyCheckers({ folder, command }, root))) continue;
    const check = { folder, command: await spelledOut({ folder, command }, root) };
    checks.set(`${folder}\n${check.command}`, check);
  }
  return [...checks.values()];
}
