import { type Endpoint, isEnded, isOutput, needsPerson, type WorkEvent, type WorkRecord } from "@candyland/contracts";
import { Failure } from "../exit.ts";
import { Unreachable } from "./client.ts";
import { ensureUp } from "./ensure-up.ts";
import { fileIn, type Home } from "./home.ts";
import { liveEvents } from "./live.ts";
import { fetchWork, storedEvents } from "./work.ts";

/** Connections in a row that may be lost with no event between them. */
const MAX_FRUITLESS_CONNECTIONS = 5;

export interface Follower {
  /** Whether to include what agents print. */
  output: boolean;
  signal: AbortSignal;
  /** The last event that is not wanted. */
  after?: number;
  /** When to stop, if not as soon as the work has settled. */
  until?(work: WorkRecord): boolean;
  /** Is given every event of the work once, in order. */
  onEvents?(events: WorkEvent[]): void;
  onRecord?(work: WorkRecord): void;
  onConnectionLost?(): void;
}

export const isSettled = ({ status }: WorkRecord): boolean => isEnded(status) || needsPerson(status);

/**
 * Follows work from its first event until it ends, needs a person or `signal` aborts, and returns its last record.
 * A sidecar that dies meanwhile is started again.
 */
export async function follow(home: Home, initial: WorkRecord, follower: Follower): Promise<WorkRecord> {
  const { output, signal, until = isSettled } = follower;
  let work = initial;
  let after = follower.after ?? 0;
  let fruitless = 0;

  // With nobody to show the record to, it is needed only to tell whether the work has settled.
  const callsForRecord = (event: WorkEvent) => (follower.onRecord ? !isOutput(event) : event.kind === "work.status");

  function deliver(events: WorkEvent[]): void {
    const fresh = events.filter(({ seq }) => seq > after);
    after = fresh.at(-1)?.seq ?? after;
    if (fresh.length > 0) fruitless = 0;
    follower.onEvents?.(fresh);
  }

  /** Whether it is time to stop and all events are delivered. */
  async function catchUp(sidecar: Endpoint, events: WorkEvent[]): Promise<boolean> {
    deliver(events);
    if (events.length > 0 && !events.some(callsForRecord)) return false;
    try {
      work = await fetchWork(sidecar, work.id);
      follower.onRecord?.(work);
      if (!until(work)) return false;
      // The record can be ahead of the socket.
      for await (const rest of storedEvents(sidecar, work.id, { after, output })) deliver(rest);
      return true;
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      // The socket is about to close, and its code will tell a crash from a shutdown.
      return false;
    }
  }

  while (!signal.aborted) {
    const sidecar = await ensureUp(home);
    for await (const events of liveEvents(sidecar, { work: work.id, after, output }, signal)) {
      if (signal.aborted || (await catchUp(sidecar, events))) return work;
    }
    if (signal.aborted) break;
    if (++fruitless > MAX_FRUITLESS_CONNECTIONS) {
      throw new Failure(`the connection to the sidecar keeps breaking; see ${fileIn(home, "console")}`);
    }
    follower.onConnectionLost?.();
  }
  return work;
}
