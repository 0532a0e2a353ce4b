import type { RunRecord } from "@candyland/contracts";
import { useChecks } from "../api/queries.ts";
import { Check } from "../evidence/checks.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { ReviewFindingRow } from "./reviews.tsx";

/** What went wrong, already open: tasks that were not done, the last review's blockers, and the last red check. */
export function FailurePanel({ run }: { run: RunRecord }) {
  const checks = useChecks(run.id).data?.filter(({ onBase }) => !onBase) ?? [];
  const undone = run.tasks.filter(({ state }) => ["failed", "blocked", "skipped"].includes(state));
  const blockers = run.reviews.at(-1)?.findings.filter(({ severity }) => severity === "blocker") ?? [];
  // A red check that was later fixed explains nothing, unless a task was given up.
  const red = (undone.length > 0 ? checks : checks.slice(-1)).findLast(({ status }) => status.startsWith("red"));
  if (undone.length === 0 && blockers.length === 0 && !red) return null;

  return (
    <Panel title="What went wrong">
      <Rows of={undone}>
        {({ title, state, note, savedRef }) => (
          <>
            <div className="row">
              <StateBadge state={state} />
              <b className="clipped">{title}</b>
            </div>
            <p className="prose">{note?.split("\n", 1)}</p>
            {savedRef && (
              <p className="prose quiet">
                {run.refsDroppedAt ? "gc has dropped its last attempt." : `Its last attempt is kept at ${savedRef}.`}
              </p>
            )}
          </>
        )}
      </Rows>
      <Rows of={blockers}>{(finding) => <ReviewFindingRow finding={finding} />}</Rows>
      <Rows of={red ? [red] : []}>{(check) => <Check check={check} startsOpen />}</Rows>
    </Panel>
  );
}
