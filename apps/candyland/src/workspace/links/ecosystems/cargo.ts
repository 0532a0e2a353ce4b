import { join } from "node:path";
import { parse, stringify } from "smol-toml";
import type { Dependency, Linker } from "../linker.ts";
import { tableAt, tablesIn } from "./toml.ts";

const SECTIONS = ["dependencies", "build-dependencies", "dev-dependencies"];
const SOURCE_KEYS = ["version", "registry", "git", "branch", "tag", "rev", "path"];
const CRATES_IO = "crates-io";

const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

/** A member's `workspace = true` leads to an entry in the workspace's own manifest, so it is left out. */
function entriesOf(manifest: unknown) {
  const owners = [manifest, tableAt(manifest, "workspace"), ...tablesIn(tableAt(manifest, "target"))];
  const sections = [
    ...owners.flatMap((owner) => SECTIONS.map((name) => ({ name, table: tableAt(owner, name) }))),
    ...tablesIn(tableAt(manifest, "patch")).map((table) => ({ name: "patch", table })),
  ];
  return sections.flatMap(({ name: section, table }) =>
    Object.keys(table).flatMap((key) => {
      const details = tableAt(table, key);
      const path = textOf(details.path);
      const dependency: Dependency = {
        name: textOf(details.package) ?? key,
        path,
        source: path ? undefined : (textOf(details.git) ?? textOf(details.registry) ?? CRATES_IO),
        isForDevelopment: section === "dev-dependencies",
      };
      return details.workspace ? [] : [{ table, key, details, dependency }];
    }),
  );
}

/** The dependency becomes a path with no version, so that it holds whichever version the consumer asks for. */
export const cargo: Linker = {
  manifests: /(^|\/)Cargo\.toml$/,
  lockfiles: ["Cargo.lock"],

  read(text) {
    const manifest = parse(text);
    const { name, publish } = tableAt(manifest, "package");
    const dependencies = entriesOf(manifest).map(({ dependency }) => dependency);
    return { name: textOf(name), isPrivate: publish === false, dependencies };
  },

  rewrite(text, _file, { packageFor }) {
    const manifest = parse(text);
    for (const { table, key, details, dependency } of entriesOf(manifest)) {
      const path = packageFor(dependency)?.location;
      const kept = Object.entries(details).filter(([name]) => !SOURCE_KEYS.includes(name));
      if (path) table[key] = { ...Object.fromEntries(kept), path };
    }
    return stringify(manifest);
  },

  async updateLockfile(consumer, folder) {
    const root = consumer.nearest(folder, ["Cargo.lock"])?.folder;
    if (root) await consumer.runOnce("cargo update --workspace", root);
  },

  /** Cargo reads the settings of every folder above a project. A patch also reaches the dependencies of other crates. */
  async configure(consumer, packages) {
    const patch: Record<string, object> = {};
    for (const { name, location, source } of packages) {
      if (source) patch[source] = { ...patch[source], [name]: { path: location } };
    }
    await consumer.write(join(consumer.around, ".cargo", "config.toml"), stringify({ patch }));
    return {};
  },

  async otherCopy(consumer, folder, { name, location }) {
    const tree = await consumer.run("cargo tree --workspace --all-features --depth 1 --prefix none", folder);
    return tree.split("\n").find((line) => line.startsWith(`${name} v`) && !line.includes(`(${location})`));
  },

  /** A crate that is taken from a folder has no `source`. */
  showsLink(lockfile, names) {
    const entries = lockfile.split(/^\[\[(?:package|patch\.unused)\]\]/m);
    return entries.some(
      (entry) => names.includes(entry.match(/^name = "(.*)"/m)?.[1] ?? "") && !/^source = /m.test(entry),
    );
  },
};
