import { type Endpoint, type Item, routes, type WorkEvent, type WorkRecord } from "@candyland/contracts";
import { call } from "./client.ts";

/** Names work of any kind, by its id or a unique prefix. */
export const item = (id: string): Item => ({ kind: "work", id });

export const fetchWork = (sidecar: Endpoint, id: string): Promise<WorkRecord> =>
  call(sidecar, routes.record, { params: item(id) });

interface EventFilter {
  after?: number;
  /** Whether to include what agents print. */
  output: boolean;
  taskId?: string;
  agentId?: string;
}

/** The events so far, a page at a time. */
export async function* storedEvents(sidecar: Endpoint, id: string, filter: EventFilter): AsyncGenerator<WorkEvent[]> {
  let cursor: string | undefined;
  do {
    const input = { ...filter, output: String(filter.output), cursor };
    const page = await call(sidecar, routes.events, { params: item(id), input });
    yield page.items;
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
