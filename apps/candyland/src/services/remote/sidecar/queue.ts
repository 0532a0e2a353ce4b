import { RESTART_SIDECAR, type RunQueue } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Home } from "../../../config/home.ts";
import { Refusal } from "../../../errors.ts";
import { loadAdapter } from "../adapter.ts";

const NO_TEMPORAL = `The sidecar was started without CANDYLAND_TEMPORAL. Set it to the server's host:port, then run ${RESTART_SIDECAR}.`;

/** Loads the adapter at its first use, so that a sidecar without remote work does not pay for it. */
export function lazyQueue(home: Home, assets: string, env: Env) {
  let queue: RunQueue | undefined;
  return {
    async open(): Promise<RunQueue> {
      if (!env.CANDYLAND_TEMPORAL) throw new Refusal("no-temporal", NO_TEMPORAL);
      if (queue) return queue;
      const adapter = await loadAdapter(home, assets);
      queue ??= adapter.openQueue(env);
      return queue;
    },
    close: async () => queue?.close(),
  };
}
