import { posix } from "node:path";
import { openedPathsIn, REPO_SETTINGS_FILE } from "../../config/settings/repo-settings.ts";
import { listOf } from "../../text/strings.ts";
import { type CheckTrace, isTarget } from "./check-trace.ts";
import { type ChangedFile, type TreeChange, tracesOf, versionsOf } from "./file-kinds.ts";
import { isProgramSource, isReadElsewhere, languageOf, looksLikeTest } from "./file-names.ts";
import { manifestAt } from "./manifests.ts";
import { firstTestsOf, oldTestEdits } from "./old-tests.ts";
import { assertionsIn, casesIn, type Finder, skipsIn, todosIn, unfinishedIn } from "./test-syntax.ts";

type Versions = ChangedFile & { before: string; after: string };
/** How many tests the checks ran on the head, and with the base's own tests put back. */
type Counts = { head: number | undefined; old: number | undefined };

async function withVersions(change: TreeChange, classified: ChangedFile[]): Promise<Versions[]> {
  const files: Versions[] = [];
  for (const each of classified.filter(({ kind }) => kind !== "other")) {
    files.push({ ...each, ...(await versionsOf(change, each)) });
  }
  return files;
}

function marksIn(files: Versions[], findUnfinished = unfinishedIn) {
  const sources = files.filter(({ kind }) => kind === "source");
  const testCode = files.filter(
    ({ kind, file }) => isProgramSource(file) && (kind !== "source" || looksLikeTest(file) || file.endsWith(".rs")),
  );
  return { skipped: placesOf(gains(testCode, skipsIn)), unfinished: placesOf(gains(sources, findUnfinished)) };
}

/** The places at which the change skips a test, and those at which it leaves a TODO. */
export const addedMarks = async (change: TreeChange, classified: ChangedFile[]) =>
  marksIn(await withVersions(change, classified), todosIn);

/** What could make green checks mean less than they seem, in sentences for a reviewer. */
export async function testWarnings(change: TreeChange, classified: ChangedFile[], counts: Counts): Promise<string[]> {
  const files = await withVersions(change, classified);
  const traces = await tracesOf(change);
  const tests = files.filter(({ kind }) => kind === "test");
  const { skipped, unfinished } = marksIn(files);

  const { repo } = change;
  const sentence = (start: string, items: string[]) =>
    items.length > 0 ? [`${start} in ${repo}: ${listOf(items, 30)}.`] : [];
  const { head, old } = counts;
  return [
    ...sentence("Check scripts or configuration changed", await changedConfigs(change, files, traces)),
    ...sentence("Once this is merged, the sandbox opens more to agents", await newlyOpenedPaths(change, classified)),
    ...sentence("Tests were deleted or moved", deletedTests(tests)),
    ...sentence("Tests were newly marked as skipped, only or todo", skipped),
    ...sentence("Existing tests lost cases or assertions", weakenedTests(tests)),
    ...(head !== undefined && old !== undefined && head < old
      ? [`Fewer tests run in ${repo}: ${head} with the change, and ${old} with the base's own tests.`]
      : []),
    ...sentence("No check runs the new tests", await testsNotRun(change, files, traces[1], counts)),
    ...sentence("Code was newly marked as unfinished", unfinished),
  ];
}

async function newlyOpenedPaths(change: TreeChange, classified: ChangedFile[]): Promise<string[]> {
  const settings = classified.find(({ file }) => file === REPO_SETTINGS_FILE);
  if (!settings) return [];
  const { before, after } = await versionsOf(change, settings);
  const [old, now] = [openedPathsIn(before), openedPathsIn(after)];
  return (["write", "read"] as const).flatMap((access) =>
    now[access].filter((path) => !old[access].includes(path)).map((path) => `${path} (${access})`),
  );
}

/** The files that have more of something than before, leaving out lines that only moved within the change. */
function gains(files: Versions[], find: Finder) {
  const found = files.map((each) => ({ ...each, old: find(each.file, each.before), now: find(each.file, each.after) }));
  const unmatched = new Map<string, number>();
  const claim = (text: string) => {
    const left = unmatched.get(text) ?? 0;
    if (left > 0) unmatched.set(text, left - 1);
    return left > 0;
  };
  const release = (text: string) => unmatched.set(text, (unmatched.get(text) ?? 0) + 1);

  for (const { old } of found) for (const { text } of old) release(text);
  // A file that did not grow claims its lines first, so that a copy of one of them counts as new.
  const grown = found.filter(({ old, now }) => now.length > old.length);
  for (const { old, now } of found) if (now.length <= old.length) for (const { text } of now) claim(text);
  return grown
    .map(({ file, status, old, now }) => {
      const lines = now.filter(({ text }) => !claim(text)).map(({ line }) => line);
      return { file, status, lines, count: Math.min(lines.length, now.length - old.length) };
    })
    .filter(({ count }) => count > 0);
}

