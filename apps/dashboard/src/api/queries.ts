import type { DecideInput } from "@candyland/contracts";
import { type CheckRecord, type Citation, type Control, type Item, routes } from "@candyland/contracts";
import { useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { call } from "./client.ts";
import { keys } from "./keys.ts";

const SYSTEM_REFRESH_MS = 60_000;

export const itemOf = (id: string): Item => ({ kind: "work", id });

const readRecord = (id: string) => call(routes.record, { params: itemOf(id) });

export const useSystem = () =>
  useQuery({ queryKey: keys.fixed("system"), queryFn: () => call(routes.system), refetchInterval: SYSTEM_REFRESH_MS });

export const useRecord = (id: string) =>
  useQuery({ queryKey: keys.state("record", id), queryFn: () => readRecord(id) });

export const useTitle = (id: string) =>
  useQuery({
    queryKey: keys.fixed("title", id),
    queryFn: async () => (await readRecord(id)).title,
    staleTime: Infinity,
  });

export const useAgents = (id: string) =>
  useQuery({
    queryKey: keys.state("agents", id),
    queryFn: async () => (await call(routes.agents, { params: itemOf(id) })).items,
  });

export const useChecks = (id: string) =>
  useQuery({
    queryKey: keys.state("checks", id),
    async queryFn() {
      const checks: CheckRecord[] = [];
      let cursor: string | undefined;
      do {
        const { items, nextCursor } = await call(routes.checks, { params: itemOf(id), input: { cursor } });
        checks.push(...items);
        cursor = nextCursor ?? undefined;
      } while (cursor);
      return checks;
    },
  });

export const useDiffs = (id: string) =>
  useQuery({
    queryKey: keys.state("diff", id),
    queryFn: async () => (await call(routes.diff, { params: itemOf(id) })).items,
  });

export const useBrief = (agentId: string) =>
  useQuery({
    queryKey: keys.state("brief", agentId),
    queryFn: () => call(routes.brief, { params: { id: agentId } }),
  });

export type QuotedLines = Extract<Citation, { line: number }>;

export function useSource(id: string, { repo, commit, file, line, endLine }: QuotedLines) {
  const input = { repo, commit, file, line, endLine };
  return useQuery({
    queryKey: keys.fixed("source", id, input),
    queryFn: () => call(routes.source, { params: itemOf(id), input }),
  });
}

interface Page<T> {
  items: T[];
  nextCursor: string | null;
}

/** A list that grows by a page at a time, and stays live as a whole. */
export const usePages = <T>(key: unknown[], read: (cursor: string | undefined) => Promise<Page<T>>) =>
  useInfiniteQuery({
    queryKey: keys.state(...key),
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });

export function useControl(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: ({ control, reason }: { control: Control; reason?: string }) =>
      call(routes.control, { params: { ...itemOf(id), control }, input: { reason } }),
    onSettled: () => client.invalidateQueries({ queryKey: keys.state("record") }),
  });
}

export function useDecide(id: string) {
  const client = useQueryClient();
  return useMutation({
    mutationFn: (input: DecideInput) => call(routes.decide, { params: { id }, input }),
    onSettled: () => client.invalidateQueries({ queryKey: keys.state("record") }),
  });
}
