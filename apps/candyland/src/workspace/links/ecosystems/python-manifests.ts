import { createHash } from "node:crypto";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parse, stringify } from "smol-toml";
import { packageNameOf } from "../../discovery/ecosystems/python/pyproject.ts";
import { readRegularFile } from "../../files/regular-file.ts";
import type { Dependency, LinkedPackage, Manifest, Redirection } from "../linker.ts";
import { tableAt, tablesIn } from "./toml.ts";

/** A requirement as PEP 508 has it: a name, extras, then a version or a URL, and a marker. */
const REQUIREMENT = /^(?<name>[a-z\d][\w.-]*)\s*(?<extras>\[[^\]]*\])?\s*(?<version>[(<>=!~@][^;]*)?(?<marker>;.*)?$/i;
const PATH_REQUIREMENT = /^(?:(?:-e|--editable)\s+)?(?:file:(?:\/\/)?)?(?<path>\.{0,2}\/[^[]+)(?<extras>\[[^\]]*\])?$/;

/** Is given each dependency, and returns the package that is to replace it, if one is. */
type Visitor = Redirection["packageFor"];

/** Returns the requirement that is to replace `text`, or else `text`. */
function visitRequirement(
  text: string,
  visit: Visitor,
  { isForDevelopment = false, paths }: { isForDevelopment?: boolean; paths?: Paths } = {},
): string {
  const groups = text.trim().match(REQUIREMENT)?.groups ?? text.trim().match(PATH_REQUIREMENT)?.groups;
  if (!groups) return text;
  const { extras = "", version = "", marker = "" } = groups;
  const name = groups.name && packageNameOf(groups.name);
  const path = groups.path ?? version.match(/^@\s*file:(?:\/\/)?(\S+)/)?.[1] ?? paths?.get(name ?? "");
  const linked = visit({ name, path, isForDevelopment });
  return linked ? `${linked.name}${extras} @ ${pathToFileURL(linked.location)} ${marker}`.trim() : text;
}

/** The folders from which uv takes packages, by name. */
type Paths = Map<string, string | undefined>;

function visitPyproject(text: string, visit: Visitor): string {
  const document = parse(text);
  const sources = tableAt(document, "tool", "uv", "sources");
  const paths: Paths = new Map(Object.keys(sources).map((key) => [packageNameOf(key), pathIn(sources, key)]));
  const replaced: LinkedPackage[] = [];
  const visitAndNote: Visitor = (dependency) => {
    const linked = visit(dependency);
    if (linked) replaced.push(linked);
    return linked;
  };
  visitLists(document, visitAndNote, paths);
  visitPoetryTables(document, visitAndNote);
  if (replaced.length === 0) return text;

  for (const key of Object.keys(sources))
    if (replaced.some(({ name }) => name === packageNameOf(key))) delete sources[key];
  // Hatchling refuses to build a project whose requirements have URLs.
  const [tool, hatch] = [tableAt(document, "tool"), tableAt(document, "tool", "hatch")];
  const metadata = { ...tableAt(hatch, "metadata"), "allow-direct-references": true };
  return stringify({ ...document, tool: { ...tool, hatch: { ...hatch, metadata } } });
}

function pathIn(table: unknown, key: string): string | undefined {
  const { path } = tableAt(table, key);
  return typeof path === "string" ? path : undefined;
}

function visitLists(document: unknown, visit: Visitor, paths: Paths): void {
  const project = tableAt(document, "project");
  const forUsers = [project.dependencies, ...Object.values(tableAt(project, "optional-dependencies"))];
  const forDevelopment = [
    ...Object.values(tableAt(document, "dependency-groups")),
    tableAt(document, "tool", "uv")["dev-dependencies"],
  ];
  for (const list of [...forUsers, ...forDevelopment].filter(Array.isArray)) {
    const options = { isForDevelopment: forDevelopment.includes(list), paths };
    for (const [n, item] of list.entries())
      if (typeof item === "string") list[n] = visitRequirement(item, visit, options);
  }
}

function visitPoetryTables(document: unknown, visit: Visitor): void {
  const poetry = tableAt(document, "tool", "poetry");
  const groups = tablesIn(tableAt(poetry, "group")).map((group) => tableAt(group, "dependencies"));
  for (const table of [tableAt(poetry, "dependencies"), tableAt(poetry, "dev-dependencies"), ...groups]) {
    for (const key of Object.keys(table)) {
      const isForDevelopment = table !== poetry.dependencies;
      const linked = visit({ name: packageNameOf(key), path: pathIn(table, key), isForDevelopment });
      const kept = Object.entries(tableAt(table, key)).filter(([name]) =>
        /^(extras|optional|markers|python)$/.test(name),
      );
      if (linked) table[key] = { ...Object.fromEntries(kept), path: linked.location };
    }
  }
}

/** A line may go on after a backslash, and may end in options, such as hashes, and a comment. */
const visitRequirementsFile = (text: string, visit: Visitor): string =>
  text.replace(/(?:.*\\\r?\n)*.+/g, (line) => {
    const requirement = line.replace(/\\\r?\n/g, " ").replace(/(^|\s+)(#|--hash\b).*/, "");
    const result = visitRequirement(requirement, visit);
    if (result === requirement) return line;
    // If one requirement has a hash, pip demands one of all.
    return line.includes("--hash") ? `${result} --hash=sha256:${hashOfWheelIn(result)}` : result;
  });

function hashOfWheelIn(requirement: string): string {
  const wheel = readRegularFile(fileURLToPath(requirement.match(/file:\S+/)?.[0] ?? ""));
  return createHash("sha256")
    .update(wheel?.bytes ?? "")
    .digest("hex");
}

/** setup.py is a program, so only requirements that it lists literally are found. */
const visitSetupPy = (text: string, visit: Visitor): string =>
  text.replace(/\binstall_requires\s*=\s*\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]/g, (list) =>
    list.replace(/(["'])(.*?)\1/g, (_, quote, item) => quote + visitRequirement(item, visit) + quote),
  );

const visitSetupCfg = (text: string, visit: Visitor): string =>
  text.replace(/(?<=^install_requires[ \t]*=).*(?:\r?\n[ \t]+.*)*/m, (list) =>
    list.replace(/\S.*/g, (item) => visitRequirement(item, visit)),
  );

export function visitPythonManifest(text: string, file: string, visit: Visitor): string {
  if (file.endsWith(".toml")) return visitPyproject(text, visit);
  if (file.endsWith(".py")) return visitSetupPy(text, visit);
  return file.endsWith(".cfg") ? visitSetupCfg(text, visit) : visitRequirementsFile(text, visit);
}

function nameIn(text: string, file: string): unknown {
  if (file.endsWith(".py")) return text.match(/\bsetup\([\s\S]*?\bname\s*=\s*["']([\w.-]+)["']/)?.[1];
  if (file.endsWith(".cfg")) return text.match(/^\[metadata\][\s\S]*?^name\s*=\s*([\w.-]+)/m)?.[1];
  if (!file.endsWith(".toml")) return undefined;
  const document = parse(text);
  return tableAt(document, "project").name ?? tableAt(document, "tool", "poetry").name;
}

export function readPythonManifest(text: string, file: string): Manifest {
  const dependencies: Dependency[] = [];
  visitPythonManifest(text, file, (dependency) => void dependencies.push(dependency));
  const name = nameIn(text, file);
  return { name: typeof name === "string" ? packageNameOf(name) : undefined, dependencies };
}
