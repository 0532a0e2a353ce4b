import type { Env } from "@candyland/process";
import type { AgentLaunch } from "../../runtime.ts";

/** Agents' programs send even loopback through a proxy, which cannot reach the sidecar and must not see an agent's token. */
export function proxyBypass({ env, servers }: Pick<AgentLaunch, "env" | "servers">): Env {
  if (!Object.entries(env).some(([name, value]) => value && /^(https?|all)_proxy$/i.test(name))) return {};
  const listed = [env.no_proxy, env.NO_PROXY].flatMap((list) => (list ? list.split(",") : []));
  if (listed.includes("*")) return {};
  const hosts = [...new Set([...listed, ...servers.map(({ url }) => new URL(url).host)])].join(",");
  return { no_proxy: hosts, NO_PROXY: hosts };
}
