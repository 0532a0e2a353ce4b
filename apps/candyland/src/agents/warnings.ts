import { oneLine } from "@candyland/contracts";
import type { Lifecycle } from "../engine/lifecycle.ts";
import { payersOf } from "../lineage.ts";
import { WorkStore } from "../store/scoped/work-store.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { isWarning, withoutWarner } from "../store/views/warnings.ts";

const WARNING_CHARACTERS = 1000;
const LATEST_WARNINGS = 10;

export const warningNoticesOf = ({ notices }: WorkRow): string[] => notices.filter(isWarning).slice(-LATEST_WARNINGS);

const warningsOn = (store: Store, id: string) => warningNoticesOf(store.work.get(id)).map(withoutWarner);

/** Each of this work's parents gets the notice too, and the top-level one, which the user watches, alerts them. */
export function warnUser(
  { store, lifecycle }: { store: Store; lifecycle: Lifecycle },
  work: WorkRow,
  role: string,
  warnings: string[],
): void {
  const texts = warnings.map((text) => oneLine(text, WARNING_CHARACTERS)).filter(Boolean);
  for (const text of texts) {
    for (const id of payersOf(work).filter((id) => !warningsOn(store, id).includes(text))) {
      const who = `The ${role.replace("-", " ")}${id === work.id ? "" : ` of ${work.id}`}`;
      const row = store.work.get(id);
      if (row.parentId === null) lifecycle.alertUser(id, `${who} warns: ${text}`);
      else new WorkStore(store, row).addNotice(`${who} warns: ${text}`);
    }
  }
}

/** What agents have lately warned of, in this work or its parents. Another agent would say it again in other words. */
export function warningsGiven(store: Store, work: WorkRow): string[] | undefined {
  const given = new Set(payersOf(work).flatMap((id) => warningsOn(store, id)));
  return given.size > 0 ? [...given] : undefined;
}
