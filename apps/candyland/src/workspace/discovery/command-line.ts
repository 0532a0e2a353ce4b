import { posix } from "node:path";
import { shellQuoted } from "../../text/strings.ts";
import { commandsIn } from "../test-changes/shell-commands.ts";

export const quoted = (word: string): string => (/^[\w./@-]+$/.test(word) ? word : shellQuoted(word));

/** The command line that runs `command` in a folder of the repo. */
export function inFolder(folder: string, command: string): string {
  if (folder === ".") return command;
  return `cd ${quoted(`./${folder}`)} && ${command.includes("||") ? `(${command})` : command}`;
}

const CHANGES_FOLDER = /^cd ((?:[\w./@-]|'[^']*'|\\')+) && (.*)$/s;

/** The reverse of `inFolder`. */
export function splitFolder(line: string): { folder: string; command: string } {
  const [, word, rest] = line.match(CHANGES_FOLDER) ?? [];
  if (word === undefined || rest === undefined) return { folder: ".", command: line };
  const { folder, command } = splitFolder(rest);
  return { folder: posix.join(word.replace(/'([^']*)'|\\(')/g, "$1$2"), folder).replace(/\/$/, ""), command };
}

/** The first program of a command line and its arguments, without variables and wrappers such as `uv run`. */
export const unwrapped = (command: string): string => commandsIn(command)[0]?.words.join(" ") ?? "";
