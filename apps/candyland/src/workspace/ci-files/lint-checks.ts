import type { Root } from "../clone/root.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { stepsCalledBy } from "./called-commands.ts";
import { checkerProgram, hasUnsoundOption, withoutVariables } from "./checkers.ts";
import { githubSteps } from "./github-actions.ts";
import { gitlabSteps } from "./gitlab-ci.ts";
import { type PlainCommand, plainCommandsOf } from "./plain-commands.ts";

export interface LintCheck extends PlainCommand {
  /** The programs that must be on PATH, because no set-up brings them. CI often installs these by itself. */
  tools: string[];
}

/** Scripts that call each other more deeply than this are taken to be a cycle. */
const MAX_DEPTH = 6;
const ONLY_PRINTS = /^echo( |$)/;

/** Without the option, npx downloads a program that set-up did not install. */
const withoutDownload = (command: string) => command.replace(/^npx( --no(-install)?)? /, "npx --no-install ");

/** The programs that a command needs on PATH, if it runs checkers and nothing else. */
async function toolsOf({ folder, command }: PlainCommand, root: Root, depth = 0): Promise<string[] | undefined> {
  if (depth > MAX_DEPTH || hasUnsoundOption(command)) return undefined;
  const bare = withoutDownload(withoutVariables(command));
  const checker = checkerProgram(bare);
  if (checker) return checker.includes("/") ? [] : [checker];

  const called = (await stepsCalledBy({ folder, command: bare }, root)).map(plainCommandsOf);
  const commands = called.flatMap((script) => script.commands).filter((each) => !ONLY_PRINTS.test(each.command));
  if (commands.length === 0 || called.some((script) => !script.isComplete)) return undefined;
  const tools = await Promise.all(commands.map((each) => toolsOf(each, root, depth + 1)));
  if (!tools.every((each) => each !== undefined)) return undefined;

  const [program = ""] = bare.split(" ");
  // A package manager puts the packages' programs on its scripts' PATH, and make does not.
  return program === "make" ? [...new Set([program, ...tools.flat()])] : [program];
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
export async function findLintChecks(root: Root): Promise<LintCheck[]> {
  const steps = [...(await githubSteps(root)), ...(await gitlabSteps(root))];
  const paths = await root.paths();
  const exists = (folder: string) => folder === "." || paths.some((path) => path.startsWith(`${folder}/`));

  const checks = new Map<string, LintCheck>();
  for (const { folder, command } of steps.flatMap((step) => plainCommandsOf(step).commands)) {
    const tools = exists(folder) ? await toolsOf({ folder, command }, root) : undefined;
    if (!tools) continue;
    const check = { folder, command: await spelledOut({ folder, command }, root), tools };
    checks.set(`${folder}\n${check.command}`, check);
  }
  return [...checks.values()];
}
