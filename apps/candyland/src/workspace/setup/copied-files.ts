import { existsSync, lstatSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../config/paths.ts";
import { foundInFile, isDotenv } from "../../config/secrets/files.ts";
import type { Found } from "../../config/secrets/variables.ts";
import { readUserFile } from "../../config/settings/settings-file.ts";
import { decodeText } from "../../text/strings.ts";
import { installFoldersIn } from "../checks/installed-dependencies.ts";
import type { Checkout } from "../clone/checkout/checkout.ts";
import { removeIn, replaceIn } from "../files/confined.ts";
import type { Worktree } from "../worktrees/worktree.ts";

const INCLUDE_FILE = ".worktreeinclude";
/** These choose a tool's version for the folder that they are in, and for those below it. */
export const VERSION_FILES = [
  ...[".tool-versions", ".nvmrc", ".node-version", ".python-version", ".ruby-version", ".java-version", ".go-version"],
  ...["mise.toml", ".mise.toml", "mise.local.toml", ".mise.local.toml"],
];
/** These tell an install which registries to use and how to log in, or where the Android SDK is. */
const INSTALL_SETTINGS = [
  ".npmrc",
  ".yarnrc",
  ".yarnrc.yml",
  "bunfig.toml",
  "uv.toml",
  "poetry.toml",
  "local.properties",
];
/** Limits on the search for secrets in files other than dotenv files, since a copied folder may be large. */
const MAX_SEARCHED_FILES = 500;
const MAX_SEARCHED_BYTES = 64 * 1024;

/** The patterns in the checkout's `.worktreeinclude`, which has the syntax of `.gitignore`. */
export function includePatterns({ path }: Checkout): string[] {
  const lines = readUserFile(join(path, INCLUDE_FILE))?.split(/\r\n?|\n/) ?? [];
  return lines.map((line) => line.trim()).filter((line) => line !== "" && !line.startsWith("#"));
}

/** The checkout's files that each worktree gets: those that the user asks for, and the ignored settings of tools. */
export async function filesToCopy(checkout: Checkout, copy: string[]): Promise<string[]> {
  const isToolSettings = (path: string) =>
    [...VERSION_FILES, ...INSTALL_SETTINGS].includes(basename(path)) &&
    statSync(join(checkout.path, path), { throwIfNoEntry: false })?.isFile();
  const toolSettings = (await checkout.ignoredPaths()).filter(isToolSettings);
  return [...new Set([...(await requestedFiles(checkout, copy)), ...toolSettings])];
}

/** The checkout's untracked files that `.worktreeinclude` or the `copy` setting asks for. */
export async function requestedFiles(checkout: Checkout, copy: string[]): Promise<string[]> {
  const untracked = (...args: string[]) => checkout.git.list(["ls-files", "--others", "-z", ...args]);
  const patterns = includePatterns(checkout).map((pattern) => `--exclude=${pattern}`);
  const included = patterns.length > 0 ? await untracked("--ignored", ...patterns) : [];
  const named = copy.length > 0 ? await untracked("--", ...copy) : [];
  return [...new Set([...included, ...named])].filter((file) => existsSync(join(checkout.path, file)));
}

/** Text that changes when one of the files does. */
export function stampsOf({ path }: { path: string }, files: string[]): string {
  return files.map((file) => `${file} ${statSync(join(path, file), { throwIfNoEntry: false })?.mtimeMs}`).join("\0");
}

/** For a copy of a whole project, whose source and examples hold many values that only look like secrets. */
export const isUsualPlaceOfSecrets = (file: string): boolean =>
  (isDotenv(file) && !/\.(example|sample|template|[cm]?[jt]s)$/.test(file)) ||
  INSTALL_SETTINGS.includes(basename(file)) ||
  file.endsWith(".key");

/** The secrets in these files. They are never put into any environment. */
export function secretsInCopies({ path }: { path: string }, files: string[]): Found {
  const installed = installFoldersIn(files);
  const depthOf = (file: string) => file.split("/").length;
  const others = files
    .filter((file) => !isDotenv(file) && !installed.some((folder) => file.startsWith(folder)))
    .sort((a, b) => depthOf(a) - depthOf(b));
  const found = [...files.filter(isDotenv), ...others.slice(0, MAX_SEARCHED_FILES)].flatMap((file) => {
    const stats = existsSync(join(path, file)) ? statSync(join(path, file)) : undefined;
    if (!stats?.isFile() || (stats.size > MAX_SEARCHED_BYTES && !isDotenv(file))) return [];
    const text = decodeText(readFileSync(join(path, file)));
    return text.includes("\0") ? [] : foundInFile(file, text);
  });
  return { secrets: found.flatMap(({ secrets }) => secrets), possible: found.flatMap(({ possible }) => possible) };
}

/** Returns the files that it copied. It skips tracked files, and paths behind a link that leaves the worktree. */
export async function copyIntoWorktree(worktree: Worktree, checkout: Checkout, files: string[]): Promise<string[]> {
  const tracked = new Set(files.length > 0 ? await worktree.git.list(["ls-files", "-z"]) : []);
  const wanted = files.filter((file) => !tracked.has(file));
  const copied: string[] = [];
  const links = new Set(wanted.filter((file) => lstatSync(join(checkout.path, file)).isSymbolicLink()));
  for (const file of [...wanted.filter((file) => !links.has(file)), ...links]) {
    const [source, copy] = [join(checkout.path, file), join(worktree.path, file)];
    // A link stays a link only if its target is in the worktree. Otherwise it would dangle or expose the original.
    const target = links.has(file) ? resolve(dirname(copy), readlinkSync(source)) : undefined;
    const isKept = target === undefined || (isInside(target, worktree.path) && existsSync(target));
    const options = { recursive: true, ...(isKept ? { verbatimSymlinks: true } : { dereference: true }) };
    if (await replaceIn(worktree.path, file, (entry) => cp(source, entry, options))) copied.push(file);
  }
  return copied;
}

/** Deletes the copies that git would commit, since a `!` line in a `.gitignore` overrides the worktree's excludes. */
export async function deleteUnignoredCopies({ git, path }: Worktree, copied: string[]): Promise<void> {
  const exposed = new Set(
    copied.length > 0 ? await git.list(["ls-files", "--others", "--exclude-standard", "-z"]) : [],
  );
  for (const file of copied.filter((file) => exposed.has(file))) await removeIn(path, file);
}
