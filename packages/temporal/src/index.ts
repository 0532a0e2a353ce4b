import type { AdapterFiles, QueueAdapter } from "@candyland/contracts";
import { TemporalQueue } from "./queue.ts";
import { Server } from "./server.ts";
import { readSettings } from "./settings.ts";

export function createAdapter(files: AdapterFiles): QueueAdapter {
  return {
    openQueue: (env) => new TemporalQueue(new Server(readSettings(env))),
    async takeRuns(env, taker) {
      // The SDK's worker brings a native library and a bundler, which a sidecar must not load.
      const { takeRuns } = await import("./worker/worker.ts");
      return takeRuns(readSettings(env), files, taker);
    },
  };
}
