import { type ChildSummary, isEnded } from "@candyland/contracts";
import type { Line } from "./layout.ts";
import { marked, statusMarks } from "./marks.ts";
import { phrase } from "./steps.ts";

/** Each says what happened, and what to type for more. */
export const noticeLines = (notices: ChildSummary[]): Line[] =>
  notices.flatMap(({ id, title, status, reason, prs }) => [
    marked(statusMarks[status], `${id} ${isEnded(status) ? "ended" : "waits for you"} (${status}): ${phrase(title)}`),
    ...(reason ? [{ lead: "    ", text: phrase(reason.message) }] : []),
    ...[...prs.map(({ url }) => url), `detritus ${status === "needs-decision" ? "watch" : "status"} ${id}`].map(
      (text) => ({ lead: "    ", text, whole: true }),
    ),
  ]);
