import { allItems, itemOf, type Page, type QuoteCitation, routes } from "@candyland/contracts";
import { queryOptions, useInfiniteQuery, usePrefetchQuery, useQueries, useQuery } from "@tanstack/react-query";
import { call } from "./client.ts";
import { keys } from "./keys.ts";

const SYSTEM_REFRESH_MS = 60_000;
const WORKERS_REFRESH_MS = 5000;

const readRecord = (id: string) => call(routes.record, { params: itemOf(id) });

const recordQuery = (id: string) => queryOptions({ queryKey: keys.state("record", id), queryFn: () => readRecord(id) });

const agentsQuery = (id: string) =>
  queryOptions({
    queryKey: keys.state("agents", id),
    queryFn: async () => (await call(routes.agents, { params: itemOf(id) })).items,
  });

/** Starts a page's first requests together, before anything is rendered. */
export function usePrefetchPage(id: string): void {
  usePrefetchQuery(recordQuery(id));
  usePrefetchQuery(agentsQuery(id));
}

export const useSystem = () =>
  useQuery({ queryKey: keys.fixed("system"), queryFn: () => call(routes.system), refetchInterval: SYSTEM_REFRESH_MS });

/** No event says that a worker has come or gone. `isWatched` is false where it only matters whether there can be any. */
export const useWorkers = ({ isWatched = true } = {}) =>
  useQuery({
    queryKey: keys.fixed("workers"),
    queryFn: () => call(routes.workers),
    refetchInterval: isWatched ? WORKERS_REFRESH_MS : SYSTEM_REFRESH_MS,
  });

export const useRecord = (id: string) => useQuery(recordQuery(id));

/** Those of them that have been read. */
export const useRecords = (ids: string[]) =>
  useQueries({ queries: ids.map(recordQuery) }).flatMap(({ data }) => data ?? []);

export const useTitle = (id: string) =>
  useQuery({
    queryKey: keys.fixed("title", id),
    queryFn: async () => (await readRecord(id)).title,
    staleTime: Infinity,
  });

export const useAgents = (id: string) => useQuery(agentsQuery(id));

export const useChecks = (id: string) =>
  useQuery({
    queryKey: keys.state("checks", id),
    queryFn: () => allItems((cursor) => call(routes.checks, { params: itemOf(id), input: { cursor } })),
  });

export const useProofs = (id: string) =>
  useQuery({
    queryKey: keys.state("proofs", id),
    queryFn: () => allItems((cursor) => call(routes.proofs, { params: itemOf(id), input: { cursor } })),
  });

export const usePicture = (id: string, picture: string) =>
  useQuery({
    queryKey: keys.fixed("picture", id, picture),
    queryFn: () => call(routes.picture, { params: { ...itemOf(id), picture } }),
    staleTime: Infinity,
  });

export const useBrief = (agentId: string) =>
  useQuery({
    queryKey: keys.state("brief", agentId),
    queryFn: () => call(routes.brief, { params: { id: agentId } }),
  });

export function useSource(id: string, { repo, commit, file, line, endLine }: QuoteCitation) {
  const input = { repo, commit, file, line, endLine };
  return useQuery({
    queryKey: keys.fixed("source", id, input),
    queryFn: () => call(routes.source, { params: itemOf(id), input }),
  });
}

/** The items that have been read, and how many there are in all if the list says so. */
export interface Counted<T> {
  items: T[];
  total: number | undefined;
}

/** A list that grows by a page at a time, and stays live as a whole. */
export const usePages = <T>(key: unknown[], read: (cursor?: string) => Promise<Page<T> & { total?: number }>) =>
  useInfiniteQuery({
    queryKey: keys.state(...key),
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
    select: ({ pages }): Counted<T> => ({ items: pages.flatMap(({ items }) => items), total: pages[0]?.total }),
  });
