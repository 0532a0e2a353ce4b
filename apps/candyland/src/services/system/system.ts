import type { Diagnosis } from "@candyland/contracts";
import type { Home } from "../../config/home.ts";
import { Refusal } from "../../errors.ts";
import { listOf } from "../../text/strings.ts";
import { collectGarbage, type GcNeeds } from "../gc/gc.ts";
import type { Handlers } from "../handlers.ts";

const SYSTEM_CACHE_MS = 60_000;

interface SystemOptions {
  version: string;
  home: Home;
  diagnose(): Promise<Diagnosis[]>;
  shutDown(): void;
}

/** The routes about the sidecar itself. */
export function systemHandlers(deps: GcNeeds, { version, home, diagnose, shutDown }: SystemOptions) {
  const diagnoses = cached(SYSTEM_CACHE_MS, diagnose);
  return {
    health: () => ({ ok: true, name: "candyland", version, pid: process.pid }),
    system: async () => ({ version, diagnoses: await diagnoses() }),

    gc: (input) => collectGarbage(deps, home, input),

    shutdown({ force }) {
      const active = deps.store.work.active().map(({ id }) => id);
      if (active.length > 0 && !force) {
        throw new Refusal("work-active", `Work is active: ${listOf(active)}. Stop or pause it, or use --force.`);
      }
      shutDown();
      return {};
    },
  } satisfies Partial<Handlers>;
}

function cached<T>(ms: number, compute: () => Promise<T>): () => Promise<T> {
  let last: { at: number; value: Promise<T> } | undefined;
  return () => {
    if (!last || Date.now() - last.at > ms) last = { at: Date.now(), value: compute() };
    return last.value;
  };
}
