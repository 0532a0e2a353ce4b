import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { probe } from "../../config/programs.ts";
import { type Gh, tokenVariablesFor } from "./gh.ts";

/** The hosts of gh's `hosts.yml` whose token is not in that file, and so is in the system's keyring. */
async function hostsInKeyring({ GH_CONFIG_DIR, XDG_CONFIG_HOME, HOME = "" }: Env): Promise<string[]> {
  const folder = GH_CONFIG_DIR || join(XDG_CONFIG_HOME || join(HOME, ".config"), "gh");
  const text = await readFile(join(folder, "hosts.yml"), "utf8").catch(() => "");
  const sections = text.split(/^(?=\S)/m).filter((section) => !/^\s+oauth_token:/m.test(section));
  return sections.flatMap((section) => section.match(/^"?(\w[\w.:-]*?)"?:\s/)?.[1] ?? []);
}

/** gh has one variable for all of GitHub Enterprise, which goes to the first of `preferred` that has a login. */
export async function keyringLogin({ program, env }: Gh, preferred: string[]): Promise<Env> {
  const hosts = await hostsInKeyring(env);
  const variables: Env = {};
  for (const host of new Set([...preferred.filter((host) => hosts.includes(host)), ...hosts])) {
    const [name, alias] = tokenVariablesFor(host);
    if (variables[name] || env[name] || env[alias]) continue;
    const answer = await probe(program, ["auth", "token", "--hostname", host], env).catch(() => undefined);
    if (answer?.code === 0) variables[name] = answer.stdout.trim();
  }
  return variables;
}
