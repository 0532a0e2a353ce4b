import { dirname, join, resolve } from "node:path";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
// The package's main entry is UMD, which cannot be bundled.
import { type ParseError, parse } from "jsonc-parser/lib/esm/main.js";
import { z } from "zod";
import { badSetting, readUserFile } from "../../../config/settings/settings-file.ts";
import { userFolders } from "./folders.ts";

const FILES = ["opencode.json", "opencode.jsonc"];

/** A project's settings, from its root, weakest first. */
export const PROJECT_FILES = [...FILES, ...FILES.map((file) => `.opencode/${file}`)];

export const projectFilesIn = (checkout: string): string[] => PROJECT_FILES.map((file) => join(checkout, file));

const Entries = z.record(z.string(), z.unknown());
const Provider = z.looseObject({ options: Entries.optional() });

/** The settings that Candyland uses. All others, such as plugins, agents and permissions, are left out. */
const UserConfig = z.object({
  model: z.string().optional(),
  agent: z.object({ build: z.object({ model: z.string().optional() }).optional() }).optional(),
  provider: z.record(z.string(), Provider).default({}),
  enabled_providers: z.array(z.string()).optional(),
  disabled_providers: z.array(z.string()).optional(),
  instructions: z.array(z.string()).default([]),
  compaction: Entries.optional(),
  mcp: Entries.default({}),
});
export type UserConfig = z.infer<typeof UserConfig>;

const RecentModels = z.object({ recent: z.array(z.object({ providerID: z.string(), modelID: z.string() })) });

/** The user's settings, merged in OpenCode's order. `projectFiles` are full paths. */
export function readUserConfig(env: Env, projectFiles: string[] = []): UserConfig {
  const { config, home } = userFolders(env);
  const inFolder = (folder: string | undefined) => (folder ? FILES.map((file) => join(folder, file)) : []);
  const files = [
    [join(config, "config.json"), ...inFolder(config), env.OPENCODE_CONFIG || []],
    projectFiles,
    [...inFolder(join(home, ".opencode")), ...inFolder(env.OPENCODE_CONFIG_DIR)],
  ].flat(2);
  const layers = files.map((file) => parseConfig(readUserFile(file), file, home));
  layers.push(parseConfig(env.OPENCODE_CONFIG_CONTENT, "OPENCODE_CONFIG_CONTENT", home));
  const instructions = layers.flatMap((layer) => layer.instructions);
  return UserConfig.parse({ ...layers.reduce<object>(merged, {}), instructions });
}

function parseConfig(text: string | undefined, where: string, home: string): UserConfig {
  const errors: ParseError[] = [];
  // OpenCode is given these settings from another folder, where a relative path would lead nowhere.
  const withFullPaths = (text?.trim() || "{}").replace(/(?<=\{file:)[^}]+/g, (path) => {
    const full = resolve(dirname(where), withHome(path, home));
    return JSON.stringify(full).slice(1, -1);
  });
  const json = parse(withFullPaths, errors, { allowTrailingComma: true });
  if (errors.length > 0) throw badSetting(where, "is not valid JSON");
  const parsed = UserConfig.safeParse(json);
  if (!parsed.success) throw badSetting(where, explainIssues(parsed.error));
  return parsed.data;
}

export const withHome = (path: string, home: string): string =>
  path.startsWith("~/") ? join(home, path.slice(2)) : path;

const isObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function merged(weaker: object, stronger: object): object {
  const entries = new Map(Object.entries(weaker));
  for (const [key, value] of Object.entries(stronger)) {
    const before = entries.get(key);
    entries.set(key, isObject(before) && isObject(value) ? merged(before, value) : value);
  }
  return Object.fromEntries(entries);
}

/** A file that OpenCode writes itself. Like OpenCode, this takes a damaged one for a missing one. */
export function readState<T>(schema: z.ZodType<T>, file: string): T | undefined {
  try {
    return schema.parse(JSON.parse(readUserFile(file) ?? ""));
  } catch {
    return undefined;
  }
}

/**
 * The model in the user's settings, or else the one that they last chose in OpenCode. Beyond that OpenCode would pick a
 * free model on its makers' servers, which the user has not named.
 */
export function defaultModel(config: UserConfig, env: Env): string | undefined {
  const named = config.agent?.build?.model ?? config.model;
  if (named) return substituted(named, env);
  const last = readState(RecentModels, join(userFolders(env).state, "model.json"))?.recent[0];
  return last && `${last.providerID}/${last.modelID}`;
}

/** A model's name is `provider/model`, and the second part may hold slashes. */
export const providerOf = (model: string): string => model.split("/")[0] ?? "";

/** A setting's value, with each `{env:NAME}` and `{file:PATH}` replaced. */
export const substituted = (value: string, env: Env): string =>
  value
    .replace(/\{env:([^}]+)\}/g, (_, name: string) => env[name] ?? "")
    .replace(/\{file:([^}]+)\}/g, (_, file: string) => readUserFile(file)?.trim() ?? "");
