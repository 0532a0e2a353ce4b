import type { WorkRecord } from "@candyland/contracts";
import { field, type Line } from "./layout.ts";
import { awaitingApproval } from "./status.ts";

/** The commands that a person is likely to want now. */
export const nextSteps = (work: WorkRecord): Line[] =>
  [...new Set([...approvals(work), ...commandsFor(work)])].map((command, index) =>
    field(index === 0 ? "Next" : "", `detritus ${command}`, { whole: true }),
  );

function approvals(work: WorkRecord): string[] {
  const [first] = awaitingApproval(work);
  return first ? [`diff ${first}`, `approve ${first}`, `approve ${work.id}`] : [];
}

function commandsFor({ id, kind, status }: WorkRecord): string[] {
  // A quest's changes are those of its runs.
  const result = kind === "quest" ? `status ${id} --markdown` : `diff ${id}`;
  switch (status) {
    case "created":
      return [`stop ${id}`];
    case "running":
    case "waiting":
      return [`watch ${id}`];
    case "paused":
    case "blocked":
      return [`resume ${id}`];
    case "needs-approval":
      return [...(kind === "quest" ? [] : [result]), `approve ${id}`, `reject ${id}`];
    case "done":
      return [result];
    case "partial":
      return [result, `logs ${id}`];
    case "needs-decision":
    case "no-change":
      return [`logs ${id}`];
    case "failed":
    case "stopped":
      return [`logs ${id}`, ...(kind === "run" ? [`run --from ${id} "<what to do now>"`] : [])];
  }
}
