import { isEnded, type WorkRecord } from "@candyland/contracts";
import type { Lesson } from "./lesson.ts";

/** What a run's record makes of a lesson. A report has no review, and a run with no check to run ends `unverified`. */
export function statusByRun(run: WorkRecord): Lesson["status"] {
  if (!isEnded(run.status)) return "pending";
  const review = run.kind === "run" ? run.reviews.at(-1) : undefined;
  const isClean = review?.findings.every(({ severity }) => severity !== "blocker");
  return run.status === "done" && run.reason?.code !== "unverified" && isClean ? "run-passed" : "run-failed";
}
