import { posix } from "node:path";
import picomatch from "picomatch";
import { z } from "zod";
import { nearestFolder } from "../../clone/root.ts";
import { quoted } from "../command-line.ts";
import { build, type Ecosystem, type Project, test } from "../ecosystem.ts";
import { outermost, type Tree } from "../tree.ts";

const MANIFEST = /^Cargo\.toml$/;

const Paths = z.array(z.string().transform((path) => posix.join(path, ".").replace(/\/$/, ""))).catch([]);
const Dependencies = z.record(z.string(), z.object({ path: z.string().optional() }).catch({})).catch({});
const CargoToml = z.object({
  package: z.object({ name: z.string() }).optional().catch(undefined),
  dependencies: Dependencies,
  "dev-dependencies": Dependencies,
  "build-dependencies": Dependencies,
  workspace: z.object({ members: Paths, exclude: Paths, dependencies: Dependencies }).optional().catch(undefined),
});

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

/** Without `--workspace`, cargo skips the other members if the workspace's root is also a package. */
const wholeWorkspace = (subcommand: string) => `cargo ${subcommand} --workspace`;

async function projects(tree: Tree): Promise<Project[]> {
  const found: Project[] = [];
  for (const folder of outermost(tree.projectFolders(MANIFEST))) {
    const checks = [build(wholeWorkspace("check")), test(wholeWorkspace("test"))];
    found.push({ folder, program: "cargo", setup: [], checks });
    for (const member of await membersOf(tree.at(folder))) {
      const name = (await manifestIn(tree.at(folder).at(member))).package?.name;
      if (name === undefined) continue;
      const shares = ["check", "test"].map((subcommand) => ({
        folder,
        whole: wholeWorkspace(subcommand),
        own: `cargo ${subcommand} --package ${quoted(name)}`,
      }));
      found.push({ folder: posix.join(folder, member), program: "cargo", setup: [], checks: [], name, shares });
    }
  }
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
