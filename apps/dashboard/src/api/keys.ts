/** A query's key starts with what makes it stale. */
export const keys = {
  /** Any event but an agent's output. */
  state: (...rest: unknown[]) => ["state", ...rest],
  /** Any event of that agent. */
  transcript: (agentId: string) => ["transcript", agentId],
  /** No event. */
  fixed: (...rest: unknown[]) => ["fixed", ...rest],
};
