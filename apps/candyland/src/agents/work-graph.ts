import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/work-rows.ts";

const LEDGER_ROWS = 300;

/** What `graph_read` shows: the parts of a piece of work, and how each stands. */
export function graphOf(store: Store, { id, kind }: WorkRow): object {
  switch (kind) {
    case "run":
      return {
        tasks: store.tasks
          .ofRun(id)
          .map(({ id, title, repo, files, deps, state }) => ({ id, title, repo, files, deps, state })),
      };
    case "quest":
      return {
        findings: store.ledger
          .latest(id, LEDGER_ROWS)
          .map(({ key, disposition, files }) => ({ key, disposition, files: files.slice(0, 5) })),
      };
    case "campaign":
      return {
        children: store.campaigns
          .children(id)
          .map(({ planned: { key, title, deps }, state }) => ({ key, title, deps, state })),
      };
  }
}
