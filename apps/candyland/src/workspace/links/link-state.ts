import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Env } from "@candyland/process";
import { z } from "zod";
import { isSearchPath } from "../../config/environment/search-paths.ts";
import type { InSandbox } from "../../sandbox/worktree-sandbox.ts";
import { replaceFile } from "../files/replace-file.ts";
import { statePathOf } from "../worktrees/state-folder.ts";

/** What linking has done to a worktree. */
const LinkState = z.object({
  /** The variables for every process in it. The value of a search path goes before the one that the process has. */
  env: z.record(z.string(), z.string()).default({}),
  /** Set while set-up runs: the files to restore afterwards, in base64, with null for one that did not exist. */
  originals: z.record(z.string(), z.string().nullable()).default({}),
});
type LinkState = z.infer<typeof LinkState>;

const fileOf = (gitFolder: string) => join(statePathOf(gitFolder, "environment"), "links.json");

export const wasLinked = (gitFolder: string): boolean => existsSync(fileOf(gitFolder));

export function linkStateOf(gitFolder: string): LinkState {
  const text = wasLinked(gitFolder) ? readFileSync(fileOf(gitFolder), "utf8") : "";
  return LinkState.parse(text ? JSON.parse(text) : {});
}

export function updateLinkState(gitFolder: string, change: Partial<LinkState>): void {
  mkdirSync(dirname(fileOf(gitFolder)), { recursive: true });
  replaceFile(fileOf(gitFolder), JSON.stringify({ ...linkStateOf(gitFolder), ...change }));
}

function withVariables(env: Env, added: Record<string, string>): Env {
  const variables = Object.entries(added).map(([name, value]) => [
    name,
    isSearchPath(name) && env[name] ? value + delimiter + env[name] : value,
  ]);
  return { ...env, ...Object.fromEntries(variables) };
}

/** Gives agents, commands and hooks alike the variables of the links that the worktree has when they start. */
export const withLinkVariables =
  (inSandbox: InSandbox, gitFolder: string): InSandbox =>
  (needs, task) =>
    inSandbox(needs, (sandbox) =>
      task({
        ...sandbox,
        wrap: (launch, programs) =>
          sandbox.wrap({ ...launch, env: withVariables(launch.env, linkStateOf(gitFolder).env) }, programs),
      }),
    );
