import { z } from "zod";

/*
 * The queue from which workers take runs. Only names, addresses and public keys pass through it. A run's words, commits
 * and transcripts go straight between the sidecar and the worker.
 */

const PublicKey = z.string().regex(/^[\w-]{43}$/);

/** A worker, as it introduces itself. */
export const WorkerIdentity = z.object({
  name: z.string().min(1).max(100),
  /** Its public key, which stays the same for as long as its home does. */
  key: PublicKey,
  /** Where it listens for sidecars. */
  host: z.string(),
  port: z.int(),
  /** A sidecar and a worker work together only if theirs are equal. */
  version: z.string(),
  /** How many runs it takes at once. */
  slots: z.int(),
  /** When its process started. */
  startedAt: z.string(),
});
export type WorkerIdentity = z.infer<typeof WorkerIdentity>;

/** A run that waits for a worker. */
export const QueuedRun = z.object({
  /** Unique in the queue. */
  id: z.string(),
  runId: z.string().regex(/^r-\w+$/),
  /** The public key of the sidecar that has the run's record. */
  sidecarKey: PublicKey,
  /** The workers that have declined it, and must leave it in the queue. */
  declinedBy: z.array(WorkerIdentity.pick({ key: true, startedAt: true })),
  /** How long a worker may be silent before another gets the run. */
  timeoutMs: z.int(),
});
export type QueuedRun = z.infer<typeof QueuedRun>;

/** A worker's offer to carry out a queued run. */
export interface Claim {
  /** Tells the claims on one run apart, also after it has been queued again. */
  id: string;
  worker: WorkerIdentity;
}

/** A sidecar's side. A method rejects within seconds if the server cannot be reached, and its message says why. */
export interface RunQueue {
  /**
   * Queues the run unless it is queued or held already, and resolves with its newest claim once that is not `seen`.
   * It queues the run again whenever a worker has let go of it meanwhile.
   */
  nextClaim(run: QueuedRun, seen: string | undefined, signal: AbortSignal): Promise<Claim>;
  /** Takes the run out of the queue, if it is there. */
  withdraw(id: string): Promise<void>;
  /** The workers that take runs from the queue now. */
  workers(): Promise<WorkerIdentity[]>;
  close(): Promise<void>;
}

/** A worker's side. */
export interface RunTaker {
  identity: WorkerIdentity;
  /**
   * Holds one of the worker's slots until it resolves. It calls `claim` once it is ready for the sidecar. `signal`
   * aborts when the run is withdrawn or has timed out, and when the worker stops.
   */
  hold(run: QueuedRun, claim: () => Promise<void>, signal: AbortSignal): Promise<void>;
  /** Is told when the server goes out of reach, with the cause, and when it is back. */
  onConnection(problem: string | undefined): void;
}

/** What the package that connects to Temporal exports. `env` holds the address, the TLS settings and the API key. */
export interface QueueAdapter {
  /** Connects only when it is first used. */
  openQueue(env: Record<string, string>): RunQueue;
  /** Resolves once it takes runs. It waits for a server that is down. */
  takeRuns(env: Record<string, string>, taker: RunTaker): Promise<{ stop(): Promise<void> }>;
}

/**
 * Every build has the adapter's own code, in this folder of the assets. The SDK that it needs is installed only on
 * request, in this folder of the home.
 */
export const ADAPTER_FOLDER = "temporal";

export const ADAPTER_INSTALL_COMMAND = "detritus setup --temporal";

export interface AdapterFiles {
  /** The built workflow. */
  workflow: string;
  /** The `node_modules` folder that holds the SDK. */
  modules: string;
}

const ADDRESS = /^(?:(?<name>[\w.-]+)|\[(?<ipv6>[\da-f:.]+)\])(?::(?<port>\d+))?$/i;

/** The parts of a server's or a worker's `host` or `host:port`, in which an IPv6 address is in brackets. */
export function splitAddress(text: string): { host: string; port: string | undefined } | undefined {
  const { name, ipv6, port } = text.match(ADDRESS)?.groups ?? {};
  const host = name ?? ipv6;
  return host ? { host, port } : undefined;
}
