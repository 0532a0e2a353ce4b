import type { Control, Status } from "./status.ts";

/** The statuses in which each control acts. The sidecar enforces this table, and the dashboard takes its buttons from it. */
export const controlStatuses: Record<Control, readonly Status[]> = {
  begin: ["created", "paused", "blocked"],
  resume: ["created", "paused", "blocked", "waiting"],
  approve: ["needs-approval"],
  pause: ["running", "waiting", "needs-decision"],
  reject: ["needs-approval"],
  stop: ["created", "running", "waiting", "paused", "needs-approval", "needs-decision", "blocked"],
};

/** Work that has not ended can be told something. A rework is a `reject`, and acts where that does. */
export const tellStatuses = controlStatuses.stop;

/** Which of resume, pause and stop a person is offered, in that order. */
export function offeredControls({ status, resumeAt }: { status: Status; resumeAt: string | null }): Control[] {
  const allowed = (...controls: Control[]) => controls.filter((control) => controlStatuses[control].includes(status));
  // The client that created the work is about to begin it.
  if (status === "created") return allowed("stop");
  // Only a wait for a set time can be cut short.
  if (status === "waiting" && resumeAt === null) return allowed("pause", "stop");
  return allowed("resume", "pause", "stop");
}
