import { explainIssues } from "@candyland/contracts";
import type { z } from "zod";

export const filterNames = [
  "q",
  "status",
  "state",
  "parent",
  "campaignId",
  "questId",
  "repo",
  "prState",
  "from",
  "to",
] as const;

export type FilterName = (typeof filterNames)[number];
type Filters = Partial<Record<FilterName, string>>;

/** The filters as the API takes them. It reads a bare date as a day in UTC, and a person means their own. */
export function toQuery({ from, to, repo, ...rest }: Filters) {
  const moment = (day: string | undefined, time: string) => day && (new Date(`${day}T${time}`).toJSON() ?? day);
  return { ...rest, repoContains: repo?.trim(), from: moment(from, "00:00:00"), to: moment(to, "23:59:59.999") };
}

/** Anyone can type a URL, so its filters are input like any other. */
export function parseFilters<S extends z.ZodType>(schema: S, filters: unknown): z.output<S> {
  const query = schema.safeParse(filters);
  if (query.success) return query.data;
  throw new Error(`The address has a bad filter. ${explainIssues(query.error)}`);
}
