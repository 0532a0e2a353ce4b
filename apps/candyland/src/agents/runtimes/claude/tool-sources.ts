import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { ToolSources, UserServer } from "../../../config/settings/user-tools.ts";

const REPO_SERVERS_FILE = ".mcp.json";

const Servers = z.object({ mcpServers: z.record(z.string(), z.unknown()).default({}) });
const UserState = Servers.extend({ projects: z.record(z.string(), Servers.catch({ mcpServers: {} })).default({}) });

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

export const toolSources: ToolSources = {
  repoServersFile: REPO_SERVERS_FILE,

  servers(env, checkout, repoText) {
    const userFile = join(env.CLAUDE_CONFIG_DIR || env.HOME || "", ".claude.json");
    const repoFile = join(checkout, REPO_SERVERS_FILE);
    const user = parse(UserState, existsSync(userFile) ? readFileSync(userFile, "utf8") : undefined, userFile);
    const local = user.projects[checkout] ?? user.projects[checkout.replaceAll(sep, "/")];
    // claude's scopes are user, project and local, and a later one replaces an earlier one's server whole.
    const scopes = [
      { file: userFile, servers: user.mcpServers },
      { file: repoFile, servers: parse(Servers, repoText, repoFile).mcpServers },
      { file: userFile, servers: local?.mcpServers ?? {} },
    ];
    return new Map(
      scopes.flatMap(({ file, servers }) =>
        Object.entries(servers).map(([name, entry]) => [name, () => readServer(name, entry, file, env)] as const),
      ),
    );
  },

  skillFolders: (env, checkout) => [
    join(env.CLAUDE_CONFIG_DIR || join(env.HOME ?? "", ".claude"), "skills"),
    join(checkout, ".claude", "skills"),
  ],
};

function parse<T>(schema: z.ZodType<T>, text: string | undefined, file: string): T {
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

const mapValues = (texts: Record<string, string>, change: (text: string) => string) =>
  Object.fromEntries(Object.entries(texts).map(([key, text]) => [key, change(text)]));

/** The entries for claude's `--mcp-config`. They only refer to `variables`, so that no secret is written to a file. */
export function serverConfig(servers: UserServer[]): { entries: [string, object][]; variables: Env } {
  const variables: Env = {};
  const reference = (value: string) => {
    if (value === "") return value;
    const variable = `CANDYLAND_MCP_VALUE_${Object.keys(variables).length}`;
    variables[variable] = value;
    return `\${${variable}}`;
  };
  const entries = servers.map(({ name, command, args, env, url = "", headers, options }): [string, object] => {
    const transport = command
      ? { command, args: args.map(reference), env: mapValues(env, reference) }
      : { url: reference(url), headers: mapValues(headers, reference) };
    // Agents have no tool with which to search for tools that are loaded later.
    return [name, { ...options, ...transport, alwaysLoad: true }];
  });
  return { entries, variables };
}
