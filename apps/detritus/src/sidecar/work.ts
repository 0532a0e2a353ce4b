import { type Endpoint, type Finding, type Item, routes, type WorkEvent, type WorkRecord } from "@candyland/contracts";
import { call } from "./client.ts";
import { allPages, pages } from "./pages.ts";

/** Names work of any kind, by its id or a unique prefix. */
export const item = (id: string): Item => ({ kind: "work", id });

export const fetchWork = (sidecar: Endpoint, id: string): Promise<WorkRecord> =>
  call(sidecar, routes.record, { params: item(id) });

export interface EventFilter {
  after?: number;
  limit?: number;
  /** Whether to include what agents print. */
  output: boolean;
  taskId?: string;
  agentId?: string;
}

/** The events so far, with those of the work's children, a page at a time. */
export const storedEvents = (sidecar: Endpoint, id: string, filter: EventFilter): AsyncGenerator<WorkEvent[]> =>
  pages((cursor) =>
    call(sidecar, routes.events, { params: item(id), input: { ...filter, output: String(filter.output), cursor } }),
  );

/** The findings of an L1 quest, which are its result. Other work reports none. */
export async function reportedFindings(sidecar: Endpoint, { id, kind, autonomyLevel }: WorkRecord): Promise<Finding[]> {
  if (kind !== "quest" || autonomyLevel !== "L1") return [];
  const { items } = await allPages((cursor) => call(sidecar, routes.findings, { params: { id }, input: { cursor } }));
  return items;
}
