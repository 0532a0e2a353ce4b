import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { AS_IN_WORKTREE, SEARCH_PATHS } from "../../config/environment/search-paths.ts";
import { shellQuoted } from "../../text/strings.ts";
import { emptyFolder, ensureRealFolder } from "../files/confined.ts";
import { replaceFile } from "../files/replace-file.ts";
import type { ConfigEntry, Setting } from "../git/config.ts";
import type { Git } from "../git/git.ts";

/** What git runs in the checkout for one event, such as `pre-commit`. */
export interface Hook {
  event: string;
  /** The shell commands of `hook.<name>.command`, in git's order. */
  commands: string[];
  /** The script in the hooks folder, which runs last. */
  file: string | undefined;
}

const isEventName = (name: string) => /^[a-z\d-]+$/.test(name);

function isExecutable(file: string): boolean {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() === true && (process.platform === "win32" || (stats.mode & 0o111) !== 0);
}

/** A path that is not a folder, such as /dev/null, disables the scripts. */
function scriptsIn(folder: string): string[] {
  const names = existsSync(folder) && statSync(folder).isDirectory() ? readdirSync(folder) : [];
  return names.filter((name) => isEventName(name) && isExecutable(join(folder, name)));
}

const eventSettings = (settings: Setting[]) => settings.filter(({ key }) => /^hook\..+\.event$/.test(key));

/** The hooks that `git` runs, from its hooks folder and from its settings. */
export async function readHooks(git: Git, folder: string, settings: Setting[]): Promise<Hook[]> {
  const scripts = scriptsIn(folder);
  const configured = eventSettings(settings)
    .map(({ value }) => value)
    .filter(isEventName);
  const hooks = await Promise.all(
    [...new Set([...scripts, ...configured])].map(async (event) => ({
      event,
      commands: configured.includes(event) ? await configuredCommands(git, event, settings) : [],
      file: scripts.includes(event) ? join(folder, event) : undefined,
    })),
  );
  return hooks.filter(({ commands, file }) => commands.length > 0 || file);
}

/** git lists a hook by its bare name only if it is enabled. Before 2.54 it lists none, and runs none. */
async function configuredCommands(git: Git, event: string, settings: Setting[]): Promise<string[]> {
  const listing = await git.readIfAny(["hook", "list", "-z", event], /usage: git hook/);
  const commandOf = (name: string) => settings.findLast(({ key }) => key === `hook.${name}.command`)?.value;
  return listing?.split("\0").flatMap((name) => commandOf(name) ?? []) ?? [];
}

/** Turns off the hooks in git's settings. They must not run in the clone, and a worktree's scripts call them. */
export const withoutConfiguredHooks = (settings: Setting[]): ConfigEntry[] =>
  eventSettings(settings).map(({ key }) => [key.replace(/event$/, "enabled"), "false"]);

/**
 * Shell lines that give a hook the worktree's search paths, which Candyland's own git runs without. git's own folder
 * stays first on PATH.
 */
const WITH_WORKTREE_PATHS = SEARCH_PATHS.map((name) => {
  const kept = `$${AS_IN_WORKTREE}${name}`;
  const gitsOwn = name === "PATH" ? `\${GIT_EXEC_PATH:+$GIT_EXEC_PATH:}` : "";
  return `[ -z "${kept}" ] || export ${name}="${gitsOwn}${kept}"\n`;
}).join("");

/** As in git, each command gets the whole input and any arguments, and runs even if an earlier one has failed. */
const RUN_FUNCTION = `status=0
input=$(cat; echo .)
run() {
  line=$1
  shift
  [ $# -eq 0 ] || line="$line \\"\\$@\\""
  printf %s "\${input%.}" | sh -c "$line" hook "$@" || status=$?
}`;

function scriptFor({ commands, file }: Hook): string {
  const callFile = file ? [`[ ! -e ${shellQuoted(file)} ] || exec ${shellQuoted(file)}`] : [];
  if (commands.length === 0) return `${callFile} "$@"`;
  const calls = [...commands, ...callFile].map((command) => `run ${shellQuoted(command)} "$@"`);
  return [RUN_FUNCTION, ...calls, "exit $status"].join("\n");
}

export const hooksFolderOf = (gitFolder: string) => join(gitFolder, "hooks");

/**
 * Replaces a worktree's hooks with scripts that call the user's own. `core.hooksPath` never points to the user's
 * folder, because Git LFS and install scripts write to the folder that it names.
 */
export async function forwardHooks(gitFolder: string, hooks: Hook[]): Promise<void> {
  const folder = await ensureRealFolder(gitFolder, "hooks");
  await emptyFolder(folder, (name) => hooks.some(({ event }) => event === name));
  for (const hook of hooks)
    replaceFile(join(folder, hook.event), `#!/bin/sh\n${WITH_WORKTREE_PATHS}${scriptFor(hook)}\n`, 0o700);
}