const placesOf = (gained: ReturnType<typeof gains>) =>
  gained.flatMap(({ file, lines }) => [...new Set(lines)].map((line) => `${file}:${line}`));

function weakenedTests(tests: Versions[]): string[] {
  const reversed = tests
    .filter(({ file }) => isProgramSource(file))
    .map((each) => ({ ...each, before: each.after, after: each.before }));
  const losses = [casesIn, assertionsIn].flatMap((find) => gains(reversed, find));
  const emptied = tests.filter(
    ({ status, file, before, after }) => status === "M" && isProgramSource(file) && !after.trim() && before.trim(),
  );
  const lost = [...losses, ...emptied.filter(({ file }) => !file.endsWith("__init__.py"))];
  return [...new Set(lost.filter(({ status }) => status !== "D").map(({ file }) => file))];
}

function deletedTests(tests: Versions[]): string[] {
  // A test that moves has to adjust its relative imports.
  const contentOf = (text: string) => text.replace(/(["'])\.\.?\/[^"'\n]*/g, "$1").replace(/\s+/g, "");
  const added = new Set(tests.filter(({ status }) => status === "A").map(({ after }) => contentOf(after)));
  return tests.filter(({ status, before }) => status === "D" && !added.has(contentOf(before))).map(({ file }) => file);
}

async function changedConfigs(change: TreeChange, files: Versions[], traces: [CheckTrace, CheckTrace]) {
  const startsTesting = await firstTestsOf(change, files, traces[0]);
  const edits = await oldTestEdits(change, files);
  const newTests = files.filter(({ kind, status }) => kind === "test" && status === "A").map(({ file }) => file);
  const names = new Set(newTests.flatMap((file) => [posix.basename(file), posix.parse(file).name]));
  const withoutNewTests = (text: string) =>
    text
      .replace(/( && node( --test)?)? ([\w./-]+\.\w+)(?![\w./-])/g, (all, _, __, path) =>
        names.has(posix.basename(path)) ? "" : all,
      )
      .replace(/^\[\[test\]\]\nname = "(.*)"(\n\w.*)*/gm, (all, name) => (names.has(name) ? "" : all))
      .replace(/\n+/g, "\n")
      .trim();

  return files
    .filter((each) => {
      const { kind, file, before, after } = each;
      if (kind !== "check-config") return false;
      if (isReadElsewhere(file)) return true;
      if (startsTesting(each) && !Object.hasOwn(edits, file)) return false;
      const partOf = manifestAt(file, traces)?.checkPart ?? String;
      const [old, now] = [partOf(before), partOf(after)];
      return old === now || old.replace(/\n+/g, "\n").trim() !== withoutNewTests(now);
    })
    .map(({ file }) => file);
}

const FINDS_FILES = /\b(readdir|glob|discover|listdir|iterdir|pytest\.main|spawn|exec|subprocess)/i;

async function testsNotRun(change: TreeChange, files: Versions[], trace: CheckTrace, { head, old }: Counts) {
  const tests = files.filter(({ kind }) => kind === "test");
  const grown = gains(tests, casesIn).filter(({ file }) => !trace.executed.has(file));
  if (grown.length === 0) return [];
  const notRun = new Set<string>();

  if (head !== undefined && head === old) {
    // The counts say something only about files that differ between the two runs, and only if no case went away.
    const edits = await oldTestEdits(change, files);
    const total = (side: "before" | "after") => tests.flatMap((each) => casesIn(each.file, each[side])).length;
    const isCounted = (file: string) =>
      /^(js|py|rs|jvm|rb)$/.test(languageOf(file)) || (file.endsWith(".go") && !trace.hasQuietGoTests);
    const gained = grown.reduce((sum, { count }) => sum + count, 0);
    for (const { file } of total("after") - total("before") >= gained ? grown : []) {
      if (Object.hasOwn(edits, file) && isCounted(file)) notRun.add(file);
    }
  }

  const named = [...trace.targets, ...trace.executed.keys()].filter((file) => !file.includes("*"));
  if (!trace.discoversTests && trace.targets.size + trace.executed.size > 0) {
    const texts = await Promise.all(named.map(async (file) => (await change.head.read(file)) ?? ""));
    const mayLoad = (file: string) =>
      texts.some((text) => FINDS_FILES.test(text) || text.includes(posix.parse(file).name));
    for (const { file, status } of grown) {
      if (status === "A" && !isTarget(file, trace) && !mayLoad(file)) notRun.add(file);
    }
  }
  return [...notRun];
}
