import { duration, oneLine, reasonText, statusTones, type WorkRecord, workerText } from "@candyland/contracts";
import { field, type Line } from "../terminal/layout.ts";

export const heading = ({ id, title }: { id: string; title: string }): Line => ({
  prefix: `${id}  `,
  text: oneLine(title),
  tone: "strong",
});

export const statusLine = ({ status }: WorkRecord, remark?: string): Line =>
  field("Status", remark ? `${status} (${remark})` : status, { tone: statusTones[status] });

/** The reason for an abort names a worktree, whose path is there to be copied. */
export const reasonLines = (work: WorkRecord): Line[] =>
  work.reason ? [field("Reason", reasonText(work) ?? "", { noWrap: work.reason.code === "aborted" })] : [];

export const elapsed = ({ createdAt, endedAt }: WorkRecord, now: number): string =>
  duration((endedAt ? Date.parse(endedAt) : now) - Date.parse(createdAt));

/** The agents that are running, or an empty string if none is. */
export const activeAgentsText = ({ activeAgents }: WorkRecord): string =>
  activeAgents.map(({ role, job, taskId }) => `${role} (${taskId ? `${job} ${taskId}` : job})`).join(", ");

/** The worker that has a run, or had it last. */
export const workerOf = (work: WorkRecord): string | undefined =>
  work.kind === "run" && work.worker ? workerText(work.worker) : undefined;

/** The ids of a quest's runs that wait for approval, which they do while the quest goes on. */
export const runsAwaitingApproval = (work: WorkRecord): string[] =>
  work.kind === "quest" ? work.runs.filter(({ status }) => status === "needs-approval").map(({ id }) => id) : [];
