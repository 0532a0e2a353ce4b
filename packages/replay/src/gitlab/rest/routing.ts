import type { z } from "zod";
import { type Reply, withHeaders } from "../../forge/exchange.ts";
import { pageOf } from "../../forge/routing.ts";
import type { Project } from "../project.ts";

export interface Call {
  project: Project;
  /** The path's `:number` and `:name`. */
  number: number;
  name: string;
  login: string;
  url: URL;
  input<T>(schema: z.ZodType<T>): T;
}

/** Routes under `/projects/{id}`, by method and path. */
export type ProjectRoutes = Record<string, (call: Call) => Reply | Promise<Reply>>;

export function page(items: object[], url: URL): Reply {
  const { reply, size, number, hasNext } = pageOf(items, url, 20);
  return withHeaders(reply, {
    "x-page": `${number}`,
    "x-per-page": `${size}`,
    "x-prev-page": number > 1 ? `${number - 1}` : "",
    "x-next-page": hasNext ? `${number + 1}` : "",
    "x-total": `${items.length}`,
    "x-total-pages": `${Math.max(1, Math.ceil(items.length / size))}`,
  });
}

/** Keeps the items whose `fields` equal the query's parameters of the same names. */
export function filtered<T>(items: T[], url: URL, fields: (keyof T & string)[]): T[] {
  const asked = fields.filter((field) => url.searchParams.has(field));
  return items.filter((item) => asked.every((field) => item[field] === url.searchParams.get(field)));
}
