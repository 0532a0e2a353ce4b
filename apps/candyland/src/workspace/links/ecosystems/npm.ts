import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { shellQuoted } from "../../../text/strings.ts";
import { readRegularText } from "../../files/regular-file.ts";
import { lockfiles } from "../../setup/lockfiles.ts";
import type { Dependency, Linker, Redirection } from "../linker.ts";
import { foldersUpFrom, type WorkArea } from "../work-area.ts";

const MANAGERS: Record<string, string> = {
  "pnpm-lock.yaml": "pnpm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
  "package-lock.json": "npm",
  "npm-shrinkwrap.json": "npm",
};
const LOCKFILES = Object.keys(MANAGERS);
const FIELDS = [
  "dependencies",
  "optionalDependencies",
  "peerDependencies",
  "devDependencies",
  "overrides",
  "resolutions",
] as const;

/** The field that marks a packed library's package.json. It holds the archive's path. */
const MARK = "candylandLink";

const Table = z.record(z.string(), z.unknown()).optional();
const PackageJson = z.looseObject({
  name: z.string().optional(),
  private: z.unknown().optional(),
  packageManager: z.string().optional(),
  scripts: Table,
  dependencies: Table,
  optionalDependencies: Table,
  peerDependencies: Table,
  devDependencies: Table,
  overrides: Table,
  resolutions: Table,
});
type PackageJson = z.infer<typeof PackageJson>;

/** zod would reorder the keys, to which a formatter among the checks may object. */
function parse(text = "{}"): PackageJson {
  const json = JSON.parse(text);
  PackageJson.parse(json);
  return json;
}

function entriesOf(json: PackageJson) {
  return FIELDS.flatMap((field) => {
    const table = json[field] ?? {};
    return Object.entries(table).flatMap(([key, range]) => {
      if (typeof range !== "string") return [];
      const dependency: Dependency = {
        name: range.match(/^npm:(@?[^@]+)/)?.[1] ?? key,
        path: range.match(/^(?:file:|link:|portal:|(?=\.{0,2}\/))(.+)/)?.[1],
        isForDevelopment: !/^(optional|peer)?dependencies$/i.test(field),
      };
      return [{ field, table, key, dependency }];
    });
  });
}

function redirect(json: PackageJson, { packageFor, added }: Redirection): PackageJson {
  const install = (key: string, location: string) => {
    if (json.dependencies?.[key] === undefined)
      json.devDependencies = { ...json.devDependencies, [key]: `file:${location}` };
  };
  for (const { field, table, key, dependency } of entriesOf(json)) {
    const location = packageFor(dependency)?.location;
    if (!location) continue;
    // A peer must be a range, and the library may not have the version yet that this one asks for.
    table[key] = field === "peerDependencies" ? "*" : `file:${location}`;
    if (field === "peerDependencies") install(key, location);
  }
  for (const { name, location } of added) install(name, location);
  return json;
}

/** The package manager of the project that `folder` is part of, with its lockfile if it has one. */
function projectOf(area: WorkArea, folder: string) {
  const { folder: root, names } = area.nearest(folder, LOCKFILES) ?? { folder, names: [] };
  const named = parse(area.read(join(root, "package.json"))).packageManager?.split("@")[0];
  const name = names.find((name) => MANAGERS[name] === named) ?? names[0] ?? "";
  const manager = MANAGERS[name] ?? Object.values(MANAGERS).find((manager) => manager === named) ?? "npm";
  return { root, lockfile: lockfiles[name], manager };
}

function packCommand(manager: string, output: string): string {
  if (manager === "yarn") {
    const [file, isClassic] = [shellQuoted(join(output, "packed.tgz")), "yarn --version | grep -q '^1[.]'"];
    return `if ${isClassic}; then yarn pack --filename ${file}; else yarn pack --out ${file}; fi`;
  }
  return `${manager === "bun" ? "bun pm pack --destination" : `${manager} pack --pack-destination`} ${shellQuoted(output)}`;
}

/** A library is packed as it would be for a release, and the consumer's package manager installs that archive. */
export const npm: Linker = {
  manifests: /(^|\/)package\.json$/,
  lockfiles: LOCKFILES,

  read(text) {
    const json = parse(text);
    const dependencies = entriesOf(json).map(({ dependency }) => dependency);
    return { name: json.name, isPrivate: Boolean(json.private), dependencies };
  },

  rewrite(text, _file, redirection) {
    const indent = text.match(/^[ \t]+/m)?.[0] ?? "  ";
    return `${JSON.stringify(redirect(parse(text), redirection), null, indent)}\n`;
  },

  /** A workspace's own `build` knows the order of its packages. */
  async compile(library, folder) {
    const { root, manager } = projectOf(library, folder);
    const withBuild = [root, folder].find((folder) => parse(library.read(join(folder, "package.json"))).scripts?.build);
    if (withBuild) await library.runOnce(`${manager} run build`, withBuild);
  },

  async pack({ library, folder, output, redirection }) {
    await library.run(packCommand(projectOf(library, folder).manager, output), folder);
    await library.run("tar -xzf ./*.tgz", output);
    const [manifest, archive] = [join(output, "package", "package.json"), join(output, "linked.tgz")];
    const json = redirect(parse(library.read(manifest)), redirection);
    await library.write(manifest, JSON.stringify({ ...json, [MARK]: archive }, null, 2));
    await library.run("tar -czf linked.tgz package", output);
    return archive;
  },

  async updateLockfile(consumer, folder) {
    const { root, lockfile } = projectOf(consumer, folder);
    // Yarn otherwise refuses to write its lockfile when `CI` is set.
    if (lockfile) await consumer.runOnce(lockfile.regenerate, root, { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" });
  },

  /** pnpm would see that the restored manifest differs from what is installed, and install again before a script. */
  configure: async () => ({ pnpm_config_verify_deps_before_run: "false" }),

  async otherCopy(consumer, folder, { name, location }) {
    for (const above of foldersUpFrom(folder)) {
      const plugAndPlay = consumer.read(join(above, ".pnp.cjs"));
      if (plugAndPlay) return plugAndPlay.includes(basename(dirname(location))) ? undefined : "the one in .pnp.cjs";
      const installed = join(above, "node_modules", name);
      const manifest = join(consumer.path, installed, "package.json");
      if (!existsSync(manifest)) continue;
      // pnpm installs through symbolic links.
      return readRegularText(realpathSync(manifest))?.includes(JSON.stringify(location)) ? undefined : installed;
    }
    return undefined;
  },
};
