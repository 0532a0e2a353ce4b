import { randomUUID } from "node:crypto";
import { awakeTimer } from "@candyland/process";
import type { SidecarRequest } from "../remote/protocol.ts";

/** A sidecar that is awake collects a request well within this time. */
const COLLECTED_WITHIN_MS = 3000;
const ANSWERED_WITHIN_MS = 120_000;

interface Pending {
  request: SidecarRequest;
  answer(commit: string): void;
  onCollected?(): void;
}

/** What a copy has asked of its sidecar. The requests go up with a sync, and the answers come down with the next. */
export class Requests {
  readonly #pending = new Map<string, Pending>();

  /** Waits for as long as it takes. */
  ask(request: SidecarRequest, signal: AbortSignal, onCollected?: () => void): Promise<string> {
    signal.throwIfAborted();
    const id = randomUUID();
    return new Promise<string>((answer, reject) => {
      this.#pending.set(id, { request, answer, onCollected });
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
    }).finally(() => this.#pending.delete(id));
  }

  /** Returns nothing if the sidecar is away. */
  async askIfAwake(request: SidecarRequest, signal: AbortSignal): Promise<string | undefined> {
    const late = new AbortController();
    const uncollected = awakeTimer(COLLECTED_WITHIN_MS, () => late.abort());
    const unanswered = awakeTimer(ANSWERED_WITHIN_MS, () => late.abort());
    try {
      return await this.ask(request, AbortSignal.any([signal, late.signal]), uncollected.cancel);
    } catch {
      signal.throwIfAborted();
      return undefined;
    } finally {
      uncollected.cancel();
      unanswered.cancel();
    }
  }

  collect(): Record<string, SidecarRequest> {
    for (const { onCollected } of this.#pending.values()) onCollected?.();
    return Object.fromEntries([...this.#pending].map(([id, { request }]) => [id, request]));
  }

  answer(commits: Record<string, string>): void {
    for (const [id, commit] of Object.entries(commits)) this.#pending.get(id)?.answer(commit);
  }
}
