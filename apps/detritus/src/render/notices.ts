import { type ChildSummary, isEnded } from "@candyland/contracts";
import type { Line } from "./layout.ts";
import { indent, marked, statusMarks } from "./marks.ts";
import { phrase } from "./text.ts";

/** Each says what happened, and what to type for more. */
export const noticeLines = (notices: ChildSummary[]): Line[] => notices.flatMap(linesOf);

function linesOf({ id, title, status, reason, prs }: ChildSummary): Line[] {
  const news = `${id} ${isEnded(status) ? "ended" : "waits for you"} (${status}): ${phrase(title)}`;
  const command = `detritus ${status === "needs-decision" ? "watch" : "status"} ${id}`;
  const lead = indent(1);
  return [
    marked(statusMarks[status], news),
    ...(reason ? [{ lead, text: phrase(reason.message) }] : []),
    ...prs.map(({ url }) => ({ lead, text: url, whole: true })),
    { lead, text: command, whole: true },
  ];
}
