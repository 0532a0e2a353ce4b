import { Blocked, Outage, Refusal } from "../faults.ts";

export const badInput = (message: string) => new Refusal(400, "bad-input", message);

/** At a launch nothing exists yet that could wait or be blocked. */
export function asRefusal(error: unknown): never {
  if (error instanceof Blocked) throw new Refusal(400, error.reason.code, error.message);
  throw error instanceof Outage ? new Refusal(400, "unreachable", error.message) : error;
}
