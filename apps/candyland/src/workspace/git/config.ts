import type { Env } from "@candyland/process";
import { replaceFile } from "../files/replace-file.ts";
import { gitQuoted } from "./syntax.ts";

export type ConfigEntry = [key: string, value: string];

/** A config entry as git reports it, with its scope, such as `global` or `local`. */
export interface Setting {
  scope: string;
  key: string;
  value: string;
}

/** Allows fetches between the checkout and the clone, even if the user's config forbids local fetches. */
export const LOCAL_TRANSPORT: ConfigEntry = ["protocol.file.allow", "always"];

/** Parses the output of `git config --list --show-scope -z`. */
export function parseSettings(output: string): Setting[] {
  const fields = output.split("\0");
  return Array.from({ length: Math.floor(fields.length / 2) }, (_, n) => {
    const [scope = "", setting = ""] = fields.slice(n * 2, n * 2 + 2);
    const [key = "", ...lines] = setting.split("\n");
    return { scope, key, value: lines.length > 0 ? lines.join("\n") : "true" };
  });
}

/** The variables that give every git these settings, besides any that `env` gives it. */
export function withConfigVariables(env: Env, entries: ConfigEntry[]): Env {
  const count = Number(env.GIT_CONFIG_COUNT) || 0;
  const variables = entries.flatMap(([key, value], n) => [
    [`GIT_CONFIG_KEY_${count + n}`, key],
    [`GIT_CONFIG_VALUE_${count + n}`, value],
  ]);
  return { ...Object.fromEntries(variables), GIT_CONFIG_COUNT: String(count + entries.length) };
}

/** Replaces a config file atomically, so no lock is needed. */
export const writeConfig = (file: string, entries: ConfigEntry[]): void =>
  replaceFile(file, entries.map(format).join(""));

function format([key, value]: ConfigEntry): string {
  const first = key.indexOf(".");
  const last = key.lastIndexOf(".");
  const subsection = first === last ? "" : ` ${gitQuoted(key.slice(first + 1, last))}`;
  return `[${key.slice(0, first)}${subsection}]\n\t${key.slice(last + 1)} = ${gitQuoted(value)}\n`;
}
