import { join } from "node:path";
import type { Env } from "@candyland/process";

/** Where the user's own OpenCode keeps things. It uses the XDG folders on every system. */
export function userFolders(env: Env) {
  const home = env.HOME ?? env.USERPROFILE ?? "";
  const folder = (variable: string, usual: string) => join(env[variable] || join(home, usual), "opencode");
  return {
    home,
    config: folder("XDG_CONFIG_HOME", ".config"),
    data: folder("XDG_DATA_HOME", ".local/share"),
    state: folder("XDG_STATE_HOME", ".local/state"),
    cache: folder("XDG_CACHE_HOME", ".cache"),
  };
}
