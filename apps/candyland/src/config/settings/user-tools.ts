import type { Env } from "@candyland/process";

/** An MCP server of the user's. Any of its values may be a secret, so it is held only in memory. */
export interface UserServer {
  name: string;
  command?: string;
  args: string[];
  env: Record<string, string>;
  url?: string;
  headers: Record<string, string>;
  /** The rest of its definition, which only the runtime can read. */
  options: object;
}

/** A folder of instructions in the Agent Skills format, which starts at its SKILL.md. */
export interface Skill {
  name: string;
  description: string;
  folder: string;
}

export const SKILL_FILE = "SKILL.md";

/** The names of the sidecar's own MCP servers, by the path at which each is served. */
export const OWN_SERVERS = { comms: "candyland-comms", detritus: "detritus" };

/** What the repos' settings opt in to. */
export interface UserTools {
  servers: UserServer[];
  skills: Skill[];
}

/** Where a runtime's users keep their servers and skills. */
export interface ToolSources {
  /** The file that defines a repo's servers, from its root. */
  repoServersFile: string;
  /**
   * The servers that exist for a checkout, whose `repoServersFile` has `repoText`. Each is read only when it is asked
   * for, so that a fault in one does not matter to the others.
   */
  servers(env: Env, checkout: string, repoText: string | undefined): Map<string, () => UserServer>;
  /** The folders that hold skills. Of two skills with one name, that in the earlier folder counts. */
  skillFolders(env: Env, checkout: string): string[];
}
