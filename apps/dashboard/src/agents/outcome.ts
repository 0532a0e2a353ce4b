import type { AgentWithResult } from "@candyland/contracts";

/** A report is only a claim, so until something has come of it the agent has merely finished. */
export const outcomeOf = ({ state, result }: AgentWithResult): string =>
  result ?? (state === "reported" ? "finished" : state);
