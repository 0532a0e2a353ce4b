import type { Item } from "@candyland/contracts";
import { Refusal } from "../../errors.ts";
import { agentsWithResults } from "../../store/views/agent-results.ts";
import { lookUp } from "../../store/views/look-up.ts";
import { briefRecord, checkRecord, findingRecord, questRecord, workRecord } from "../../store/views/records.ts";
import type { Needs } from "../dependencies.ts";
import type { Handlers } from "../handlers.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { traceOf } from "../trace/trace.ts";
import { cursorAfter, findItem, onlyPage } from "./collections.ts";
import { diffOf } from "./diff.ts";
import { offersOf } from "./offers.ts";
import { questReport } from "./quest-report.ts";
import { sourceOf } from "./source.ts";

/** The routes that read one piece of work. */
export function readHandlers(deps: RepoNeeds & Needs<"lifecycle">) {
  const { store } = deps;
  const find = (item: Item) => findItem(store, item);
  return {
    record: (_, item) => workRecord(store, find(item)),
    agents: (_, item) => onlyPage(agentsWithResults(store, find(item).id)),
    diff: async (query, item) => onlyPage(await diffOf(deps, find(item), query)),
    offers: async (_, item) => onlyPage(await offersOf(deps, find(item))),
    source: (query, item) => sourceOf(deps, find(item), query),

    events({ cursor, after, ...filter }, item) {
      const range = filter.order === "newest" ? { after, before: cursor } : { after: cursor ?? after };
      const items = store.events.read({ ...filter, ...range, work: find(item) });
      return { items, nextCursor: cursorAfter(items, filter.limit, ({ seq }) => seq) };
    },

    checks({ cursor, limit }, item) {
      const rows = store.results.checksAfter(find(item).id, Number(cursor ?? 0), limit);
      return { items: rows.map(checkRecord), nextCursor: cursorAfter(rows, limit, ({ id }) => id) };
    },

    proofs({ cursor, limit }, item) {
      const items = store.proofs.resultsAfter(find(item).id, Number(cursor ?? 0), limit);
      return { items, nextCursor: cursorAfter(items, limit, ({ id }) => id) };
    },

    picture(_, { picture: id, ...item }) {
      const picture = store.proofs.picture(find(item).id, id);
      if (!picture) throw new Refusal("not-found", `There is no picture with the id ${id.slice(0, 80)}.`);
      return picture;
    },

    findings({ cursor, limit }, { id }) {
      const rows = store.findings.after(lookUp(store, id, "quest").id, Number(cursor ?? 0), limit);
      return { items: rows.map(findingRecord), nextCursor: cursorAfter(rows, limit, ({ position }) => position) };
    },

    questReport(_, { id }) {
      const quest = questRecord(store, lookUp(store, id, "quest"));
      return { markdown: questReport(quest, store.findings.after(quest.id, 0).map(findingRecord)) };
    },

    brief(_, { id }) {
      const agent = store.agents.find(id);
      if (!agent) throw new Refusal("not-found", `There is no agent with the id ${id.slice(0, 80)}.`);
      return briefRecord(store, agent);
    },

    trace({ payloads }, item) {
      const work = find(item);
      return { fileName: `${work.id}.jsonl`, chunks: traceOf(deps, work, payloads) };
    },
  } satisfies Partial<Handlers>;
}
