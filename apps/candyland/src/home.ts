import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { homeFiles } from "@candyland/contracts";
import type { Env } from "@candyland/process";

export type Home = ReturnType<typeof locateHome>;

/** Where everything is kept. `dataPath` moves the store alone. */
export function locateHome(env: Env, dataPath?: string) {
  const root = resolve(env.CANDYLAND_HOME || join(homedir(), homeFiles.defaultHome));
  return {
    root,
    store: dataPath ? resolve(dataPath) : join(root, "db"),
    config: join(root, "config.json"),
    endpoint: join(root, homeFiles.endpoint),
    unfinished: join(root, homeFiles.unfinished),
    notices: join(root, homeFiles.notices),
    log: join(root, homeFiles.log),
    sessionKey: join(root, "session.key"),
    clones: join(root, "repos"),
    work: join(root, "work"),
    agents: join(root, "agents"),
    processes: join(root, "processes"),
  };
}
