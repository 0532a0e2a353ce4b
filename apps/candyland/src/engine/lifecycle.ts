import { EventEmitter } from "node:events";
import { type Control, endedStatuses, isEnded, type Reason, type Status } from "@candyland/contracts";
import { Refusal } from "../faults.ts";
import type { Redactor } from "../secrets.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/work-rows.ts";

const fromActive = [
  "running",
  "waiting",
  "paused",
  "needs-approval",
  "needs-decision",
  "blocked",
  ...endedStatuses,
] as const;
const fromHeld = ["running", "stopped"] as const;

const transitions: Record<Status, readonly Status[]> = {
  created: fromHeld,
  running: fromActive.filter((status) => status !== "running"),
  waiting: fromActive,
  paused: fromHeld,
  "needs-approval": fromHeld,
  "needs-decision": fromHeld,
  blocked: fromHeld,
  done: [],
  partial: [],
  "no-change": [],
  failed: [],
  stopped: [],
};

interface ControlRule {
  from: readonly Status[];
  to: Status;
  /** Statuses in which the control has nothing to do, and succeeds. */
  already: readonly Status[];
  reason?: Reason;
  /** The control that children get, where their status allows it. */
  down?: Control;
}

const controls: Record<Control, ControlRule> = {
  begin: { from: ["created", "paused", "blocked"], to: "running", already: ["running", "waiting"], down: "begin" },
  resume: { from: ["created", "paused", "blocked", "waiting"], to: "running", already: ["running"], down: "resume" },
  approve: { from: ["needs-approval"], to: "running", already: [], down: "approve" },
  pause: {
    from: ["running", "waiting"],
    to: "paused",
    already: ["paused"],
    reason: { code: "paused", message: "Paused by the user." },
    down: "pause",
  },
  reject: {
    from: ["needs-approval"],
    to: "stopped",
    already: [],
    reason: { code: "rejected", message: "Rejected by the user." },
    down: "stop",
  },
  stop: {
    from: ["created", "running", "waiting", "paused", "needs-approval", "needs-decision", "blocked"],
    to: "stopped",
    already: ["stopped"],
    reason: { code: "stopped", message: "Stopped by the user." },
    down: "stop",
  },
};

export interface StatusDetails {
  reason?: Reason | null;
  resumeAt?: number | null;
  summary?: string;
}

/** The one place where a status changes. `changed` fires once the change is on disk. */
export class Lifecycle extends EventEmitter<{ changed: [work: WorkRow] }> {
  constructor(
    private readonly store: Store,
    private readonly redactor: Redactor,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** Returns false, and changes nothing, if the present status does not allow the move. */
  move(id: string, to: Status, { reason = null, resumeAt, summary }: StatusDetails = {}): boolean {
    const { transactions, work, events } = this.store;
    return transactions.run(() => {
      const before = work.get(id);
      if (!transitions[before.status].includes(to)) return false;
      const changes = {
        status: to,
        reason: reason && { code: reason.code, message: this.redactor.likely(reason.message) },
        resumeAt: resumeAt ? new Date(resumeAt).toISOString() : null,
        summary: summary ?? before.summary,
        endedAt: isEnded(to) ? new Date().toISOString() : null,
      };
      if (to === before.status && changes.resumeAt === before.resumeAt) return true;
      work.update(id, changes);
      events.append(before, { kind: "work.status", data: { from: before.status, to, reason } });
      transactions.onCommit(() => this.emit("changed", { ...before, ...changes }));
      return true;
    });
  }

  /** Carries out a person's command on this work and its descendants. */
  control(id: string, control: Control, why?: string): void {
    const { status } = this.store.work.get(id);
    const rule = controls[control];
    if (!rule.from.includes(status) && !rule.already.includes(status)) {
      throw new Refusal(409, "wrong-status", `Cannot ${control} ${id}: it is ${status}.`);
    }
    this.store.transactions.run(() =>
      this.#apply(id, control, rule.reason && { ...rule.reason, ...(why && { message: why }) }),
    );
  }

  #apply(id: string, control: Control, reason: Reason | undefined): void {
    const { from, to, down } = controls[control];
    if (!from.includes(this.store.work.get(id).status)) return;
    this.move(id, to, { reason });
    if (down) for (const child of this.store.work.children(id)) this.#apply(child.id, down, reason);
  }
}
