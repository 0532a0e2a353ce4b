import { posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import type { Root } from "../../../clone/root.ts";
import { isOwn, type Tree } from "../../tree.ts";

export const PACKAGE_JSON = /^package\.json$/;

const Table = z.record(z.string(), z.unknown()).catch({});
const Globs = z.array(z.string());
const PackageJson = z.object({
  name: z.string().optional().catch(undefined),
  scripts: Table,
  dependencies: Table,
  devDependencies: Table,
  peerDependencies: Table,
  optionalDependencies: Table,
  packageManager: z.string().catch(""),
  workspaces: z.union([Globs, z.object({ packages: Globs }).transform(({ packages }) => packages)]).catch([]),
});
const PnpmWorkspace = z.object({ packages: Globs.optional() });

export interface Package {
  name: string | undefined;
  scripts: Map<string, string>;
  dependsOn: string[];
  packageManager: string;
  workspaces: string[];
}

/** A package.json that does not parse counts as empty: fixing it may be the very work that was asked for. */
function parsed(text: string): z.infer<typeof PackageJson> {
  try {
    return PackageJson.parse(JSON.parse(text));
  } catch {
    return PackageJson.parse({});
  }
}

export async function packageIn(root: Root, folder = "."): Promise<Package> {
  const { name, packageManager, workspaces, ...json } = parsed(
    (await root.read(posix.join(folder, "package.json"))) ?? "",
  );
  const scripts = Object.entries(json.scripts).filter(
    (entry): entry is [string, string] => typeof entry[1] === "string",
  );
  const needed = {
    ...json.dependencies,
    ...json.devDependencies,
    ...json.peerDependencies,
    ...json.optionalDependencies,
  };
  return { name, packageManager, workspaces, scripts: new Map(scripts), dependsOn: Object.keys(needed) };
}

export const scriptsIn = async (root: Root, folder: string): Promise<Map<string, string>> =>
  (await packageIn(root, folder)).scripts;

/** The members of the workspace in the root of `tree`, by folder. Each comes after those that it depends on. */
export async function membersOf(tree: Tree): Promise<Map<string, Package>> {
  const { packages } = await tree.parse("pnpm-workspace.yaml", parseYaml, PnpmWorkspace);
  const globs = (packages ?? (await packageIn(tree)).workspaces).map((glob) => glob.replace(/(?<=^!?)\.\/|\/$/g, ""));
  const ignore = globs.filter((glob) => /^!./.test(glob)).map((glob) => glob.slice(1));
  const isMember = picomatch(
    globs.filter((glob) => /^[^!]/.test(glob)),
    { ignore },
  );

  const members = new Map<string, Package>();
  for (const folder of globs.length > 0 ? tree.foldersWith(PACKAGE_JSON) : []) {
    if (folder === "." || !isMember(folder) || !isOwn(folder)) continue;
    const member = await packageIn(tree, folder);
    // A member's own name, such as `docs` or `templates`, rules it out only if it has no tests.
    if (isOwn(`${folder}/`) || member.scripts.has("test")) members.set(folder, member);
  }
  return inDependencyOrder(members);
}

function inDependencyOrder(members: Map<string, Package>): Map<string, Package> {
  const folders = new Map([...members].map(([folder, { name }]) => [name, folder]));
  const ordered = new Map<string, Package>();
  const seen = new Set<string>();
  const visit = (folder: string) => {
    const member = members.get(folder);
    if (!member || seen.has(folder)) return;
    seen.add(folder);
    for (const dependency of member.dependsOn.flatMap((name) => folders.get(name) ?? [])) visit(dependency);
    ordered.set(folder, member);
  };
  for (const folder of members.keys()) visit(folder);
  return ordered;
}
