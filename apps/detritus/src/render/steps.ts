import { type ChildSummary, isEnded, type Status } from "@candyland/contracts";
import { type Mark, statusMarks } from "./marks.ts";
import { phrase } from "./text.ts";

/** One part of a step: a task, a tick, a child or a commitment. */
export interface Entry {
  mark: Mark;
  text: string;
  /** It belongs to the entry above it. */
  nested?: boolean;
}

/** A line of a checklist that always shows, over entries that may be folded away. */
export interface Step {
  mark: Mark;
  text: string;
  entries?: Entry[];
}

/** The mark of one of `stages`, for work that is at `current`. */
export function stageMark<T>(stages: readonly T[], stage: T, current: T, status: Status): Mark {
  const ahead = stages.indexOf(stage) - stages.indexOf(current);
  if (ahead < 0) return "done";
  if (ahead > 0) return isEnded(status) ? "skipped" : "pending";
  return status === "partial" ? "done" : statusMarks[status];
}

/** A run or a quest under its parent. Where the mark does not tell its status, the text does, with the reason. */
export function childEntry({ id, title, status, reason, prs }: ChildSummary): Entry {
  const remarks = prs.map(({ number }) => `#${number}`);
  if (status === "needs-approval") remarks.push(status);
  else if (!["created", "running", "done"].includes(status)) {
    remarks.push(reason ? `${status}: ${phrase(reason.message)}` : status);
  }
  return { mark: statusMarks[status], text: [`${id} ${phrase(title)}`, ...remarks].join(" · ") };
}
