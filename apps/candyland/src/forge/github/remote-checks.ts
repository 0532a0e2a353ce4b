import type { z } from "zod";
import type { RemoteCheck } from "../conversations.ts";
import type { CheckRun, Status } from "./shapes.ts";

const FAILED = ["failure", "timed_out", "startup_failure", "error"];
/** A check that was cancelled, or waits for an action, has not passed, and no change of code would help it. */
const UNSETTLED = ["pending", "cancelled", "action_required", "stale"];

function stateOf(result: string): RemoteCheck["state"] {
  if (UNSETTLED.includes(result)) return "pending";
  return FAILED.includes(result) ? "failing" : "passing";
}

export const fromCheckRun = ({ id, name, status, conclusion, output, app }: z.infer<typeof CheckRun>): RemoteCheck => ({
  id: `check-${id}`,
  name,
  state: status === "completed" ? stateOf(conclusion ?? "") : "pending",
  summary: [output?.title, output?.summary, output?.text].filter(Boolean).join("\n"),
  jobId: app && app.slug !== "github-actions" ? undefined : id,
});

export const fromStatus = ({ id, context, state, description }: z.infer<typeof Status>): RemoteCheck => ({
  id: `status-${id}`,
  name: context,
  state: stateOf(state),
  summary: description ?? "",
});
