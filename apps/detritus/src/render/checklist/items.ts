import { type ChildSummary, isEnded, type Status, type TaskState, workerText } from "@candyland/contracts";
import type { Line, LineTone } from "../terminal/layout.ts";
import { shortLine } from "../terminal/text.ts";

export type Checkbox = TaskState | "partial";

const checkboxes: Record<Checkbox, { symbol: string; tone: LineTone }> = {
  pending: { symbol: "[ ]", tone: "quiet" },
  running: { symbol: "[▶]", tone: "active" },
  done: { symbol: "[✓]", tone: "good" },
  partial: { symbol: "[~]", tone: "warning" },
  failed: { symbol: "[✗]", tone: "bad" },
  skipped: { symbol: "[S]", tone: "quiet" },
  blocked: { symbol: "[!]", tone: "warning" },
};

export const statusCheckboxes: Record<Status, Checkbox> = {
  created: "pending",
  running: "running",
  waiting: "running",
  paused: "blocked",
  "needs-approval": "blocked",
  "needs-decision": "blocked",
  blocked: "blocked",
  done: "done",
  "no-change": "done",
  partial: "partial",
  failed: "failed",
  stopped: "failed",
};

export const indent = (depth: number): string => "    ".repeat(depth);

export const indented = (line: Line): Line => ({ ...line, prefix: indent(1) + (line.prefix ?? "") });

export function checkboxLine(checkbox: Checkbox, text: string, depth = 0): Line {
  const { symbol, tone } = checkboxes[checkbox];
  return { prefix: `${indent(depth)}${symbol} `, text, tone };
}

/** One line under a section: a task, a tick or a child. */
export interface ChecklistItem {
  checkbox: Checkbox;
  text: string;
  /** It belongs to the item above it. */
  nested?: boolean;
}

/** A line of a checklist that is always shown, above items that may be hidden. */
export interface ChecklistSection {
  checkbox: Checkbox;
  text: string;
  items?: ChecklistItem[];
}

/** The checkbox of one of `stages`, for work that is at `current`. */
export function stageCheckbox<T>(stages: readonly T[], stage: T, current: T, status: Status): Checkbox {
  const ahead = stages.indexOf(stage) - stages.indexOf(current);
  if (ahead < 0) return "done";
  if (ahead > 0) return isEnded(status) ? "skipped" : "pending";
  return status === "partial" ? "done" : statusCheckboxes[status];
}

/** A run or a quest under its parent. Where the checkbox does not show its status, the text does, with the reason. */
export function childItem({ id, title, status, reason, prs, worker }: ChildSummary): ChecklistItem {
  const remarks = prs.map(({ number }) => `#${number}`);
  if (worker) remarks.push(`on ${workerText(worker)}`);
  if (status === "needs-approval") remarks.push(status);
  else if (!["created", "running", "done"].includes(status)) {
    remarks.push(reason ? `${status}: ${shortLine(reason.message)}` : status);
  }
  return { checkbox: statusCheckboxes[status], text: [`${id} ${shortLine(title)}`, ...remarks].join(" · ") };
}
