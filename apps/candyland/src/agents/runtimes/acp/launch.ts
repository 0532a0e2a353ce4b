import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { proxyBypass } from "../shared/proxy-bypass.ts";
import { type AcpAgent, AcpClient } from "./client.ts";
import { EstimatingMonitor, sessionIdOf } from "./estimating-monitor.ts";

const LOG_IN =
  "Log in with the agent's own program. If you have, the sandbox may hide its login: name that folder in " +
  "CANDYLAND_SANDBOX_WRITE. Then resume.";

/** Runs an agent of which nothing is known but its command. */
export function launchAgent(
  command: Omit<AcpAgent["command"], "env">,
  launch: AgentLaunch,
  observer: AgentObserver,
  signal: AbortSignal,
): Promise<AgentExit> {
  const agent: AcpAgent = {
    command: { ...command, env: { ...launch.env, ...proxyBypass(launch) } },
    sessionId: sessionIdOf(launch.conversation),
    logIn: LOG_IN,
    monitor: (stop) => new EstimatingMonitor(launch, observer, stop),
  };
  return new AcpClient(agent, launch, observer).run(signal);
}
