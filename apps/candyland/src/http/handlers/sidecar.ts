import { Refusal } from "../../faults.ts";
import { collectGarbage } from "../../flows/gc.ts";
import { listOf } from "../../text.ts";
import { signInLink } from "../dashboard.ts";
import type { Sessions } from "../sessions.ts";
import type { Handlers, Services } from "./services.ts";

const SYSTEM_CACHE_MS = 60_000;

/** The routes about the sidecar itself. */
export function sidecarHandlers(services: Services, sessions: Sessions, url: string) {
  const { ports, supervisor, version } = services;
  const diagnoses = cached(SYSTEM_CACHE_MS, services.diagnose);
  return {
    health: () => ({ ok: true, name: "candyland", version, pid: process.pid }),
    system: async () => ({ version, diagnoses: await diagnoses() }),
    signInLink: ({ path }) => ({ url: signInLink(sessions, url, path) }),
    gc: ({ dryRun = false }) => collectGarbage(ports, supervisor, dryRun),

    shutdown({ force }) {
      const active = ports.store.work.active().map(({ id }) => id);
      if (active.length > 0 && !force) {
        throw new Refusal(409, "work-active", `Work is active: ${listOf(active)}. Stop or pause it, or use --force.`);
      }
      services.shutDown();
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
