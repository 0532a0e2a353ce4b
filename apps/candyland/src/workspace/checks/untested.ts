import { posix } from "node:path";
import { nearestFolder, type Root } from "../clone/root.ts";
import { splitFolder, unwrapped } from "../discovery/command-line.ts";
import { checksOf, discoverProjects, ecosystems, lintChecks } from "../discovery/discover.ts";
import { type Ecosystem, hasTests, type TestRun } from "../discovery/ecosystem.ts";
import { go } from "../discovery/ecosystems/go.ts";
import { node } from "../discovery/ecosystems/node/node.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { Tree } from "../discovery/tree.ts";
import { isUnder, languageOf, looksLikeTest, pathFrom } from "../test-changes/file-names.ts";
import { ranNoTest } from "../test-changes/test-counts.ts";
import { testsRunBy } from "./test-commands.ts";

const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|m|mm|cu)$/;
/** Only a test command that belongs to no ecosystem, such as the recipe of `make test`, can test these. */
const OTHER_SOURCE =
  /\.(swift|dart|exs?|erl|gleam|hs|clj|zig|lua|pm|[rR]|jl|nim|mli?|cr|f90|pl|elm|tcl|lisp|el|scm|rkt|hrl|clj[sc])$/;
const COMPILES =
  /(^|[\s;&|])(make|cmake|cmake-js|ctest|node-gyp|prebuildify|meson|ninja|emcc|cc|gcc|clang|[cg]\+\+|clang\+\+)(\s|$)/;

interface CheckOutput {
  command: string;
  output: string;
}

interface CheckedChange {
  /** The repo's files, with the change applied. */
  root: Root;
  base: Root;
  files: string[];
  /** The results of the repo's own checks. Checks that an agent chose do not count. */
  results: CheckOutput[];
  /** Whether the user named those checks. What such a test covers is unknown, so it counts for every file. */
  areNamed: boolean;
}

/** Tests that ran in a folder. They have no ecosystem if the command is unknown. */
interface Run extends TestRun {
  folder: string;
  ecosystem: Ecosystem | undefined;
}

const isSource = (file: string) =>
  [NATIVE_SOURCE, OTHER_SOURCE, ...ecosystems.map(({ source }) => source)].some((source) => source.test(file));

/** The changed files that no test ran on. Files other than source code count as tested if their project's tests ran. */
export async function untestedFiles({ root, base, files, results, areNamed }: CheckedChange): Promise<string[]> {
  const tree = await Tree.of(root);
  const ran = results.filter(({ output }) => !ranNoTest(output));
  if (areNamed) {
    const tests = await Promise.all(ran.map(({ command }) => testsIn(command, tree)));
    return tests.flat().length > 0 ? [] : files;
  }

  const before = await Tree.of(base);
  const notTests = [...(await notTestsOf(tree)), ...(await notTestsOf(before))];
  const runs: Run[] = [];
  for (const result of ran.filter(({ command }) => !notTests.includes(command))) {
    runs.push(...(await runsOf(result, tree)));
  }

  // A project with tests of its own is tested only by those, and they may have been left out.
  const testedFolders = new Set((await discoverProjects(tree)).filter(hasTests).map(({ folder }) => folder));
  const tested = new Set<string>();
  for (const run of runs) {
    const own = files.filter((file) => [undefined, run.folder].includes(nearestFolder(file, testedFolders)));
    const sources = run.ecosystem
      ? await sourcesCoveredBy(run.ecosystem, run, tree, files)
      : sourcesNear(run, tree, before, own);
    for (const file of [...own.filter((each) => !isSource(each)), ...sources]) tested.add(file);
  }
  return files.filter((file) => !tested.has(file));
}

/** The checks that are known only to build or to lint, whatever their commands look like. */
async function notTestsOf(tree: Tree): Promise<string[]> {
  const checks = (await discoverProjects(tree)).flatMap(checksOf).filter(({ kind }) => kind !== "test");
  return [...checks.map(({ command }) => command), ...(await lintChecks(tree))];
}

function testsIn(check: string, tree: Tree): Promise<string[]> {
  const { folder, command } = splitFolder(check);
  return testsRunBy(command, tree.at(folder));
}

const ecosystemOf = (command: string) => ecosystems.find(({ testCommand }) => testCommand.test(unwrapped(command)));

/** The tests that a check ran: its own, and those of other ecosystems that its script or its recipe leads to. */
async function runsOf({ command: check, output }: CheckOutput, tree: Tree): Promise<Run[]> {
  const { folder, command } = splitFolder(check);
  const commands = await testsIn(check, tree);
  if (commands.length === 0) return [];
  const inner = commands.map(splitFolder).map((each) => ({
    folder: posix.join(folder, each.folder),
    ecosystem: ecosystemOf(each.command),
    commands: [each.command],
    output,
  }));
  const ecosystem = ecosystemOf(command);
  // A package script may only be a short name for the tests of another language.
  const runsOnlyOthers = inner.every((run) => run.ecosystem && run.ecosystem !== ecosystem);
  if (!ecosystem || runsOnlyOthers) return inner;
  return [{ folder, ecosystem, commands, output }, ...inner.filter((run) => run.ecosystem)];
}

const familyOf = (file: string) => (NATIVE_SOURCE.test(file) ? "c" : languageOf(file));

/**
 * What an unknown command covers: the languages in which its folder has tests. If there are only scripts, which drive a
 * program from outside, it is the languages that the folder had before the change.
 */
function sourcesNear({ folder }: Run, tree: Tree, base: Tree, files: string[]): string[] {
  const tests = tree.at(folder).all.filter((path) => isSource(path) && looksLikeTest(path));
  const families = new Set((tests.length > 0 ? tests : base.at(folder).all).map(familyOf));
  return files.filter((file) => isUnder(file, folder) && families.has(familyOf(file)));
}

async function sourcesCoveredBy(ecosystem: Ecosystem, run: Run, repo: Tree, files: string[]): Promise<string[]> {
  const { folder } = run;
  const tree = repo.at(folder);
  const own = files.filter((file) => isUnder(file, folder)).map((file) => pathFrom(folder, file));
  const covered = [
    ...(await ecosystem.covered(
      tree,
      own.filter((file) => ecosystem.source.test(file)),
      run,
    )),
    ...(await nativeSourcesBuiltBy(
      ecosystem,
      tree,
      own.filter((file) => NATIVE_SOURCE.test(file)),
    )),
  ];
  return covered.map((file) => posix.join(folder, file));
}

/** The C and C++ files that are built for the tests, as for an addon or an extension. */
async function nativeSourcesBuiltBy(ecosystem: Ecosystem, tree: Tree, sources: string[]): Promise<string[]> {
  if (sources.length === 0) return [];
  // cgo compiles the C files in a Go package's folder.
  if (ecosystem === go) return sources.filter((file) => tree.foldersWith(go.source).includes(posix.dirname(file)));
  const scripts = ecosystem === node ? [...(await scriptsIn(tree, "."))] : [];
  const runBeforeTests = scripts.filter(([name]) => /^(pre|post)?(test|build|install|prepare)/.test(name));
  if (runBeforeTests.some(([, script]) => COMPILES.test(script))) return sources;
  const built = new Set(ecosystem.nativeBuild ? tree.foldersWith(ecosystem.nativeBuild) : []);
  return sources.filter((file) => nearestFolder(file, built));
}
