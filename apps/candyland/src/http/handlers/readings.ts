import type { Item } from "@candyland/contracts";
import { Refusal } from "../../faults.ts";
import { questReport } from "../../flows/quest/quest-report.ts";
import { diffOf } from "../../flows/work-diff.ts";
import { lookUp } from "../../store/look-up.ts";
import { agentRecord, briefRecord, checkRecord, findingRecord, questRecord, workRecord } from "../../store/records.ts";
import { traceOf } from "../../trace/trace.ts";
import { cursorAfter, findItem, onlyPage } from "./items.ts";
import type { Handlers, Services } from "./services.ts";
import { sourceOf } from "./source.ts";

/** The routes that read one piece of work. */
export function readingHandlers({ ports }: Services) {
  const { store } = ports;
  const find = (item: Item) => findItem(store, item);
  return {
    record: (_, item) => workRecord(store, find(item)),
    agents: (_, item) => onlyPage(store.agents.ofWork(find(item).id).map(agentRecord)),
    diff: async (_, item) => onlyPage(await diffOf(ports, find(item))),
    source: (query, item) => sourceOf(ports, find(item), query),

    events({ cursor, after, ...filter }, item) {
      const range = filter.order === "newest" ? { after, before: cursor } : { after: cursor ?? after };
      const items = store.events.read({ ...filter, ...range, work: find(item) });
      return { items, nextCursor: cursorAfter(items, filter.limit, ({ seq }) => seq) };
    },

    checks({ cursor, limit }, item) {
      const rows = store.evidence.checksAfter(find(item).id, Number(cursor ?? 0), limit);
      return { items: rows.map(checkRecord), nextCursor: cursorAfter(rows, limit, ({ id }) => id) };
    },

    findings({ cursor, limit }, { id }) {
      const rows = store.ledger.after(lookUp(store, id, "quest").id, Number(cursor ?? 0), limit);
      return { items: rows.map(findingRecord), nextCursor: cursorAfter(rows, limit, ({ position }) => position) };
    },

    questReport(_, { id }) {
      const quest = questRecord(store, lookUp(store, id, "quest"));
      return { markdown: questReport(quest, store.ledger.after(quest.id, 0).map(findingRecord)) };
    },

    brief(_, { id }) {
      const agent = store.agents.find(id);
      if (!agent) throw new Refusal(404, "not-found", `There is no agent with the id ${id.slice(0, 80)}.`);
      return briefRecord(store, agent);
    },

    trace({ payloads }, item) {
      const work = find(item);
      return { fileName: `${work.id}.jsonl`, chunks: traceOf(ports, work, payloads) };
    },
  } satisfies Partial<Handlers>;
}
