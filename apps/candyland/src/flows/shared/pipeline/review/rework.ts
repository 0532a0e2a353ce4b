import { isDeepStrictEqual } from "node:util";
import type { ReviewFinding, Told } from "@candyland/contracts";
import type { Context } from "../../../context.ts";
import type { Ended } from "../../endings.ts";
import { readDueReworks } from "../../told.ts";
import type { Candidate } from "../integrate.ts";
import { fixBlockers } from "./fix.ts";

/** Has a coder carry out what the user sent the work back for, if they did. */
export async function rework(context: Context, before: Candidate): Promise<Candidate | Ended> {
  const due = await readDueReworks(context);
  if (due.length === 0) return before;

  // A pull request's branch can be taken back to its base, and then no repo counts as changed.
  const repos = before.changed.length > 0 ? before.changed : context.writable;
  const blockers = due.flatMap((told) => blockersIn(told, repos));
  const fixed = await fixBlockers(context.scope("fix"), before, blockers, { areUsers: true });
  if (fixed.kind === "ended") return fixed;
  await context.record("done", () => {
    context.store.told.markReworked(due);
    if (isDeepStrictEqual(fixed.candidate.states, before.states))
      context.store.repeatNotice(`You sent it back. ${fixed.summaries.join(" ").replaceAll("\n", " ")}`);
  });
  return fixed.candidate;
}

/** The text names no repo, so the coder of each changed one gets it. */
function blockersIn({ text, findings = [] }: Told, changed: string[]): ReviewFinding[] {
  const issue = changed.length > 1 ? `${text}\n\nDo the part of this that concerns your repo, if any.` : text;
  const general = text ? changed.map((repo) => ({ repo, file: "", issue })) : [];
  return [...general, ...findings].map((finding) => ({ ...finding, severity: "blocker" }));
}
