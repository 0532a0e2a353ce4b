import { join } from "node:path";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { ToolSources, UserServer } from "../../../config/settings/user-tools.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { REPO_SERVERS_FILE, repoServers } from "../shared/mcp-json.ts";
import { serverKeyOf, TOOL_TIMEOUT_MS } from "../shared/tools.ts";
import { configFileOf, readUserConfig, userHomeOf } from "./user-config.ts";

/** codex drops every description from a schema that is over its limit, as that of a review is by default. */
const SCHEMA_BYTES = 50_000;

const Texts = z.record(z.string(), z.string()).default({});

/** What else a definition may say. Any other option is another runtime's, or needs a person. */
const Options = z.object({
  cwd: z.string().optional(),
  enabled_tools: z.array(z.string()).optional(),
  disabled_tools: z.array(z.string()).optional(),
  startup_timeout_sec: z.number().optional(),
  tool_timeout_sec: z.number().optional(),
});

const Definition = Options.extend({
  command: z.string().min(1).optional(),
  args: z.array(z.string()).default([]),
  env: Texts,
  env_vars: z.array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)])).default([]),
  url: z.string().min(1).optional(),
  http_headers: Texts,
  env_http_headers: Texts,
  bearer_token_env_var: z.string().optional(),
}).refine(({ command, url }) => command || url, "needs a `command` or a `url`");

export const toolSources: ToolSources = {
  repoServersFile: REPO_SERVERS_FILE,

  servers(env, checkout, repoText) {
    const own = Object.entries(readUserConfig(env).mcp_servers ?? {});
    return new Map([
      ...own.map(([name, entry]) => [name, () => readServer(name, entry, env)] as const),
      ...repoServers(env, checkout, repoText),
    ]);
  },

  skillFolders: (env, checkout) => [
    join(env.HOME ?? "", ".agents", "skills"),
    join(userHomeOf(env), "skills"),
    join(checkout, ".agents", "skills"),
    join(checkout, ".codex", "skills"),
  ],
};

/** Variables are replaced by their values, so that they are redacted and another runtime can start the server. */
function readServer(name: string, entry: unknown, workEnv: Env): UserServer {
  const where = `the MCP server ${name} in ${configFileOf(workEnv)}`;
  const parsed = Definition.safeParse(entry);
  if (!parsed.success) throw badSetting(where, explainIssues(parsed.error));
  const { command, args, env, env_vars, url, http_headers, env_http_headers } = parsed.data;

  const tokenVariable = parsed.data.bearer_token_env_var;
  const token = tokenVariable && workEnv[tokenVariable];
  if (tokenVariable && !token) throw badSetting(where, `needs the variable ${tokenVariable}, which is not set`);
  const valuesOf = (named: [key: string, variable: string][]): Env =>
    Object.fromEntries(named.flatMap(([key, variable]) => (workEnv[variable] ? [[key, workEnv[variable]]] : [])));
  return {
    name,
    command,
    args,
    env: { ...valuesOf(env_vars.map((variable) => [variable, variable])), ...env },
    url,
    headers: {
      ...http_headers,
      ...valuesOf(Object.entries(env_http_headers)),
      ...(token && { Authorization: `Bearer ${token}` }),
    },
    options: { ...Options.parse(parsed.data), type: command ? "stdio" : "http" },
  };
}

/** The `mcp_servers` of a thread. They go over stdin, so that no token is written to a file. */
export function serverConfig({ servers, userServers }: AgentLaunch): Record<string, object> {
  // Otherwise the model must search for a tool, or call it from a script that it has to poll, at a reply for each poll.
  const offered = { default_tools_approval_mode: "approve", omit_tools_from: ["deferred", "code_mode"] };
  const users = userServers.map(({ name, command, args, env, url, headers, options }) => {
    const transport = command ? { command, args, env } : { url, http_headers: headers };
    return [serverKeyOf(name), { ...Options.safeParse(options).data, ...transport, ...offered }];
  });
  const own = servers.map(({ name, url, token }) => {
    const http_headers = { Authorization: `Bearer ${token}` };
    const limits = { tool_timeout_sec: TOOL_TIMEOUT_MS / 1000, tool_input_schema_max_bytes: SCHEMA_BYTES };
    return [name, { url, http_headers, required: true, ...limits, ...offered }];
  });
  return Object.fromEntries([...users, ...own]);
}
