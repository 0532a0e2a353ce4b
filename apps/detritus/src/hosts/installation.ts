import path from "node:path";
import { openLibrary } from "@candyland/knowledge";
import { bundled, type Home, homeOf } from "../sidecar/home.ts";
import type { Launch } from "./server.ts";
import { type SlashCommand, slashCommands } from "./shim.ts";

const program = bundled("detritus");

/** The shell words that start this installation. */
export const invocation = [process.execPath, program].map(shellWord).join(" ");

/** By absolute paths, and with its home: an editor seldom has the PATH or the variables of the user's shell. */
export function serverLaunch({ folder }: Home): Launch {
  const launch = { command: process.execPath, args: [program, "mcp"] };
  return folder === homeOf({}).folder ? launch : { ...launch, env: { CANDYLAND_HOME: folder } };
}

/** Only the built-in documents: a repository's own must not become commands in every other. */
export function installedCommands(): SlashCommand[] {
  const library = openLibrary([path.join(path.dirname(program), "doctrine")]);
  return slashCommands(library.list(), invocation);
}

function shellWord(file: string): string {
  if (process.platform === "win32") return `"${file}"`;
  return /^[\w@./+-]+$/.test(file) ? file : `'${file.replaceAll("'", "'\\''")}'`;
}
