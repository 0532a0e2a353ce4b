import { z } from "zod";
import { type Ecosystem, type Project, test } from "../ecosystem.ts";
import { outside, type Tree } from "../tree.ts";

const CONFIG = /^phpunit(\.xml(\.dist)?|\.dist\.xml)$/;
const MANIFEST = /^composer\.json$/;

const Table = z.record(z.string(), z.unknown()).catch({});
const ComposerJson = z.object({
  name: z.string().optional().catch(undefined),
  require: Table,
  "require-dev": Table,
  scripts: Table,
});

async function projectIn(tree: Tree, folder: string): Promise<Project[]> {
  const manifest = await tree.parse("composer.json", JSON.parse, ComposerJson);
  const dependsOn = Object.keys({ ...manifest.require, ...manifest["require-dev"] });
  const isConfigured = tree.files.some((name) => CONFIG.test(name));
  const testFolder = tree.all.find((path) => /^tests?\/.*Test\.php$/.test(path))?.split("/")[0];
  const hasScript = /phpunit|pest|paratest|artisan test|codecept|phpspec/.test(String(manifest.scripts.test));
  if (!isConfigured && !testFolder && !hasScript) return [];

  const runner = dependsOn.includes("pestphp/pest") ? "pest" : "phpunit";
  const isInstalled = dependsOn.some((name) => /^(pestphp\/pest|phpunit\/phpunit)$/.test(name));
  const direct = [isInstalled ? `composer exec -- ${runner}` : runner, ...(isConfigured ? [] : [testFolder])].join(" ");
  const usesComposer = tree.has("composer.json");
  return [
    {
      folder,
      program: usesComposer ? "composer" : "phpunit",
      setup: usesComposer ? ["composer install --no-interaction"] : [],
      checks: [test(hasScript ? "composer run-script --timeout=0 test" : direct)],
      name: manifest.name,
      dependsOn,
    },
  ];
}

async function projects(tree: Tree): Promise<Project[]> {
  const found: Project[] = [];
  for (const folder of new Set([".", ...tree.projectFolders(MANIFEST)])) {
    const own = tree.at(folder);
    // The components of a framework are tested from its root, and list no test runner of their own.
    const isComponent =
      found[0]?.folder === "." && !/phpunit\/phpunit|pest/.test((await own.read("composer.json")) ?? "");
    if (!isComponent) found.push(...(await projectIn(own, folder)));
  }
  return found;
}

export const php: Ecosystem = {
  manifests: ["composer.json"],
  source: /\.php$/,
  testCommand: /^((composer exec -- |(php )?(\.\/)?vendor\/bin\/)?(phpunit|pest)|composer (run-script \S+ )?test)( |$)/,
  projects,
  covered: async (tree, sources) =>
    outside([...tree.foldersWith(CONFIG), ...tree.foldersLockedBy(/^composer\.lock$/)], sources),
};
