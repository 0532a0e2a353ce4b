import { join } from "node:path";
import type { ToolSources } from "../../../config/settings/user-tools.ts";
import { REPO_SERVERS_FILE, repoServers } from "../shared/mcp-json.ts";

/** The places that several agents' programs agree on. */
export const toolSources: ToolSources = {
  repoServersFile: REPO_SERVERS_FILE,
  servers: (env, checkout, repoText) => new Map(repoServers(env, checkout, repoText)),
  skillFolders: (env, checkout) =>
    [env.HOME ?? "", checkout].flatMap((folder) => [".agents", ".claude"].map((name) => join(folder, name, "skills"))),
};
