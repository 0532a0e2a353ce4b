import type { Kind, ListQuery } from "@candyland/contracts";
import { lookUp } from "../../store/views/look-up.ts";
import { taskRecord, workRecord } from "../../store/views/records.ts";
import type { Needs } from "../dependencies.ts";
import type { Handlers } from "../handlers.ts";
import { kindIn } from "./collections.ts";
import { report } from "./report.ts";

/** The routes that give filtered pages of work and of tasks, and the report. */
export function listHandlers({ store }: Needs<"store">) {
  const list = (kind: Kind | undefined, query: ListQuery) => {
    const { items, ...page } = store.listings.work(kind, query);
    return { items: items.map((row) => workRecord(store, row)), ...page };
  };
  return {
    list: (query, { kind }) => list(kindIn[kind], query),
    questRuns: (query, { id }) => list("run", { ...query, questId: lookUp(store, id, "quest").id }),
    campaignRuns: (query, { id }) => list("run", { ...query, campaignId: lookUp(store, id, "campaign").id }),
    campaignQuests: (query, { id }) => list("quest", { ...query, campaignId: lookUp(store, id, "campaign").id }),
    report: (query) => report(store, query),

    tasks(query) {
      const { items, nextCursor } = store.listings.tasks(query);
      return { items: items.map(taskRecord), nextCursor };
    },
  } satisfies Partial<Handlers>;
}
