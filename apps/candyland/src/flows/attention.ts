import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { together } from "../engine/execution.ts";
import { listOf } from "../text.ts";
import { changesBetween } from "../workspace/diffs.ts";
import { lockfileAt } from "../workspace/ecosystems.ts";
import type { Repo } from "../workspace/repo.ts";
import type { Context } from "./context.ts";
import { covers } from "./file-claims.ts";
import { type Footing, footingIn, type Standing } from "./standing.ts";

const checkConfigs = [
  /(^|\/)(\.candyland\.json|(GNUm|M|m)akefile)$/,
  /(^|\/)(tsconfig[\w.-]*\.json|\.(mocharc|eslintrc|nycrc)[\w.]*|biome\.jsonc?)$/,
  /(^|\/)(jest|vitest|vite|karma|playwright|cypress|eslint|ava)\.(config|conf|workspace|setup)\.\w+$/,
  /(^|\/)(\.?pytest\.(ini|toml)|conftest\.py|tox\.ini|setup\.cfg|pyproject\.toml)$/,
  /(^|\/)(\.golangci\.\w+|\.cargo\/config\.toml)$/,
  /^\.github\/workflows\//,
];
const testFile = /(^|\/)(tests?|__tests__|specs?)\/|(^|\/)test[_.-][^/]*$|[._-](test|spec)\.\w+$/;

/** The parts of a package.json that say what its checks do. */
const PackageChecks = z.object({
  scripts: z.record(z.string(), z.string()).catch({}),
  jest: z.unknown().optional(),
  mocha: z.unknown().optional(),
  ava: z.unknown().optional(),
  eslintConfig: z.unknown().optional(),
});

function packageChecksIn(text: string | undefined) {
  try {
    return PackageChecks.parse(JSON.parse(text ?? "{}"));
  } catch {
    return PackageChecks.parse({});
  }
}

/** The words of the checks, and of every package script that they lead to. */
function wordsOf(checks: string[], scripts: Record<string, string>): Set<string> {
  const split = (command: string) => command.split(/[\s"'\\;&|=()]+/).map((word) => word.replace(/^\.\//, ""));
  const words = new Set(checks.flatMap(split));
  for (const word of words) {
    const called = Object.entries(scripts).filter(([name]) => [word, `pre${word}`, `post${word}`].includes(name));
    for (const next of called.flatMap(([, script]) => split(script))) words.add(next);
  }
  return words;
}

/** Changes that could make a green check mean less than it seems: to the checks themselves, and deleted tests. */
export async function weakenings(repo: Repo, { base, head, checks }: Footing): Promise<string[]> {
  const changes = await changesBetween(repo.clone.git, base, head);
  const root = await repo.clone.rootAt(base);
  const named = wordsOf(checks, packageChecksIn(await root.read("package.json")).scripts);
  const packageChecksAt = async (commit: string, file: string) =>
    packageChecksIn(await repo.clone.readFile(commit, file));
  const configs: string[] = [];
  for (const { file } of changes) {
    const isPackage = /(^|\/)package\.json$/.test(file);
    const counts = isPackage
      ? !isDeepStrictEqual(await packageChecksAt(base, file), await packageChecksAt(head, file))
      : checkConfigs.some((pattern) => pattern.test(file)) || named.has(file);
    if (counts) configs.push(file);
  }
  const deleted = changes.filter(({ status, file }) => status === "D" && testFile.test(file)).map(({ file }) => file);
  return [
    ...(configs.length > 0 ? [`Check scripts or configuration changed in ${repo.name}: ${listOf(configs, 30)}.`] : []),
    ...(deleted.length > 0 ? [`Tests were deleted or moved in ${repo.name}: ${listOf(deleted, 30)}.`] : []),
  ];
}

/** The weakenings in every repo that has changed. */
export async function weakeningsOf(
  context: Context,
  work: { standing: Standing; changed: string[] },
): Promise<string[]> {
  const found = work.changed.map((name) => weakenings(context.repo(name), footingIn(work.standing, name)));
  return (await together(found)).flat();
}

/** The paths that a task changed and had not claimed. */
export async function trespasses(
  repo: Repo,
  task: { id: string; files: string[]; start: string | null; commit: string },
): Promise<string[]> {
  if (task.files.length === 0 || !task.start) return [];
  const changed = (await changesBetween(repo.clone.git, task.start, task.commit)).map(({ file }) => file);
  const outside = changed.filter((file) => !lockfileAt(file) && !task.files.some((claim) => covers(claim, file)));
  return outside.length > 0 ? [`Task ${task.id} changed paths outside its files: ${listOf(outside, 30)}.`] : [];
}
