import type { Env } from "@candyland/process";
import { z } from "zod";
import type { ConfigEntry, Setting } from "../git/config.ts";

/**
 * The only settings that travel to a worker. They shape a commit, and none names a program, a file or a credential.
 * Each has git's default, if it has one, which keeps the settings of the worker's operator from applying.
 */
const DEFAULTS = {
  "user.name": undefined,
  "user.email": undefined,
  "author.name": "",
  "author.email": "",
  "committer.name": "",
  "committer.email": "",
  "core.autocrlf": "false",
  "core.eol": "native",
  "core.safecrlf": "warn",
  "core.whitespace": "",
  "core.commentchar": "#",
  "commit.cleanup": "default",
  "i18n.commitencoding": "UTF-8",
  "merge.renormalize": "false",
  "merge.renames": undefined,
  "merge.directoryrenames": "conflict",
  "lfs.fetchinclude": undefined,
  "lfs.fetchexclude": undefined,
  "hooks.allownonascii": undefined,
};
const KEYS = Object.keys(DEFAULTS) as (keyof typeof DEFAULTS)[];
const IDENTITY_VARIABLES = ["GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"];

const Value = z.string().regex(/^[^\0]*$/);

/** An address on a network. git reads anything else as a path on this machine, or as a program to run. */
export const NetworkUrl = z
  .string()
  .regex(/^((https?|ssh|git):\/\/[\w[]|(\w[\w.-]*@)?\w[\w.-]+:(?!:|\/\/))[^\p{Cc}]*$/u);

export const GitConfig = z.object({
  values: z.partialRecord(z.enum(KEYS), Value),
  /** They stay variables, since two runs that share a mirror may differ in them. */
  identity: z.partialRecord(z.enum(IDENTITY_VARIABLES), Value),
  /** Those that the user has checked out. A worker fetches them with its own access. */
  submodules: z.array(z.object({ name: z.string().regex(/^[^\p{Cc}]+$/u), url: NetworkUrl })),
});
type GitConfig = z.infer<typeof GitConfig>;

/** Over HTTP the user name is often the token. */
const withoutCredentials = (url: string) =>
  url
    .replace(/^(https?:\/\/)[^/]*@/, "$1")
    .replace(/^(\w+:\/\/[^/:@]*):[^/]*@/, "$1@")
    .replace(/\?.*/, "");

export const submodulesIn = (settings: Setting[]): GitConfig["submodules"] =>
  settings.flatMap(({ key, value }) => {
    const name = key.match(/^submodule\.(.+)\.url$/)?.[1];
    return name ? [{ name, url: withoutCredentials(value) }] : [];
  });

export function gitConfigOf(settings: Setting[], env: Env): GitConfig {
  const allowed = settings.filter(({ key }) => Object.hasOwn(DEFAULTS, key));
  return {
    values: Object.fromEntries(allowed.map(({ key, value }) => [key, value])),
    identity: Object.fromEntries(Object.entries(env).filter(([name]) => IDENTITY_VARIABLES.includes(name))),
    submodules: submodulesIn(settings),
  };
}

export function configEntriesOf({ values, submodules }: GitConfig): ConfigEntry[] {
  const entries = KEYS.flatMap((key): ConfigEntry[] => {
    const value = values[key] ?? DEFAULTS[key];
    return value === undefined ? [] : [[key, value]];
  });
  return [...entries, ...submodules.map(({ name, url }): ConfigEntry => [`submodule.${name}.url`, url])];
}

/** A run's environment on a worker, with the user's variables for git's identity in place of the operator's. */
export function withUsersIdentity(env: Env, { identity }: GitConfig): Env {
  const others = Object.entries(env).filter(([name]) => !IDENTITY_VARIABLES.includes(name));
  return { ...Object.fromEntries(others), ...(identity as Env) };
}
