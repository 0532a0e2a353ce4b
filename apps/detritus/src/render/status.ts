import type { Reason, Status, WorkRecord } from "@candyland/contracts";
import type { Line, Tone } from "./layout.ts";
import { clock, duration } from "./quantities.ts";

export const statusTones: Record<Status, Tone> = {
  created: "quiet",
  running: "active",
  waiting: "active",
  paused: "warning",
  "needs-approval": "warning",
  "needs-decision": "warning",
  blocked: "warning",
  done: "good",
  "no-change": "good",
  partial: "warning",
  failed: "bad",
  stopped: "bad",
};

/** The reason for an abort names a worktree, whose path is there to be copied. */
export const reasonStyle = ({ code }: Reason): Pick<Line, "whole"> => ({ whole: code === "aborted" });

export const elapsed = ({ createdAt, endedAt }: WorkRecord, now: number): string =>
  duration((endedAt ? Date.parse(endedAt) : now) - Date.parse(createdAt));

/** When waiting work goes on by itself, if that is known. */
export const resumption = ({ resumeAt }: WorkRecord, now: number): string | null =>
  resumeAt && `Continues by itself at ${clock(resumeAt)}, in ${duration(Date.parse(resumeAt) - now)}.`;

/** Who is at work, as a phrase; empty when nobody is. */
export const activity = ({ activeAgents }: WorkRecord): string =>
  activeAgents.map(({ role, job, taskId }) => `${role} (${taskId ? `${job} ${taskId}` : job})`).join(", ");

/** The ids of a quest's runs that wait for approval, which they do while the quest goes on. */
export const awaitingApproval = (work: WorkRecord): string[] =>
  work.kind === "quest" ? work.runs.filter(({ status }) => status === "needs-approval").map(({ id }) => id) : [];
