import type { Reason } from "@candyland/contracts";
import type { RateLimitHold, RateLimitRows } from "../store/tables/rate-limits.ts";
import type { Waits } from "./waits.ts";

const LONGEST_BACKOFF_MS = 3_600_000;
/** The longest limits are monthly, so a later reset has been misread. */
const FARTHEST_RESET_MS = 32 * 86_400_000;
const OUTLASTS_DEADLINE = "That lasts too long for --until, so the work will go on only to wind down.";

/** Holds an account's new agents during a usage limit or an outage. It is stored, so it outlasts a restart. */
export class RateLimits {
  constructor(private readonly rows: RateLimitRows) {}

  holdOn(account: string): RateLimitHold | undefined {
    const hold = this.rows.find(account);
    return hold && hold.until > Date.now() ? hold : undefined;
  }

  /** Holds new agents until `resetAt`, or else for twice as long as the last time. */
  holdUntil(account: string, reason: Reason, resetAt: number | undefined, firstBackoffMs: number): void {
    const now = Date.now();
    const isCredible = resetAt !== undefined && resetAt > now && resetAt < now + FARTHEST_RESET_MS;
    const stated = isCredible ? Math.ceil(resetAt) : undefined;
    const current = this.holdOn(account);
    // Agents that ran side by side report the same limit, which counts as one hold.
    if (current && (stated ?? 0) <= current.until) return;
    const consecutiveHolds = (this.rows.find(account)?.consecutiveHolds ?? 0) + 1;
    const backoff = Math.min(firstBackoffMs * 2 ** (consecutiveHolds - 1), LONGEST_BACKOFF_MS);
    this.rows.write({ account, reason, consecutiveHolds, until: stated ?? now + backoff });
  }

  /** The model has answered, so the next back-off starts short again. */
  noteSuccess(account: string): void {
    if (this.rows.find(account) && !this.holdOn(account)) this.rows.delete(account);
  }

  /** A person asked to try again now. */
  lift(): void {
    this.rows.deleteAll();
  }
}

/** Returns once `currentHold` gives none, or at the time that `cutoff` gives. */
export async function waitOut(
  waits: Waits,
  currentHold: () => RateLimitHold | undefined,
  cutoff: () => number,
): Promise<void> {
  await waits.proceed();
  for (let hold = currentHold(); hold && Date.now() < cutoff(); hold = currentHold()) {
    const { reason, until } = hold;
    if (until <= cutoff()) await waits.wait(reason, until);
    else await waits.wait({ ...reason, message: `${reason.message}\n${OUTLASTS_DEADLINE}` }, cutoff());
  }
}
