import type { HostedRepo } from "../../config/settings/spec.ts";

const WITH_SCHEME = /^(?<scheme>[a-z+]+):\/\/(?:[^/]*@)?(?<host>[^/:]+)(?::(?<port>\d+))?\/(?<path>.+)$/i;
const SCP_LIKE = /^(?:[^@/]+@)?(?<host>[^/:]{2,}):(?!\/\/)\/?(?<path>.+)$/;

/**
 * Host, owner and name from an https, ssh or scp-like URL. A local path gives nothing. `git-url-parse` does not fit: it
 * takes the local path `acme/app` for a GitHub repo, and loses the host of `work-alias:acme/app`.
 */
export function parseRemoteUrl(url: string): (HostedRepo & { overSsh: boolean }) | undefined {
  const { scheme = "ssh", host, port, path = "" } = (url.match(WITH_SCHEME) ?? url.match(SCP_LIKE))?.groups ?? {};
  const [, owner, name] = path.match(/^([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/) ?? [];
  if (!host || !owner || !name || host.startsWith("-") || scheme === "file") return undefined;
  const isWeb = /^https?$/i.test(scheme);
  const ownPort = isWeb && port && !["80", "443"].includes(port) ? `:${port}` : "";
  return {
    forge: "github",
    scheme: scheme === "http" ? "http" : "https",
    host: canonicalHost(host) + ownPort,
    owner,
    name,
    account: null,
    overSsh: scheme.includes("ssh"),
  };
}

export const canonicalHost = (host: string): string => host.toLowerCase().replace(/^(ssh|www)\.(?=github\.com$)/, "");

export const withoutPort = (host: string): string => host.replace(/:\d+$/, "");
