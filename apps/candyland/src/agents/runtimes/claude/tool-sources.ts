import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import type { Env } from "@candyland/process";
import { z } from "zod";
import type { ToolSources, UserServer } from "../../../config/settings/user-tools.ts";
import { mapValues, parseServersFile, REPO_SERVERS_FILE, readersOf, repoServers, Servers } from "../shared/mcp-json.ts";
import { userFolderOf } from "./sandbox-needs.ts";

const UserState = Servers.extend({ projects: z.record(z.string(), Servers.catch({ mcpServers: {} })).default({}) });

export const toolSources: ToolSources = {
  repoServersFile: REPO_SERVERS_FILE,

  servers(env, checkout, repoText) {
    const userFile = join(env.CLAUDE_CONFIG_DIR || env.HOME || "", ".claude.json");
    const user = parseServersFile(
      UserState,
      existsSync(userFile) ? readFileSync(userFile, "utf8") : undefined,
      userFile,
    );
    const local = user.projects[checkout] ?? user.projects[checkout.replaceAll(sep, "/")];
    // claude's scopes are user, project and local, and a later one replaces an earlier one's server whole.
    return new Map([
      ...readersOf(user.mcpServers, userFile, env),
      ...repoServers(env, checkout, repoText),
      ...readersOf(local?.mcpServers ?? {}, userFile, env),
    ]);
  },

  skillFolders: (env, checkout) => [join(userFolderOf(env), "skills"), join(checkout, ".claude", "skills")],
};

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
