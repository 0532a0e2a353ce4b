import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { parseDocument } from "yaml";
import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import type { RemoteUrl } from "../shared/remote-url.ts";

const GITLAB_COM = "gitlab.com";

export const TOKEN_VARIABLES = ["GITLAB_TOKEN", "GITLAB_ACCESS_TOKEN", "OAUTH_TOKEN"];

/** One GitLab that the user's glab knows. */
export interface Instance {
  /** What glab calls it. */
  name: string;
  /** Where its pages are: a host, with any port and folder. */
  address: string;
  apiHost: string;
  sshHosts: string[];
  scheme: HostedRepo["scheme"];
  /** Whether glab's file holds its token. Otherwise that is in the keyring or a variable, if there is one. */
  hasTokenInFile: boolean;
  isOAuth: boolean;
  /** Whether the user has set it up. glab lists gitlab.com for everyone. */
  isInUse: boolean;
  /** Whether a token in the environment is meant for it. glab itself would send one to any host. */
  takesVariables: boolean;
}

const Text = z.string().catch("");
const HostSettings = z.object({
  token: Text,
  user: Text,
  api_host: Text,
  api_protocol: Text,
  ssh_host: Text,
  subfolder: Text,
  is_oauth2: Text,
});
type HostSettings = z.infer<typeof HostSettings>;
const NO_SETTINGS = HostSettings.parse({});
const Config = z.object({ host: Text, hosts: z.record(z.string(), HostSettings.catch(NO_SETTINGS)).catch({}) });

/** Looks where glab does, in its order. */
function configFile({ GLAB_CONFIG_DIR, XDG_CONFIG_HOME, XDG_CONFIG_DIRS = "/etc/xdg", HOME = "" }: Env) {
  const shared = [
    join(HOME, ".config"),
    XDG_CONFIG_HOME || join(HOME, "Library", "Application Support"),
    ...XDG_CONFIG_DIRS.split(":"),
  ];
  const folders = GLAB_CONFIG_DIR ? [GLAB_CONFIG_DIR] : shared.map((folder) => join(folder, "glab-cli"));
  return folders.map((folder) => join(folder, "config.yml")).find((file) => existsSync(file));
}

/** A file that cannot be read names no host. glab says what is wrong with it, should it be needed. */
function readConfig(env: Env): z.infer<typeof Config> {
  const file = configFile(env);
  try {
    // glab writes a token with the tag `!!null`, which only this schema reads as text.
    return Config.parse(file ? parseDocument(readFileSync(file, "utf8"), { schema: "failsafe" }).toJS() : {});
  } catch {
    return Config.parse({});
  }
}

const bare = (address: string) => address.toLowerCase().replace(/^https?:\/\/|\/+$/g, "");
const hostnameOf = (address: string) => address.replace(/[:/].*/, "");

function addressOf(name: string, { api_host, subfolder }: HostSettings): string {
  // glab takes no port in a name that it logs in to, so the port is in `api_host`.
  const host = hostnameOf(bare(api_host)) === bare(name) ? bare(api_host) : bare(name);
  const folder = subfolder.replace(/^\/+|\/+$/g, "");
  return folder && !host.includes("/") ? `${host}/${folder}` : host;
}

/** gitlab.com, the hosts in glab's settings, and the one that `GITLAB_HOST` names. No other host is taken for a GitLab. */
export function knownInstances(env: Env): Instance[] {
  const config = readConfig(env);
  const byVariable = env.GITLAB_HOST || env.GITLAB_URI || env.GL_HOST;
  const chosen = bare(byVariable || (bare(config.host) === GITLAB_COM ? "" : config.host));
  const hasTokenVariable = TOKEN_VARIABLES.some((name) => name.startsWith("GITLAB") && env[name]);

  return [...new Set([...Object.keys(config.hosts), chosen || GITLAB_COM, GITLAB_COM])].map((name) => {
    const settings = config.hosts[name] ?? NO_SETTINGS;
    const { token, user, api_host, api_protocol, ssh_host, is_oauth2 } = settings;
    const isPublic = name === GITLAB_COM;
    const takesVariables = chosen ? bare(name) === chosen : isPublic || !(token || user);
    return {
      name,
      address: addressOf(name, settings),
      apiHost: api_host || name,
      sshHosts: [hostnameOf(bare(name)), hostnameOf(bare(ssh_host)), ...(isPublic ? [`altssh.${GITLAB_COM}`] : [])],
      scheme: api_protocol === "http" ? "http" : "https",
      hasTokenInFile: token !== "",
      isOAuth: is_oauth2 === "true",
      isInUse: !isPublic || Boolean(token || user) || name === chosen || (takesVariables && hasTokenVariable),
      takesVariables,
    };
  });
}

/** The project that a remote is, if it lies on one of these. */
export function projectAt(instances: Instance[], { overSsh, ...remote }: RemoteUrl): HostedRepo | undefined {
  const project = { ...remote, forge: "gitlab", account: null } as const;
  if (overSsh) {
    const instance = instances.find(({ sshHosts }) => sshHosts.includes(remote.host));
    return instance && { ...project, scheme: instance.scheme, host: instance.address };
  }
  const group = `${remote.host.replace(`www.${GITLAB_COM}`, GITLAB_COM)}/${remote.owner}`;
  const host = instances.flatMap(addressesOf).find((address) => group.startsWith(`${address}/`));
  return host === undefined ? undefined : { ...project, host, owner: group.slice(host.length + 1) };
}

export const addressesOf = ({ address, name }: Instance): string[] => [address, bare(name)];
