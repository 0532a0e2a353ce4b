import { posix } from "node:path";
import type { Step } from "./steps.ts";

/** A program with literal arguments, whose failure fails the script that it is part of. */
export interface PlainCommand {
  folder: string;
  command: string;
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'/.source;
const COMMENT = new RegExp(`(${QUOTED})|(?<!\\S)#.*`, "g");
const AND = new RegExp(`(${QUOTED})|&&`, "g");
const PLAIN = /^(?:[^"'`$|;&<>()]|"[^"`$]*"|'[^']*')+$/;

/** gofmt lists the files that it would change and exits 0, so this is the usual way to make it a check. */
export const GOFMT_CHECK = /^test -z "\$\(gofmt( -s)? -l( -s)?( [\w./]+)+\)"$/;

/** Past one of these, a line may be skipped, run elsewhere, be allowed to fail, or be no command at all. */
const CHANGES_FLOW = /^(if|for|while|until|case|function|exit|pushd|cd|set \+e)\b|<<|[({]$/;

const keepQuoted = (replacement: string) => (_: string, quoted?: string) => quoted ?? replacement;

function linesOf(script: string): string[] {
  const lines = script
    .replaceAll("\r", "")
    .replace(/\s*\\\n\s*/g, " ")
    .split("\n");
  return lines.map((line) => line.replace(COMMENT, keepQuoted("")).trim()).filter(Boolean);
}

const isPlain = (command: string) => (PLAIN.test(command) && !command.includes("${{")) || GOFMT_CHECK.test(command);

/** The commands of a script that can be run alone. `isComplete` says whether they are all that it does. */
export function plainCommandsOf({ folder, script }: Step): { commands: PlainCommand[]; isComplete: boolean } {
  const commands: PlainCommand[] = [];
  let current = posix.join(folder, ".");
  let isComplete = true;
  for (const line of linesOf(script)) {
    const parts = line
      .replace(AND, keepQuoted("\n"))
      .split("\n")
      .map((part) => part.trim());
    const isPlainLine = parts.every(isPlain);
    isComplete &&= isPlainLine;
    for (const command of parts) {
      const destination = isPlainLine ? command.match(/^cd (["']?)([\p{L}\d_.][\p{L}\d_./@ -]*)\1$/u)?.[2] : undefined;
      if (destination) current = posix.join(current, destination, ".");
      else if (CHANGES_FLOW.test(command)) return { commands, isComplete: false };
      else if (isPlainLine) commands.push({ folder: current, command });
    }
  }
  return { commands, isComplete };
}
