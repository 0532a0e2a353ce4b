import {
  allItems,
  type Control,
  type ControlInput,
  type Endpoint,
  type Finding,
  itemOf,
  type Offer,
  pages,
  routes,
  type WorkEvent,
  type WorkRecord,
} from "@candyland/contracts";
import { call } from "./client.ts";

export const fetchWork = (sidecar: Endpoint, id: string): Promise<WorkRecord> =>
  call(sidecar, routes.record, { params: itemOf(id) });

export const fetchOffers = async (sidecar: Endpoint, { id, offers }: WorkRecord): Promise<Offer[]> =>
  offers.length === 0 ? [] : (await call(sidecar, routes.offers, { params: itemOf(id) })).items;

export const controlWork = (
  sidecar: Endpoint,
  id: string,
  control: Control,
  input?: ControlInput,
): Promise<WorkRecord> => call(sidecar, routes.control, { params: { ...itemOf(id), control }, input });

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
    call(sidecar, routes.events, { params: itemOf(id), input: { ...filter, output: String(filter.output), cursor } }),
  );

/** The findings of an L1 quest, which are its result. Other work reports none. */
export async function reportedFindings(sidecar: Endpoint, { id, kind, autonomyLevel }: WorkRecord): Promise<Finding[]> {
  if (kind !== "quest" || autonomyLevel !== "L1") return [];
  return allItems((cursor) => call(sidecar, routes.findings, { params: { id }, input: { cursor } }));
}
