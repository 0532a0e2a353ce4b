import type { Env } from "@candyland/process";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { paced, runProgram } from "../shared/program.ts";
import { proxyBypass } from "../shared/proxy-bypass.ts";
import { LoginLender } from "./login-lender.ts";
import { createPrivateHome, privateHomeOf } from "./private-home.ts";
import { Turn } from "./turn.ts";
import { readUserConfig, withDotEnv } from "./user-config.ts";

const ROLLOUT_POLL_MS = 250;

/** With these codex would run commands on another server, outside the sandbox. */
const REMOTE_EXECUTION = /^CODEX_EXEC_SERVER_/;

/** Runs one turn in `codex app-server`. Unlike `codex exec`, it asks before each command and states usage as it goes. */
export async function launchCodex(
  { program, install }: { program: string; install: string },
  launch: AgentLaunch,
  observer: AgentObserver,
  signal: AbortSignal,
): Promise<AgentExit> {
  const config = readUserConfig(launch.env);
  createPrivateHome(launch, config);
  const turn = new Turn(launch, observer, new LoginLender(program, launch.outsideEnv, config));
  const { connection } = turn;
  // On SIGTERM alone, codex would first finish its turn.
  const close = () => connection.close();
  signal.addEventListener("abort", close);
  const polling = setInterval(() => turn.chargeRecorded(), ROLLOUT_POLL_MS);
  try {
    const command = { program, args: ["app-server"], env: environmentOf(launch), input: connection.input, install };
    const exit = await runProgram(launch, command, AbortSignal.any([signal, turn.ended]), async ({ stdout }) => {
      await Promise.all([connection.read(paced(stdout), observer.alive), turn.begin()]);
    });
    return turn.finish(exit);
  } finally {
    clearInterval(polling);
    signal.removeEventListener("abort", close);
  }
}

function environmentOf(launch: AgentLaunch): Env {
  const env = withDotEnv(launch.env);
  const kept = Object.entries(env).filter(([name]) => !REMOTE_EXECUTION.test(name));
  // codex matches NO_PROXY by the host alone, and ignores an entry that has a port.
  const servers = launch.servers.map((server) => ({ ...server, url: `http://${new URL(server.url).hostname}` }));
  return {
    ...Object.fromEntries(kept),
    ...proxyBypass({ env, servers }),
    CODEX_HOME: privateHomeOf(launch.scratch),
  };
}
