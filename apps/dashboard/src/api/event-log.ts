import { itemOf, routes, type WorkEvent } from "@candyland/contracts";
import { useQuery } from "@tanstack/react-query";
import { call } from "./client.ts";
import { keys } from "./keys.ts";

/** What happened in this work and its descendants, without what agents print. */
export const useEvents = (id: string) => useLog(keys.state("events", id), id, { output: "false" });

export const useTranscript = (id: string, agentId: string) => useLog(keys.transcript(agentId), id, { agentId });

/** Each read goes on from the last event held, so none is missed or repeated, and each page shows as it arrives. */
function useLog(queryKey: unknown[], id: string, filter: { output?: string; agentId?: string }) {
  return useQuery({
    queryKey,
    structuralSharing: false,
    async queryFn({ client, signal }) {
      let events = client.getQueryData<WorkEvent[]>(queryKey) ?? [];
      for (;;) {
        const input = { ...filter, after: events.at(-1)?.seq ?? 0 };
        const { items, nextCursor } = await call(routes.events, { params: itemOf(id), input });
        signal.throwIfAborted();
        if (items.length > 0) events = events.concat(items);
        if (nextCursor === null) return events;
        client.setQueryData(queryKey, events);
      }
    },
  });
}
