import { awakeTimer } from "@candyland/process";
import type { Settings } from "../../config/settings/settings.ts";

/** Long enough for the model's last message, after which the process prints what it spent. */
const EXIT_GRACE_MS = 15_000;

export type KillReason = "stall" | "timeout" | "lingering" | "over-budget" | "unknown-price" | "told" | "no-grant";

/**
 * Kills an agent that is silent, too slow, or still running after its report. Time that the machine sleeps does not
 * count.
 */
export class Watchdog {
  readonly #abort = new AbortController();
  readonly #stall;
  readonly #timers;
  readonly signal = this.#abort.signal;
  killReason: KillReason | undefined;

  constructor({ agentStallMs, agentTimeoutMs }: Settings) {
    this.#stall = awakeTimer(agentStallMs, () => this.kill("stall"));
    this.#timers = [this.#stall, awakeTimer(agentTimeoutMs, () => this.kill("timeout"))];
  }

  feed(): void {
    this.#stall.reset();
  }

  expectExit(): void {
    this.#timers.push(awakeTimer(EXIT_GRACE_MS, () => this.kill("lingering")));
  }

  async pausedDuring<T>(wait: () => Promise<T>): Promise<T> {
    const releases = this.#timers.map((timer) => timer.hold());
    try {
      return await wait();
    } finally {
      for (const release of releases) release();
    }
  }

  kill(killReason: KillReason): void {
    this.killReason ??= killReason;
    this.#abort.abort();
  }

  cancel(): void {
    for (const timer of this.#timers) timer.cancel();
  }
}
