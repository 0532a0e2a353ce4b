import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import path from "node:path";
import { attempt, type Change } from "./change.ts";
import { isOccupied, readText } from "./disk.ts";
import type { Files } from "./plugin.ts";
import type { SlashCommand } from "./shim.ts";
import type { Site } from "./site.ts";

const EDITED = "you have edited it";

/** Writes the commands, and removes those of an earlier set-up that no longer exist. */
export function installCommands(site: Site, commands: SlashCommand[], pluginExtras: Files = {}): Change[] {
  const { files, notices } = place(site, commands, pluginExtras);
  const wanted = Object.entries(files).map(([file, text]) => [pathIn(site, file), text] as const);
  const obsolete = Object.keys(site.receipt.files).filter((file) => !wanted.some(([other]) => other === file));
  return [
    ...notices,
    ...wanted.map(([file, text]) => write(site, file, text)),
    ...obsolete.map((file) => remove(site, file)),
  ];
}

export const removeCommands = (site: Site): Change[] =>
  Object.keys(site.receipt.files).map((file) => remove(site, file));

/** Where a name is taken and the host has no namespace for it, the command gets a prefix. */
function place(site: Site, commands: SlashCommand[], pluginExtras: Files): { files: Files; notices: Change[] } {
  const layout = site.host.commands;
  const isTaken = (file: string, text?: string) =>
    !(pathIn(site, file) in site.receipt.files) && isUsers(site, pathIn(site, file), text);

  if (layout.kind === "plugin") {
    const files = { ...layout.files(commands), ...pluginExtras };
    if (!layout.claims.some((file) => isTaken(file, files[file]))) return { files, notices: [] };
    const note = "the folder holds a skill or plugin of your own; rename it";
    return { files: {}, notices: [{ subject: "command", path: layout.folder, outcome: "failed", note }] };
  }

  const files: Files = {};
  const notices: Change[] = [];
  for (const command of commands) {
    const isBuiltIn = layout.builtIn.includes(command.name);
    const isFree = !isBuiltIn && !Object.entries(layout.files(command)).some(([file, text]) => isTaken(file, text));
    const name = isFree ? command.name : `detritus-${command.name}`;
    Object.assign(files, layout.files({ ...command, name }));
    if (isFree) continue;
    const note = `${command.name} is ${isBuiltIn ? "built in" : "your own"}, so Detritus's is ${name}`;
    notices.push({ subject: "command", path: layout.folder, outcome: "kept", note });
  }
  return { files, notices };
}

function write(site: Site, file: string, text: string): Change {
  return attempt("command", file, () => {
    if (isUsers(site, file, text)) {
      return { outcome: "kept", note: file in site.receipt.files ? EDITED : "it is yours" };
    }
    const earlier = readText(file);
    if (earlier !== text) site.disk.write(file, text);
    site.receipt.files[file] = hashOf(text);
    if (earlier === undefined) return { outcome: "added" };
    return { outcome: earlier === text ? "unchanged" : "updated" };
  });
}

function remove(site: Site, file: string): Change {
  return attempt("command", file, () => {
    const isEdited = isUsers(site, file);
    if (!isEdited) site.disk.remove(file);
    delete site.receipt.files[file];
    return isEdited ? { outcome: "kept", note: EDITED } : { outcome: "removed" };
  });
}

/** Whether something is there that set-up neither wrote nor would write now. So is whatever cannot be read. */
function isUsers({ receipt }: Site, file: string, wanted?: string): boolean {
  try {
    if (!isOccupied(file)) return false;
    const hash = hashOf(readFileSync(file));
    return hash !== receipt.files[file] && (wanted === undefined || hash !== hashOf(wanted));
  } catch {
    return true;
  }
}

const pathIn = ({ host }: Site, file: string) => path.join(host.commands.folder, file);

const hashOf = (contents: string | Buffer) => createHash("sha256").update(contents).digest("hex");
