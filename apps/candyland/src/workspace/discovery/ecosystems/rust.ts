import { posix } from "node:path";
import picomatch from "picomatch";
import { z } from "zod";
import { nearestFolder } from "../../clone/root.ts";
import { quoted } from "../command-line.ts";
import { build, type Check, type Ecosystem, type Project, test } from "../ecosystem.ts";
import { outermost, type Tree } from "../tree.ts";

const MANIFEST = /^Cargo\.toml$/;

const Paths = z.array(z.string().transform((path) => posix.join(path, ".").replace(/\/$/, ""))).catch([]);
const Dependencies = z.record(z.string(), z.object({ path: z.string().optional() }).catch({})).catch({});
const CargoToml = z.object({
  package: z.object({ name: z.string() }).optional().catch(undefined),
  features: z.record(z.string(), z.array(z.string())).catch({}),
  dependencies: Dependencies,
  "dev-dependencies": Dependencies,
  "build-dependencies": Dependencies,
  workspace: z.object({ members: Paths, exclude: Paths, dependencies: Dependencies }).optional().catch(undefined),
});
type CargoToml = z.infer<typeof CargoToml>;

const manifestIn = (tree: Tree) => tree.toml("Cargo.toml", CargoToml);

/** The folders of the workspace's members: those that it lists, and what they depend on by path. */
async function membersOf(tree: Tree): Promise<string[]> {
  const { workspace } = await manifestIn(tree);
  if (!workspace) return [];
  const crates = tree.foldersWith(MANIFEST).filter((folder) => {
    const isExcluded = workspace.exclude.some((path) => `${folder}/`.startsWith(`${path}/`));
    return workspace.members.includes(folder) || !isExcluded;
  });
  const members = new Set([".", ...crates.filter((folder) => picomatch.isMatch(folder, workspace.members))]);
  for (const member of members) {
    const manifest = await manifestIn(tree.at(member));
    const used = { ...manifest.dependencies, ...manifest["dev-dependencies"], ...manifest["build-dependencies"] };
    for (const [name, { path }] of Object.entries(used)) {
      const folder = path === undefined ? workspace.dependencies[name]?.path : posix.join(member, path);
      const crate = crates.find((each) => folder !== undefined && posix.join(folder, "/") === `${each}/`);
      if (crate) members.add(crate);
    }
  }
  return [...members].slice(1);
}

const hasOptionalFeatures = ({ features }: CargoToml) =>
  Object.keys(features).some((name) => name !== "default" && !features.default?.includes(name));

/** Code behind a feature is not even compiled by default. Features may conflict, or need another compiler. */
const ALL_FEATURES: Check = { ...test("cargo test --workspace --all-features"), isOptional: true };

async function workspaceIn(tree: Tree, folder: string): Promise<Project[]> {
  const members = new Map<string, CargoToml>();
  for (const member of await membersOf(tree)) members.set(member, await manifestIn(tree.at(member)));
  const withFeatures = [await manifestIn(tree), ...members.values()].some(hasOptionalFeatures);
  // Without `--workspace`, cargo skips the other members if the workspace's root is also a package.
  const checks = [build("cargo check --workspace"), test("cargo test --workspace")];
  if (withFeatures) checks.push(ALL_FEATURES);

  const found: Project[] = [{ folder, program: "cargo", setup: [], checks }];
  for (const [member, manifest] of members) {
    const name = manifest.package?.name;
    if (name === undefined) continue;
    const shares = checks.map(({ command: whole }) => {
      return { folder, whole, own: whole.replace("--workspace", () => `--package ${quoted(name)}`) };
    });
    found.push({ folder: posix.join(folder, member), program: "cargo", setup: [], checks: [], name, shares });
  }
  return found;
}

async function projects(tree: Tree): Promise<Project[]> {
  const found: Project[] = [];
  for (const folder of outermost(tree.projectFolders(MANIFEST)))
    found.push(...(await workspaceIn(tree.at(folder), folder)));
  return found;
}

export const rust: Ecosystem = {
  manifests: ["Cargo.toml"],
  source: /\.rs$/,
  testCommand: /^cargo (test|nextest run)( |$)/,
  nativeBuild: /^build\.rs$/,
  projects,
  async covered(tree, sources, { commands }) {
    const crates = new Set(tree.foldersWith(MANIFEST));
    const isWhole = commands.some((command) => / --(workspace|all)( |$)/.test(command));
    const members = isWhole || !(await manifestIn(tree)).package ? await membersOf(tree) : [];
    return sources.filter((file) => [".", ...members].includes(nearestFolder(file, crates) ?? "."));
  },
};
