import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { AS_IN_WORKTREE, SEARCH_PATHS } from "../../config/environment/search-paths.ts";
import { shellQuoted } from "../../text/strings.ts";
import { emptyFolder, ensureRealFolder } from "../files/confined.ts";
import { replaceFile } from "../files/replace-file.ts";

const isHookName = (name: string) => /^[a-z\d-]+$/.test(name);

function isExecutable(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() === true && (process.platform === "win32" || (stats.mode & 0o111) !== 0);
}

/** The hooks that git would run from a folder. A path that is not a folder, such as /dev/null, disables hooks. */
export function hooksIn(folder: string): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names
    .filter(isHookName)
    .map((name) => join(folder, name))
    .filter(isExecutable);
}

/**
 * Shell lines that give a hook the worktree's search paths, which Candyland's own git runs without. git's own folder
 * stays first on PATH.
 */
const WITH_WORKTREE_PATHS = SEARCH_PATHS.map((name) => {
  const kept = `$${AS_IN_WORKTREE}${name}`;
  const gitsOwn = name === "PATH" ? `\${GIT_EXEC_PATH:+$GIT_EXEC_PATH:}` : "";
  return `[ -z "${kept}" ] || export ${name}="${gitsOwn}${kept}"\n`;
}).join("");

export const hooksFolderOf = (gitFolder: string) => join(gitFolder, "hooks");

/**
 * Replaces a worktree's hooks with scripts that call the user's own. `core.hooksPath` never points to the user's
 * folder, because Git LFS and install scripts write to the folder that it names.
 */
export async function forwardHooks(gitFolder: string, hooks: string[]): Promise<void> {
  const folder = await ensureRealFolder(gitFolder, "hooks");
  await emptyFolder(folder, (name) => hooks.some((hook) => basename(hook) === name));
  for (const hook of hooks) {
    const script = `#!/bin/sh\n${WITH_WORKTREE_PATHS}hook=${shellQuoted(hook)}\n[ ! -e "$hook" ] || exec "$hook" "$@"\n`;
    replaceFile(join(folder, basename(hook)), script, 0o700);
  }
}
