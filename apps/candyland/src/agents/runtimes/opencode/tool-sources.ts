import { join } from "node:path";
import { explainIssues } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { ToolSources, UserServer } from "../../../config/settings/user-tools.ts";
import { toolSources as commonSources } from "../acp/tool-sources.ts";
import { userFolders } from "./folders.ts";
import { projectFilesIn, readUserConfig, substituted } from "./user-config.ts";

export const toolSources: ToolSources = {
  repoServersFile: commonSources.repoServersFile,

  servers(env, checkout, repoText) {
    const own = Object.entries(readUserConfig(env, projectFilesIn(checkout)).mcp);
    return new Map([
      ...commonSources.servers(env, checkout, repoText),
      ...own.map(([name, entry]) => [name, () => readServer(name, entry, env)] as const),
    ]);
  },

  skillFolders(env, checkout) {
    const { config } = userFolders(env);
    const own = [join(checkout, ".opencode"), config, ...(env.OPENCODE_CONFIG_DIR ? [env.OPENCODE_CONFIG_DIR] : [])];
    return [
      ...own.flatMap((folder) => [join(folder, "skills"), join(folder, "skill")]),
      ...commonSources.skillFolders(env, checkout),
    ];
  },
};

function readServer(name: string, entry: unknown, env: Env): UserServer {
  const Value = z.string().transform((text) => substituted(text, env));
  const Values = z.record(z.string(), Value).default({});
  const Definition = z.discriminatedUnion("type", [
    z.object({ type: z.literal("local"), command: z.tuple([Value], Value), environment: Values }),
    z.object({ type: z.literal("remote"), url: Value, headers: Values }),
  ]);
  const { data, error } = Definition.safeParse(entry);
  if (error) throw badSetting(`the MCP server ${name} in OpenCode's settings`, explainIssues(error));
  const bare = { name, args: [], env: {}, headers: {}, options: {} };
  if (data.type === "remote") return { ...bare, url: data.url, headers: data.headers };
  const [command, ...args] = data.command;
  return { ...bare, command, args, env: data.environment };
}
