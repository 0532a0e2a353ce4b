import { once } from "node:events";
import { awakeTimer, type Env } from "@candyland/process";
import type { RepoSpec } from "../../config/settings/spec.ts";
import type { Admitted } from "./copy-file.ts";

/** A run between its claim and its placement. It is over once the sidecar has been silent for the time-out. */
export class Offer {
  /** With this machine's paths. */
  repos: RepoSpec[] = [];
  checkouts: Admitted["checkouts"] = [];
  admitted: (Admitted & { env: Env; notices: string[] }) | undefined;
  readonly #over = new AbortController();
  readonly #timer: ReturnType<typeof awakeTimer>;

  constructor(timeoutMs: number) {
    this.#timer = awakeTimer(timeoutMs, () => this.end());
  }

  /** The time-out does not run during one of the sidecar's calls. */
  async during<T>(call: () => Promise<T>): Promise<T> {
    const release = this.#timer.hold();
    try {
      return await call();
    } finally {
      release();
      this.#timer.reset();
    }
  }

  end(): void {
    this.#timer.cancel();
    this.#over.abort();
  }

  async ended(signal: AbortSignal): Promise<void> {
    if (!this.#over.signal.aborted) await once(this.#over.signal, "abort", { signal });
  }
}
