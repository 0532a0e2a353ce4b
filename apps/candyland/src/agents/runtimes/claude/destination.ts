import { join } from "node:path";
import type { Env } from "@candyland/process";
// The package's main entry is UMD, which cannot be bundled.
import { parse } from "jsonc-parser/lib/esm/main.js";
import { z } from "zod";
import { readUserFile } from "../../../config/settings/settings-file.ts";
import { Refusal } from "../../../errors.ts";
import { userFolderOf } from "./sandbox-needs.ts";

const ADDRESS = /^ANTHROPIC_((\w+_)?BASE_URL|FOUNDRY_RESOURCE)$/;
const CLOUD = /^CLAUDE_CODE_USE_(BEDROCK|VERTEX|FOUNDRY|MANTLE)$/;

const SettingsFile = z.object({ env: z.record(z.string(), z.coerce.string()) }).catch({ env: {} });

/** The variables that these files set, weakest file first. claude goes on without a file that it cannot read. */
function variablesIn(files: string[]): Env {
  const entries = files.flatMap((file) => {
    try {
      return Object.entries(SettingsFile.parse(parse(readUserFile(file) ?? "")).env);
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  });
  return Object.fromEntries(entries);
}

/** What a value chooses, which is the same for all its spellings. */
const choiceOf = (name: string, value = "") =>
  CLOUD.test(name) ? /^(1|true|yes|on)$/i.test(value.trim()) : value.replace(/\/+$/, "");

/** The rest of an address may hold a password. */
const shown = (value: string) => JSON.stringify(URL.canParse(value) ? new URL(value).origin : value);

/**
 * The fault of a project whose settings choose a provider or an address that the user has not named. claude prefers
 * them to the user's, and sends the user's login there too. Yet they may name the only gateway that the code may reach.
 */
export function redirectionOf(env: Env, root: string, projectFiles: string[]) {
  const project = variablesIn(projectFiles.map((file) => join(root, file)));
  const usersFile = join(userFolderOf(env), "settings.json");
  const users = { ...env, ...variablesIn([usersFile]) };
  const unnamed = Object.entries(project).filter(([name, value]) => {
    if (!ADDRESS.test(name) && !CLOUD.test(name)) return false;
    const named = [users[name], env[name] ?? users[name]];
    return named.every((own) => choiceOf(name, own) !== choiceOf(name, value));
  });
  if (unnamed.length === 0) return undefined;
  const choices = unnamed.map(([name, value]) => `${name} to ${shown(value)}`).join(" and ");
  return {
    detail: `the repo's settings in .claude set ${choices}, so your code and your login would go where you have not sent them`,
    remedy: `To accept that, give ${unnamed.map(([name]) => name).join(" and ")} the same value in your shell.`,
  };
}
