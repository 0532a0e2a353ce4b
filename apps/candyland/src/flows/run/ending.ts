import type { Reason } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import type { RunContext } from "../context.ts";
import { type Ended, endingByEvidence, TAKEN_BACK } from "../shared/endings.ts";
import type { Delivered } from "../shared/pipeline/approve-and-deliver.ts";
import type { NoChange } from "../shared/pipeline/pass.ts";
import { describeLeftOutTask, finished, leftOutOf } from "../shared/task-state.ts";
import { withUsersCommitsAdvice } from "../shared/users-edits.ts";
import type { Built } from "./build.ts";

export async function runEnding(run: RunContext, built: Built, result: Delivered | NoChange | Ended): Promise<Ending> {
  const reason = whyIncomplete(built);
  switch (result.kind) {
    case "ended":
      return withUsersCommitsAdvice(run, result.ending);
    case "no-change":
      if (reason) return { status: "failed", reason };
      if (wasTakenBack(run, built)) return TAKEN_BACK.ending;
      return { status: "no-change", reason: { code: "no-change", message: "Nothing needed to change." } };
    case "delivered":
      return reason
        ? { status: "partial", reason }
        : withUsersCommitsAdvice(run, await endingByEvidence(run, result.reviewed, result.reviewed.assessment));
  }
}

/** A task is done with no change only if its coder quoted the words that took it back. */
const wasTakenBack = ({ store }: RunContext, { tasks }: Built): boolean =>
  finished(tasks).some(({ commit, start }) => commit === start) || store.withdrawnCommitments().length > 0;

/** Why the work is less than what was asked for, if it is. */
function whyIncomplete({ tasks, cap }: Built): Reason | null {
  const leftOut = leftOutOf(tasks);
  if (leftOut.length === 0) return null;
  const isCapped = cap !== null && leftOut.some(({ state }) => state === "skipped");
  return {
    code: isCapped ? cap.code : "tasks-left-out",
    message: leftOut.slice(0, 10).map(describeLeftOutTask).join("\n"),
  };
}
