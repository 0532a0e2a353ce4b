import { rmSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import type { Env } from "@candyland/process";
import { isSessionVariable } from "../../config/environment/variable-kinds.ts";
import { lstatOf, realPathOf } from "../../config/paths.ts";
import type { Policy } from "../sandbox.ts";

export const TEMP = "/tmp";

/** Programs write to these whatever TMPDIR says. They also hold the sockets of ssh-agent, tmux and X11. */
const TEMP_FOLDERS = [TEMP, "/var/tmp", "/dev/shm"];

/** The entries of `folder` that the text names. A path in it may end at a space, or hold one. */
function entriesNamed(folder: string, text: string): string[] {
  const tails = text.split(`${folder}/`).slice(1);
  const names = tails.flatMap((tail) =>
    [/^[^/:\n]{1,255}/, /^[^/:\s"';&|),]{1,255}/].flatMap((name) => tail.match(name) ?? []),
  );
  return [...new Set(names)]
    .filter((name) => !name.startsWith(".") && Buffer.byteLength(name) < 256)
    .map((name) => join(folder, name));
}

/**
 * The folders of which each sandbox on Linux has its own. Of the real ones it is `shown` only the subfolders that the
 * user's environment, commands and settings name, such as a checkout or a toolchain. `links` are the links among them.
 */
export function privateFolders({ usersTexts }: Policy, env: Env) {
  const values = Object.entries(env).flatMap(([name, value]) => (isSessionVariable(name) ? [] : value));
  const text = [...usersTexts, ...values].join("\n");
  // This one holds the sockets of D-Bus and systemd, and also the programs of some version managers.
  const runtimeFolder = `/run/user/${process.getuid?.()}`;
  const named = [
    ...TEMP_FOLDERS.flatMap((folder) => entriesNamed(folder, text)),
    ...entriesNamed(runtimeFolder, env.PATH ?? ""),
  ];
  const links = named.filter((path) => lstatOf(path)?.isSymbolicLink());
  return {
    folders: [...TEMP_FOLDERS, runtimeFolder].flatMap((folder) => realPathOf(folder) ?? []),
    shown: [...named.filter((path) => lstatOf(path)?.isDirectory()), ...links],
    links,
  };
}

/**
 * The sandbox's own temp folder outlasts a process. A link that was left there must not lead a mount elsewhere, and the
 * user's own links are made again.
 */
export function prepareMountPoints(tempFolder: string, mounts: { path: string }[], links: string[]): void {
  for (const { path } of mounts.filter(({ path }) => path.startsWith(`${TEMP}/`))) {
    const entry = join(tempFolder, relative(TEMP, path).split("/")[0] ?? "");
    if (lstatOf(entry)?.isSymbolicLink()) rmSync(entry);
  }
  for (const link of links.filter((link) => link.startsWith(`${TEMP}/`))) {
    const [entry, target] = [join(tempFolder, relative(TEMP, link)), realPathOf(link)];
    if (target && !lstatOf(entry)) symlinkSync(target, entry);
  }
}
