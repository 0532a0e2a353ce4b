import { posix } from "node:path";
import { nearestFolder, type Root } from "../clone/root.ts";
import { splitFolder, unwrapped } from "../discovery/command-line.ts";
import { checksOf, discoverProjects, ecosystems } from "../discovery/discover.ts";
import { type Ecosystem, hasTests, type TestRun } from "../discovery/ecosystem.ts";
import { go } from "../discovery/ecosystems/go.ts";
import { node } from "../discovery/ecosystems/node/node.ts";
import { scriptsIn } from "../discovery/ecosystems/node/package-json.ts";
import { Tree } from "../discovery/tree.ts";
import { isUnder } from "../test-changes/file-names.ts";
import { ranNoTest, testsRunIn } from "../test-changes/test-counts.ts";
import { testsRunBy } from "./test-commands.ts";

const NATIVE_SOURCE = /\.(c|cc|cpp|cxx|h|hh|hpp|hxx|m|mm|cu)$/;
/** Only a test command that belongs to no ecosystem, such as the recipe of `make test`, can test these. */
const OTHER_SOURCE = /\.(swift|dart|exs?|erl|gleam|hs|clj|zig|lua|pm|[rR]|jl|nim|mli?|cr|f90)$/;
const COMPILES =
  /(^|[\s;&|])(make|cmake|cmake-js|ctest|node-gyp|prebuildify|meson|ninja|emcc|cc|gcc|clang|[cg]\+\+|clang\+\+)(\s|$)/;

interface CheckOutput {
  command: string;
  output: string;
}

interface CheckedChange {
  /** The repo's files, with the change applied. */
  root: Root;
  files: string[];
  /** The results of the repo's own checks. Checks that an agent chose do not count. */
  results: CheckOutput[];
  /** Whether the user named those checks. What such a test covers is unknown, so it counts for every file. */
  areNamed: boolean;
}

/** Tests that ran in a folder. Without an ecosystem, they may have tested any language. */
interface Run extends TestRun {
  folder: string;
  ecosystem: Ecosystem | undefined;
}

const isSource = (file: string) =>
  [NATIVE_SOURCE, OTHER_SOURCE, ...ecosystems.map(({ source }) => source)].some((source) => source.test(file));

/** The changed files that no test ran on. Files other than source code count as tested if their project's tests ran. */
export async function untestedFiles({ root, files, results, areNamed }: CheckedChange): Promise<string[]> {
  const tree = await Tree.of(root);
  const ran = results.filter(({ output }) => !ranNoTest(output));
  if (areNamed) {
    const tests = await Promise.all(ran.map(({ command }) => testsIn(command, tree)));
    return tests.flat().length > 0 ? [] : files;
  }

  const projects = await discoverProjects(tree);
  const notTests = projects.flatMap(checksOf).flatMap(({ command, kind }) => (kind === "test" ? [] : command));
  const runs: Run[] = [];
  for (const result of ran.filter(({ command }) => !notTests.includes(command)))
    runs.push(...(await runsOf(result, tree)));

  const testedFolders = new Set(projects.filter(hasTests).map(({ folder }) => folder));
  const isOwnTo = ({ folder }: Run, file: string) => [undefined, folder].includes(nearestFolder(file, testedFolders));
  const tested = new Set<string>();
  for (const run of runs) {
    const own = files.filter((file) => isOwnTo(run, file));
    const plain = own.filter((file) => !isSource(file) || (!run.ecosystem && isUnder(file, run.folder)));
    for (const file of [...plain, ...(await sourcesCoveredBy(run, tree, files))]) tested.add(file);
  }
  return files.filter((file) => !tested.has(file));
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
  const known = inner.filter(({ ecosystem }) => ecosystem);
  const ecosystem = ecosystemOf(command);
  if (ecosystem) return [{ folder, ecosystem, commands, output }, ...known];
  // An unknown command may be a linter, unless it is called a test or reports some.
  return /^(make|just) test$/.test(unwrapped(command)) || testsRunIn(output) ? inner : known;
}

async function sourcesCoveredBy(run: Run, repo: Tree, files: string[]): Promise<string[]> {
  const { ecosystem, folder } = run;
  if (!ecosystem) return [];
  const tree = repo.at(folder);
  const own = files.filter((file) => isUnder(file, folder)).map((file) => posix.relative(`/${folder}`, `/${file}`));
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
