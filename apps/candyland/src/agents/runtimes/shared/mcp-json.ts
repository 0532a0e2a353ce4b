import { join } from "node:path";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { UserServer } from "../../../config/settings/user-tools.ts";

export const REPO_SERVERS_FILE = ".mcp.json";

export const Servers = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) });

const Texts = z.record(z.string(), z.string()).default({});

const Definition = z
  .looseObject({
    type: z.string().optional(),
    command: z.string().min(1).optional(),
    args: z.array(z.string()).default([]),
    env: Texts,
    url: z.string().min(1).optional(),
    headers: Texts,
  })
  .refine(({ type, command, url }) => command || (type && url), "needs a `command`, or a `type` and a `url`");

/** `${NAME}` or `${NAME:-default}`. */
const VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

/** The servers of a checkout's `.mcp.json`, which has `text`. They count on every runtime. */
export function repoServers(env: Env, checkout: string, text: string | undefined) {
  const file = join(checkout, REPO_SERVERS_FILE);
  return readersOf(parseServersFile(Servers, text, file).mcpServers, file, env);
}

/** Each server's name, with a function that reads its entry. */
export const readersOf = (entries: Record<string, unknown>, file: string, env: Env) =>
  Object.entries(entries).map(([name, entry]) => [name, () => readServer(name, entry, file, env)] as const);

export function parseServersFile<T>(schema: z.ZodType<T>, text: string | undefined, file: string): T {
  let json: unknown;
  try {
    json = JSON.parse(text?.trim() || "{}");
  } catch {
    // The parser's own message quotes the text, which may hold a secret.
    throw badSetting(file, "is not valid JSON");
  }
  const parsed = schema.safeParse(json);
  if (!parsed.success) throw badSetting(file, explainIssues(parsed.error));
  return parsed.data;
}

function readServer(name: string, entry: unknown, file: string, workEnv: Env): UserServer {
  const where = `the MCP server ${name} in ${file}`;
  const parsed = Definition.safeParse(entry);
  if (!parsed.success) throw badSetting(where, explainIssues(parsed.error));

  const variables: Env = { ...workEnv, CLAUDE_PROJECT_DIR: "." };
  const expand = (text: string) =>
    text.replace(VARIABLE, (_, variable: string, fallback?: string) => {
      const value = variables[variable] ?? fallback;
      if (value === undefined) throw badSetting(where, `needs the variable ${variable}, which is not set`);
      return value;
    });
  const { command, args, env, url, headers, ...options } = parsed.data;
  return {
    name,
    command: command && expand(command),
    args: args.map(expand),
    env: mapValues(env, expand),
    url: url && expand(url),
    headers: mapValues(headers, expand),
    options,
  };
}

export const mapValues = (texts: Record<string, string>, change: (text: string) => string) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, change(text)]));
