import { isChecker, withoutVariables } from "../ci-files/checkers.ts";
import type { Root } from "../clone/root.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { JUSTFILE, justRecipeFor, MAKEFILE, recipeFor, taskFileOf } from "./recipes.ts";

/** Commands that install, compile, lint or do nothing. */
const notTests = [
  /^(true|:|exit( 0)?|(cd|export|set|mkdir|rm)( .*)?)$/,
  /^(echo|printf)( (?!.*(\$\(|`))([^|"']|"[^"]*"|'[^']*')*)?$/,
  /^(npm|pnpm|yarn|bun)( run)? (build|compile|type-?check|check[:-]types|types:check|lint|format|candyland-check|daedalus-check)(:\S+)?( |$)/,
  /^((npx|bunx|bun x|(pnpm|yarn|uv|poetry)( exec| run)?|python3? -m) (--\S+ )*)?((vue-)?tsc|svelte-check|eslint|biome|prettier|stylelint|oxlint|oxfmt|standard|xo|ruff|mypy|pyright|flake8|pylint|black|isort)( |$)/,
  /^(cargo (check|build|clippy|fmt|fetch)|(GOWORK=off )?go (build|vet|mod|get)|gofmt|golangci-lint|(bundle exec )?rubocop|dotnet (build|restore|format)|node (--check|-c))( |$)/,
  /^(make|\$\(MAKE\)|just|mvn)( (-C \S+|-\S+))*( (clean|build|compile|test-compile|lint|install-deps|html|docs?|man))+$/,
  /^((uv|poetry) run |python3? -m )?(mkdocs build|sphinx(-build)? (?!.*doctest))|^(doxygen|mdbook build|cargo doc)( |$)/,
  /^((npm|pnpm|yarn|bun) (install|i|ci|add)|(uv |python3? -m )?pip3? install|(uv|poetry|pipenv|bundle|composer) (install|sync))( |$)/,
  /^(yarn( --\S+)*|corepack enable)$/,
  /^((ba)?sh -n|php -l|(ruby|perl) -w?c|python3? -m (compileall|py_compile))( |$)/,
  /^(g?cc|[cg]\+\+|clang(\+\+)?|\$[({](CC|CXX)[)}]|javac|kotlinc|rustc|swift build|mix compile|(cabal|stack) build|meson (setup|compile)|\.\/configure)( |$)/,
  /^(pre-commit run|(sh |\.\/)?gradlew?( .*)? (-x|--exclude-task) test)( |$)/,
  /^cmake (?!.*(test|check|--workflow|-P ))/,
  /^(.* )?(pytest( .*)? --(collect-only|co)|cargo test( .*)? --no-run|go test( .*)? -c|(dotnet|swift) test( .*)? --list-tests|mvnw?( .*)? -DskipTests(=true)?)( |$)/,
];

/** For a package that has only types, these are its tests. */
const TESTS_TYPES = /\btsd\b/;

export function isTest(part: string): boolean {
  const command = withoutVariables(part);
  if (notTests.some((not) => not.test(command))) return false;
  return !isChecker(command) || TESTS_TYPES.test(command);
}

/** Splits a shell command list into its commands, ignoring separators inside quotes. */
export const partsOf = (command: string) =>
  command
    .replace(/("[^"]*"|'[^']*')|&&|\|\||[;\n]/g, (_, quoted) => quoted ?? "\0")
    .split("\0")
    .map((part) => part.trim())
    .filter(Boolean);

const IDLE = /^((\/usr)?\/bin\/)?(true|:|exit( 0)?$|cd|pwd|sleep|export|set|echo|printf)(\s|$)/;

/** Whether a command passes whatever the code does, because it only prints, waits or sets up the shell. */
export function doesNothing(command: string): boolean {
  const parts = partsOf(command.replace(/("[^"]*"|'[^']*')|(?<!\S)#.*/g, "$1"));
  const startsAnother = (part: string) =>
    /\$\(|`/.test(part.replace(/'[^']*'/g, "")) || /\||<\(|(?<!>)&(?!>)/.test(part.replace(/"[^"]*"|'[^']*'/g, ""));
  return parts.every((part) => IDLE.test(part) && !startsAnother(part));
}

const RUNS_SCRIPT = /^(?:(?:npm|pnpm|yarn)(?: run| run-script)?|bun run) ([\w:.-]+)(?: (?:-s|--silent|--if-present))*$/;
const RUNS_TARGETS = /^(?:\w+="[^"]*" )*(make|\$\(MAKE\)|just)(?: -[sk])*((?: \w[\w.-]*)+)$/;

/**
 * The test commands that a check runs, after expanding the root's package scripts, make targets and just recipes. A command that is
 * not recognised counts as a test. A command that follows a `cd` is returned with that `cd` as its prefix.
 */
export async function testsRunBy(check: string, root: Root): Promise<string[]> {
  return (await expansionOf(check, root)).tests;
}

/** The scripts and the lines of recipes through which a check runs its tests. */
export async function scriptsRunBy(check: string, root: Root): Promise<string[]> {
  return (await expansionOf(check, root)).called;
}

async function expansionOf(check: string, root: Root): Promise<{ tests: string[]; called: string[] }> {
  const scripts = await scriptsIn(root, ".");
  const [makefile = "", justfile = ""] = await Promise.all([taskFileOf(root, MAKEFILE), taskFileOf(root, JUSTFILE)]);
  const seen = new Set<string>();
  const called: string[] = [];

  const bodyOf = (part: string): string[] | undefined => {
    const name = part.match(RUNS_SCRIPT)?.[1];
    if (name && scripts.has(name)) return [`pre${name}`, name, `post${name}`].flatMap((key) => scripts.get(key) ?? []);
    const [, program, targets] = part.match(RUNS_TARGETS) ?? [];
    const [target, ...others] = targets?.trim().split(" ") ?? [];
    if (target === undefined) return undefined;
    if (program === "just") return justRecipeFor(target, justfile);
    return others.length > 0 ? [target, ...others].map((each) => `make ${each}`) : recipeFor(target, makefile);
  };
  const expand = (command: string): string[] => {
    let cdPrefix = "";
    return partsOf(command).flatMap((part) => {
      if (part.startsWith("cd ")) cdPrefix += `${part} && `;
      if (!isTest(part)) return [];
      if (cdPrefix) return [cdPrefix + part];
      if (seen.has(part)) return [];
      seen.add(part);
      const body = bodyOf(part);
      called.push(...(body ?? []));
      return body?.flatMap(expand) ?? [part];
    });
  };
  return { tests: expand(check), called };
}

export async function runsAnyTest(checks: string[], root: Root): Promise<boolean> {
  return (await Promise.all(checks.map((check) => testsRunBy(check, root)))).flat().length > 0;
}
