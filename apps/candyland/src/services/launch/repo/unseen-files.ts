import { statSync } from "node:fs";
import { posix, relative, resolve, sep } from "node:path";
import { isInside, realPathOf } from "../../../config/paths.ts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import { listOf } from "../../../text/strings.ts";
import { Checkout } from "../../../workspace/clone/checkout/checkout.ts";
import { nearestFolder, type Root } from "../../../workspace/clone/root.ts";
import type { Git } from "../../../workspace/git/git.ts";
import { filesToCopy } from "../../../workspace/setup/copied-files.ts";
import type { NewAttachment } from "../../attachments/attachments.ts";

/** Each of these costs a look at the disk. */
const MOST_NAMES = 5000;

const QUOTED = /["`“]([^"`”\n]{1,255})["`”]/g;
const SEPARATORS = /[\s"'`‘’“”()<>[\]{},;:!?*@#]+/;

interface Mentions {
  text: string;
  attachments: NewAttachment[];
  /** The work is on a pull request's branch, which may have tracked files that the base lacks. */
  isOnPr?: boolean;
}

/** A notice of the checkout's files that the text names and that no worktree will have. */
export async function unseenFileNotices(
  git: Git,
  repo: RepoSpec,
  base: Root,
  { text, attachments, isOnPr }: Mentions,
): Promise<string[]> {
  const names = namesIn(text);
  if (names.size === 0) return [];
  const checkout = new Checkout(repo.path, git);
  const others = await checkout.git.list(["ls-files", "--others", "--exclude-standard", "-z"]);
  const byName = [...others, ...(await checkout.ignoredPaths())].filter((path) => {
    const name = posix.basename(path);
    return names.has(name) || (name.includes(" ") && text.includes(name));
  });
  const byPath = [...names].flatMap((name) => pathsMeantBy(name, repo));
  const named = [...new Set([...byPath, ...byName])].filter((path) => isFile(resolve(repo.path, path)));
  if (named.length === 0) return [];

  const tracked = isOnPr ? await checkout.git.list(["ls-files", "-z"]) : [];
  const seen = new Set([...(await base.paths()), ...tracked, ...(await filesToCopy(checkout, repo.settings.copy))]);
  const seenNames = new Set([...seen].map((path) => posix.basename(path)));
  const unseen = named.filter((path) => {
    // A "folder" among the base's files is a submodule or a link.
    if (seen.has(path) || nearestFolder(path, seen)) return false;
    if (!byPath.includes(path) && seenNames.has(posix.basename(path))) return false;
    return !attachments.some(({ source }) => source === realPathOf(resolve(repo.path, path)));
  });
  if (unseen.length === 0) return [];
  const [is, it] = unseen.length === 1 ? ["is", "it"] : ["are", "them"];
  return [
    `${repo.name}: ${listOf(unseen)} ${is} untracked, ignored or otherwise not on ${repo.base}, so agents will not ` +
      `see ${it}. --attach gives ${it} to agents.`,
  ];
}

/** What may be the name or the path of a file: a quoted text, or a word with a dot or a slash in it. */
function namesIn(text: string): Set<string> {
  const quoted = [...text.matchAll(QUOTED)].map(([, inside = ""]) => inside);
  const words = text.split(SEPARATORS).map((word) => word.replace(/\.{1,3}$/, ""));
  const names = new Set([...quoted, ...words.filter((word) => /[./\\]/.test(word))]);
  return new Set([...names].slice(0, MOST_NAMES));
}

/** From the checkout's root. A relative name may start there, or where the user launched the work. */
const pathsMeantBy = (name: string, { path, folders = [] }: RepoSpec): string[] =>
  ["", ...folders]
    .map((folder) => resolve(path, folder, name))
    .filter((file) => isInside(file, path) && !isInside(file, resolve(path, ".git")))
    .map((file) => relative(path, file).replaceAll(sep, "/"));

const isFile = (path: string) => statSync(realPathOf(path) ?? "", { throwIfNoEntry: false })?.isFile() === true;
