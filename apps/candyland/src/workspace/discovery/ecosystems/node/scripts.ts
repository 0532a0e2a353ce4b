import { posix } from "node:path";
import { partsOf, testsRunBy } from "../../../checks/test-commands.ts";
import { entryPointsIn } from "../../../test-changes/manifests.ts";
import { unwrapped } from "../../command-line.ts";
import { build, type Check, test } from "../../ecosystem.ts";
import type { Tree } from "../../tree.ts";
import type { Package } from "./package-json.ts";
import { type PackageManager, runScript } from "./package-managers.ts";

const OWN_SCRIPTS = ["candyland-check", "daedalus-check"];
const TYPE_SCRIPTS = ["typecheck", "type-check", "check-types", "check:types", "types:check", "test:types"];
const TEST_SCRIPTS = ["test", "test:ci", "test:run", "test:unit", "tests", "unit"];

const WATCH_FLAG =
  /\s--watch(All|-all)?(=true)?(?=\s|$)|(?<=\b(vitest|mocha)\b.*)\s-w(?=\s|$)|(?<=\bvitest) (watch|dev)\b/g;
const CALLS_SCRIPT = /^(?:npm|pnpm|yarn|bun)(?: run)? ([\w:.-]+)$/;
const SYSTEM_PROGRAM = /^(node|npm|npx|pnpm|yarn|bunx?|cd|echo|rm|mkdir|cp|sh|bash|\S*\/\S*)( |$)/;

export interface NodePackage extends Package {
  tree: Tree;
  manager: PackageManager;
}

/** Whether other packages, and perhaps its own tests, load it from a folder that only its build makes. */
export async function needsBuild({ tree }: NodePackage): Promise<boolean> {
  const folders = entryPointsIn((await tree.read("package.json")) ?? "").map((entry) =>
    posix.dirname(posix.join(entry)),
  );
  return folders.some((folder) => !folder.includes("*") && tree.at(folder).all.length === 0);
}

const isRunByTests = ({ scripts }: Package, name: string) =>
  ["pretest", "test"]
    .flatMap((key) => partsOf(scripts.get(key) ?? ""))
    .some((part) => part.match(CALLS_SCRIPT)?.[1] === name);

async function tscCommand({ tree, manager }: NodePackage): Promise<string | undefined> {
  const tsconfig = await tree.read("tsconfig.json");
  if (tsconfig === undefined) return undefined;
  const hasReferences = /^(?!\s*\/[/*]).*"references"\s*:(?!\s*\[\s*\])/m.test(tsconfig);
  return `${manager.exec} tsc ${hasReferences ? "-b" : "--noEmit"}`;
}

/** The build, if the tests need its output, and then the quickest check that the code compiles. */
export async function buildChecksOf(pkg: NodePackage, { mustBuild = false, mayGuess = true }): Promise<Check[]> {
  const { scripts, manager } = pkg;
  const buildScript = scripts.has("build") ? runScript(manager, "build") : undefined;
  const first = mustBuild && !isRunByTests(pkg, "build") ? buildScript : undefined;
  const named = [...OWN_SCRIPTS, ...TYPE_SCRIPTS].find((name) => scripts.has(name));
  const guess = mayGuess ? await tscCommand(pkg) : undefined;
  const second = named ? runScript(manager, named) : (guess ?? (mustBuild ? undefined : buildScript));
  const commands = named && isRunByTests(pkg, named) ? [first] : [first, second];
  // A repo that never runs `tsc` itself may have a tsconfig.json that does not pass it.
  return commands
    .filter((command) => command !== undefined)
    .map((command) => (command === guess ? { ...build(command), isOptional: true } : build(command)));
}

/** The commands that a script runs, with its hooks and the scripts that it calls. */
function commandsOf(name: string, scripts: Map<string, string>, callers: string[] = []): string[] {
  const parts = [`pre${name}`, name, `post${name}`].flatMap((key) => scripts.get(key)?.split(/\s*&&\s*/) ?? []);
  return parts.flatMap((part) => {
    const called = part.match(CALLS_SCRIPT)?.[1];
    const isNew = called !== undefined && scripts.has(called) && ![name, ...callers].includes(called);
    return isNew ? commandsOf(called, scripts, [name, ...callers]) : [part];
  });
}

function withoutWatching(command: string): string {
  const program = unwrapped(command);
  if (/^ng test\b/.test(program) && !/--(no-watch|watch[= ]false)/.test(program)) return `${command} --watch=false`;
  return /\s--watch(All)? false/.test(command) ? command : command.replace(WATCH_FLAG, "");
}

const watches = (name: string, { scripts }: Package) =>
  commandsOf(name, scripts).some((command) => withoutWatching(command) !== command);

/** Runners differ in whether a later flag overrides `--watch`, so the script's commands are run without it. */
function runOnce(name: string, { scripts, manager }: NodePackage): string {
  const commands = commandsOf(name, scripts).map((command) => {
    const [, variables = "", rest = ""] = withoutWatching(command).match(/^((?:\w+=\S* +)*)(.*)$/s) ?? [];
    return SYSTEM_PROGRAM.test(rest) ? variables + rest : `${variables}${manager.exec} ${rest}`;
  });
  return commands.join(" && ");
}

/** The first script that runs tests and ends. A `test` script that runs none, but lints perhaps, is kept before it. */
export async function testChecksOf(pkg: NodePackage): Promise<Check[]> {
  const { manager, tree } = pkg;
  const names = testScriptsOf(pkg);
  const testing: string[] = [];
  for (const name of names) {
    if ((await testsRunBy(runScript(manager, name), tree)).length > 0) testing.push(name);
  }
  const isLint = names.includes("test") && !testing.includes("test");
  const lint: Check[] = isLint ? [{ command: runScript(manager, "test"), kind: "lint" }] : [];
  const [first] = testing;
  if (first === undefined) return lint;
  return [...lint, test(watches(first, pkg) ? runOnce(first, pkg) : runScript(manager, first))];
}

export const testScriptsOf = ({ scripts }: Package): string[] =>
  TEST_SCRIPTS.filter((name) => scripts.has(name) && !scripts.get(name)?.includes("no test specified"));
