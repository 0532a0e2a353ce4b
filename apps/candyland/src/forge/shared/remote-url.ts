import { type Env, findProgram } from "@candyland/process";
import { probe } from "../../config/programs.ts";

const WITH_SCHEME = /^(?<scheme>[a-z+]+):\/\/(?:[^/]*@)?(?<host>[^/:]+)(?::(?<port>\d+))?\/(?<path>.+)$/i;
const SCP_LIKE = /^(?:[^@/]+@)?(?<host>[^/:]{2,}):(?!\/\/)\/?(?<path>.+)$/;

export interface RemoteUrl {
  scheme: "http" | "https";
  /** With its port, if that is a web server's. */
  host: string;
  /** All of the path but its last part. */
  owner: string;
  name: string;
  overSsh: boolean;
}

/**
 * Reads an https, ssh or scp-like URL. A local path gives nothing. `git-url-parse` does not fit: it takes the local path
 * `acme/app` for a hosted repo, and loses the host of `work-alias:acme/app`.
 */
export function parseRemoteUrl(url: string): RemoteUrl | undefined {
  const { scheme = "ssh", host, port, path = "" } = (url.match(WITH_SCHEME) ?? url.match(SCP_LIKE))?.groups ?? {};
  const [, owner, name] = path.match(/^([\w.-]+(?:\/[\w.-]+)*)\/([\w.-]+?)(?:\.git)?\/?$/) ?? [];
  if (!host || !owner || !name || host.startsWith("-") || scheme === "file") return undefined;
  const isWeb = /^https?$/i.test(scheme);
  const ownPort = isWeb && port && !["80", "443"].includes(port) ? `:${port}` : "";
  return {
    scheme: scheme === "http" ? "http" : "https",
    host: host.toLowerCase() + ownPort,
    owner,
    name,
    overSsh: scheme.includes("ssh"),
  };
}

export const withoutPort = (host: string): string => host.replace(/:\d+$/, "");

/** The host that ssh connects to for this name. */
export async function behindSshAlias(alias: string, env: Env): Promise<string> {
  if (!findProgram("ssh", env)) return alias;
  const { stdout } = await probe("ssh", ["-G", alias], env);
  return stdout.match(/^hostname (.+)$/m)?.[1]?.toLowerCase() ?? alias;
}
