import type { WorkRecord } from "@candyland/contracts";
import { checklist } from "./checklist.ts";
import { blank, field, type Line } from "./layout.ts";
import { heading } from "./preview.ts";
import { spend } from "./quantities.ts";
import { activity, elapsed, resumption, statusTones } from "./status.ts";
import { oneLine } from "./text.ts";

/** All that `status` shows. */
export const overview = (work: WorkRecord): Line[] => [
  heading(work),
  blank,
  ...checklist(work),
  blank,
  ...outcome(work),
  ...nextSteps(work),
];

/** Where the work stands, what it delivered and what it cost. */
export function outcome(work: WorkRecord, now = Date.now()): Line[] {
  const optional = (label: string, text?: string | null) => (text ? [field(label, text)] : []);
  const repoOf = (repo: string) => (work.repos.length > 1 ? ` in ${repo}` : "");
  return [
    field("Status", `${work.status} (${elapsed(work, now)})`, { tone: statusTones[work.status] }),
    ...optional("Reason", work.reason?.message),
    ...optional("Waiting", resumption(work, now)),
    ...optional("Agents", activity(work)),
    ...optional("Summary", oneLine(work.summary ?? "", 1000)),
    ...work.prs.map(({ url, draft, state }) => {
      const remark = state === "open" ? draft && "draft" : state;
      return field("PR", remark ? `${url} (${remark})` : url, { whole: true });
    }),
    ...work.branches.map(({ repo, name, commit }) =>
      field("Branch", `${name} at ${commit.slice(0, 7)}${repoOf(repo)}`, { whole: true }),
    ),
    field("Spend", spend(work.usage)),
  ];
}

export const nextSteps = (work: WorkRecord): Line[] =>
  nextCommands(work).map((command, index) => field(index === 0 ? "Next" : "", `detritus ${command}`, { whole: true }));

function nextCommands({ id, status }: WorkRecord): string[] {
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
      return [`diff ${id}`, `approve ${id}`, `reject ${id}`];
    case "done":
      return [`diff ${id}`];
    case "partial":
      return [`diff ${id}`, `logs ${id}`];
    case "needs-decision":
    case "no-change":
      return [`logs ${id}`];
    case "failed":
    case "stopped":
      return [`logs ${id}`, `run --from ${id} "<what to do now>"`];
  }
}
