import { z } from "zod";
import { listOf } from "../text.ts";
import { changesBetween } from "../workspace/diffs.ts";
import { lockfileAt } from "../workspace/ecosystems.ts";
import type { Repo } from "../workspace/repo.ts";
import { covers } from "./file-claims.ts";
import type { Footing } from "./standing.ts";

const checkConfig =
  /(^|\/)(\.candyland\.json|tsconfig[\w.-]*\.json|(jest|vitest|vite|karma|playwright|cypress|eslint|ava)\.(config|conf|workspace|setup)\.\w+|\.(mocharc|eslintrc|nycrc)[\w.]*|biome\.jsonc?|\.?pytest\.(ini|toml)|conftest\.py|tox\.ini|setup\.cfg|pyproject\.toml|(GNUm|M|m)akefile|\.golangci\.\w+|\.cargo\/config\.toml)$|^\.github\/workflows\//;
const testFile = /(^|\/)(tests?|__tests__|specs?)\/|(^|\/)test[_.-][^/]*$|[._-](test|spec)\.\w+$/;

const Scripts = z.object({ scripts: z.record(z.string(), z.unknown()) });

async function scriptsAt(repo: Repo, commit: string, file: string): Promise<string> {
  try {
    return JSON.stringify(Scripts.parse(JSON.parse((await repo.clone.readFile(commit, file)) ?? "")).scripts);
  } catch {
    return "";
  }
}

/** Changes that could make a green check mean less than it seems: to the checks themselves, and deleted tests. */
export async function weakenings(repo: Repo, { base, head, checks }: Footing): Promise<string[]> {
  const changes = await changesBetween(repo.clone.git, base, head);
  const commands = [...checks, await scriptsAt(repo, base, "package.json")].join(" ");
  const named = new Set(commands.split(/[\s"'\\;&|]+/).map((word) => word.replace(/^\.\//, "")));
  const configs: string[] = [];
  for (const { file } of changes) {
    const isPackage = /(^|\/)package\.json$/.test(file);
    const counts = isPackage
      ? (await scriptsAt(repo, base, file)) !== (await scriptsAt(repo, head, file))
      : checkConfig.test(file) || named.has(file);
    if (counts) configs.push(file);
  }
  const deleted = changes.filter(({ status, file }) => status === "D" && testFile.test(file)).map(({ file }) => file);
  return [
    ...(configs.length > 0 ? [`Check scripts or configuration changed in ${repo.name}: ${listOf(configs, 30)}.`] : []),
    ...(deleted.length > 0 ? [`Tests were deleted or moved in ${repo.name}: ${listOf(deleted, 30)}.`] : []),
  ];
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
