import type { Reason } from "@candyland/contracts";
import type { Closure, GateRow } from "../store/gate-row.ts";
import type { Pace } from "./pace.ts";

const LONGEST_BACKOFF_MS = 3_600_000;
/** The longest limits are monthly, so a later reset has been misread. */
const FARTHEST_RESET_MS = 32 * 86_400_000;

/** Holds all new agents during a usage limit or an outage of the model. It is stored, so it outlasts a restart. */
export class UsageGate {
  constructor(private readonly row: GateRow) {}

  get closure(): Closure | undefined {
    const closure = this.row.read();
    return closure && closure.until > Date.now() ? closure : undefined;
  }

  /** Closes until `resetAt`, or else for twice as long as the last time. */
  close(reason: Reason, resetAt: number | undefined, firstBackoffMs: number): void {
    const now = Date.now();
    const isCredible = resetAt !== undefined && resetAt > now && resetAt < now + FARTHEST_RESET_MS;
    const stated = isCredible ? Math.ceil(resetAt) : undefined;
    const standing = this.closure;
    // Agents that ran side by side report the same trouble, which is one closing.
    if (standing && (stated ?? 0) <= standing.until) return;
    const closings = (this.row.read()?.closings ?? 0) + 1;
    const backoff = Math.min(firstBackoffMs * 2 ** (closings - 1), LONGEST_BACKOFF_MS);
    this.row.write({ reason, closings, until: stated ?? now + backoff });
  }

  /** The model has answered, so the next back-off starts short again. */
  noteSuccess(): void {
    if (this.row.read() && !this.closure) this.row.clear();
  }

  /** A person asked to try again now. */
  open(): void {
    this.row.clear();
  }

  async pass(pace: Pace): Promise<void> {
    await pace.proceed();
    for (let closure = this.closure; closure; closure = this.closure) {
      await pace.wait(closure.reason, closure.until);
    }
  }
}
