import type { AgentExit } from "../../runtime.ts";

type Cause = AgentExit["cause"];

const byClientStatus: Record<number, Cause> = {
  401: "login",
  402: "billing",
  403: "login",
  404: "bad-model",
  408: "outage",
  413: "prompt-too-long",
  429: "usage-limit",
};

/** What the status of a refused request to the model means. */
export function causeOfStatus(status: number | undefined): Cause | undefined {
  if (status === undefined) return undefined;
  return status >= 500 ? "outage" : byClientStatus[status];
}
