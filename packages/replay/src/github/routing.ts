import type { z } from "zod";
import type { Reply } from "../forge/exchange.ts";
import { pageOf } from "../forge/routing.ts";
import type { Account } from "./exchange.ts";
import type { HostedRepo } from "./hosted-repo.ts";

export interface Call extends Account {
  repo: HostedRepo;
  /** The path's `:number` and `:name`. */
  number: number;
  name: string;
  url: URL;
  input<T>(schema: z.ZodType<T>): T;
}

/** Routes under `/repos/{owner}/{repo}`, by method and path. */
export type RepoRoutes = Record<string, (call: Call) => Reply | Promise<Reply>>;

/** Ids count from 1, in the order of the list. */
export const numbered = <T extends object>(items: T[]) => items.map((item, n) => ({ ...item, id: n + 1 }));

export const page = (items: object[], url: URL): Reply => pageOf(items, url, 30).reply;
