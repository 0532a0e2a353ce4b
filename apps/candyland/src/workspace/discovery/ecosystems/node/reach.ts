import picomatch from "picomatch";
import type { Tree } from "../../tree.ts";

const TEST_FILE = /(^|\/)(tests?|__tests__)\/|(^|[/._-])(test|spec)(-[^/]*)?\.[cm]?[jt]sx?$/;

const RUNS_EVERY_PACKAGE =
  /(^| )(--workspaces|-ws|--ws|workspaces|turbo|lerna|nx|rush|moon|wireit)( |$)|^pnpm .*(?<= )(-r|--recursive)( |$)/;
const CHOOSES_PACKAGES = /(^| )(--filter|-F|--scope|--include|--from)[ =]/;
const EXCLUDES = /(?:^| )--(?:exclude|ignore)[ =]\S+/g;
/** Without a path argument, these runners search every folder for test files. */
const SEARCHES = /(^| )(jest|vitest|ava|bun test|(node|tsx)( \S+)* --test)( |$)/;

interface NestedPackage {
  folder: string;
  name: string | undefined;
}

const wordsOf = (command: string) =>
  command.split(/[\s="']+/).flatMap((word) => word.replace(/^\.\/|\/$|\.{3}$/g, "") || []);

function names(command: string, tree: Tree, { folder, name }: NestedPackage): boolean {
  const matches = (glob: string) => {
    const isMatch = picomatch(glob);
    return (
      isMatch(name ?? folder) || isMatch(folder) || tree.at(folder).all.some((path) => isMatch(`${folder}/${path}`))
    );
  };
  return wordsOf(command).some(
    (word) =>
      word === name ||
      `${folder}/`.startsWith(`${word}/`) ||
      word.startsWith(`${folder}/`) ||
      (/^[^!]*\*/.test(word) && matches(word)),
  );
}

/** Whether a command in the root of `tree` names the package, or runs in every package. */
export function visits(command: string, tree: Tree, pkg: NestedPackage): boolean {
  if (names(command.match(EXCLUDES)?.join(" ") ?? "", tree, pkg)) return false;
  return names(command, tree, pkg) || (RUNS_EVERY_PACKAGE.test(command) && !CHOOSES_PACKAGES.test(command));
}

/** Whether a test runner in the root of `tree` comes upon the package's tests by itself. */
export function searches(command: string, tree: Tree, { folder }: NestedPackage): boolean {
  const words = wordsOf(command);
  const isPath = (word: string, n: number) =>
    !/^(-c|-r|--(config|import|require|loader|env-file))$/.test(words[n - 1] ?? "") &&
    (word.includes("*") || tree.has(word) || tree.at(word).all.length > 0);
  const operands = words.slice(words.findIndex((word) => /^(jest|vitest|ava|node|tsx|test)$/.test(word)) + 1);
  const isNarrowed = command.startsWith("cd ") || words.some((word, n) => operands.includes(word) && isPath(word, n));
  return SEARCHES.test(command) && !isNarrowed && tree.at(folder).all.some((path) => TEST_FILE.test(path));
}
