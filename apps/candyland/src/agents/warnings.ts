import { oneLine } from "@candyland/contracts";
import { payersOf } from "../lineage.ts";
import { WorkStore } from "../store/scoped/work-store.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";

const WARNING_CHARACTERS = 1000;
const WARNINGS_IN_BRIEF = 10;
const WARNING_NOTICE = /^The [^:]+ warns: (.*)/;

const warningsOn = (store: Store, id: string) =>
  store.work.get(id).notices.flatMap((notice) => notice.match(WARNING_NOTICE)?.[1] ?? []);

/** The user watches the top-level work, so each of this work's parents gets the notice too. */
export function warnUser(store: Store, work: WorkRow, role: string, warnings: string[]): void {
  const texts = warnings.map((text) => oneLine(text, WARNING_CHARACTERS)).filter(Boolean);
  for (const text of texts) {
    for (const id of payersOf(work).filter((id) => !warningsOn(store, id).includes(text))) {
      const who = `The ${role.replace("-", " ")}${id === work.id ? "" : ` of ${work.id}`}`;
      new WorkStore(store, store.work.get(id)).addNotice(`${who} warns: ${text}`);
    }
  }
}

/** What agents have lately warned of, in this work or its parents. Another agent would say it again in other words. */
export function warningsGiven(store: Store, work: WorkRow): string[] | undefined {
  const given = new Set(payersOf(work).flatMap((id) => warningsOn(store, id).slice(-WARNINGS_IN_BRIEF)));
  return given.size > 0 ? [...given] : undefined;
}
