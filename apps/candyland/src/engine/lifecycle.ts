import { EventEmitter } from "node:events";
import { isDeepStrictEqual } from "node:util";
import {
  type Approver,
  type Control,
  controlStatuses,
  endedStatuses,
  isActive,
  isEnded,
  needsPerson,
  type Reason,
  type Status,
} from "@candyland/contracts";
import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import { Refusal } from "../errors.ts";
import type { Store } from "../store/store.ts";
import { awaitsApproval, type WorkRow } from "../store/tables/work.ts";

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
  created: [...fromHeld, "waiting"],
  running: fromActive.filter((status) => status !== "running"),
  waiting: fromActive,
  paused: fromHeld,
  "needs-approval": fromHeld,
  "needs-decision": [...fromHeld, "paused", "blocked"],
  blocked: fromHeld,
  done: [],
  partial: [],
  "no-change": [],
  failed: [],
  stopped: [],
};

interface ControlRule {
  to: Status;
  /** Statuses in which the control has nothing to do, and succeeds. */
  already: readonly Status[];
  reason?: Reason;
  /** The control that children get, where their status allows it. */
  forChildren: Control;
}

const controls: Record<Control, ControlRule> = {
  begin: { to: "running", already: ["running", "waiting"], forChildren: "begin" },
  resume: { to: "running", already: ["running"], forChildren: "resume" },
  approve: { to: "running", already: [], forChildren: "approve" },
  pause: {
    to: "paused",
    already: ["paused"],
    reason: { code: "paused", message: "Paused by the user." },
    forChildren: "pause",
  },
  reject: {
    to: "stopped",
    already: [],
    reason: { code: "rejected", message: "Rejected by the user." },
    forChildren: "stop",
  },
  stop: {
    to: "stopped",
    already: ["stopped"],
    reason: { code: "stopped", message: "Stopped by the user." },
    forChildren: "stop",
  },
};

/** Why work waits that has been begun before its start. */
export const SCHEDULED: Reason = {
  code: "scheduled",
  message: "It waits for its start, and spends nothing until then. Resume starts it now.",
};

/** Whether a flow may act. While one task waits for a decision, the others go on. */
export const isInProgress = (status: Status): boolean => isActive(status) || status === "needs-decision";

/**
 * The user is notified when top-level work ends and when work needs a person, but not of their own commands, nor of a
 * status that a parent derives from a child.
 */
function shouldNotify({ kind, parentId }: WorkRow, status: Status, isDerivedStatus: boolean): boolean {
  if (status === "paused" || status === "stopped") return false;
  return isEnded(status) ? parentId === null : needsPerson(status) && (kind === "run" || !isDerivedStatus);
}

interface StatusDetails {
  reason?: Reason | null;
  resumeAt?: number | null;
  summary?: string;
  /** The status only shows what the work waits for. Any change in a child sets it running again. */
  isDerivedStatus?: boolean;
}

/** The one place where a status changes. `changed` fires once the change is on disk. */
export class Lifecycle extends EventEmitter<{
  changed: [work: WorkRow];
  woken: [id: string];
  alert: [work: WorkRow, message: string];
}> {
  constructor(
    private readonly store: Store,
    private readonly redactor: SidecarRedactor,
  ) {
    super();
    this.setMaxListeners(0);
  }

  /** Throws if the present status does not allow the move. */
  move(id: string, to: Status, details?: StatusDetails): void {
    if (this.moveIfAllowed(id, to, details)) return;
    throw new Error(`${id} cannot become ${to}: it is ${this.store.work.get(id).status}`);
  }

  /**
   * For a move that may race with another. Returns false, and changes nothing, if the present status does not allow it.
   */
  moveIfAllowed(
    id: string,
    to: Status,
    { reason = null, resumeAt, summary, isDerivedStatus = false }: StatusDetails = {},
  ): boolean {
    const { transactions, work, events } = this.store;
    return transactions.run(() => {
      const before = work.get(id);
      if (!transitions[before.status].includes(to)) return false;
      const changes = {
        status: to,
        reason: reason && { code: reason.code, message: this.redactor.of(before).redactSuspected(reason.message) },
        resumeAt: resumeAt ? new Date(resumeAt).toISOString() : null,
        isDerivedStatus,
        isNoticeDue: shouldNotify(before, to, isDerivedStatus),
        summary: summary ?? before.summary,
        endedAt: isEnded(to) ? new Date().toISOString() : null,
      };
      const isSame = changes.resumeAt === before.resumeAt && isDeepStrictEqual(changes.reason, before.reason);
      if (to === before.status && isSame) return true;
      work.update(id, changes);
      events.append(before, { kind: "work.status", data: { from: before.status, to, reason } });
      transactions.onCommit(() => this.emit("changed", { ...before, ...changes }));
      // This is how a parent learns that its child has ended or needs a person.
      if (before.parentId) this.wake(before.parentId);
      return true;
    });
  }

  /** Tells the user something about work whose status does not change. */
  alertUser(id: string, message: string): void {
    const { transactions, work, events } = this.store;
    transactions.run(() => {
      const row = work.get(id);
      work.update(id, { notices: [...row.notices, message], isNoticeDue: true });
      events.append(row, { kind: "work.notice", data: { message } });
      transactions.onCommit(() => this.emit("alert", row, message));
    });
  }

  /** Makes the flow of this work check again what it waits for. */
  wake(id: string): void {
    const { transactions, work } = this.store;
    transactions.run(() => {
      const row = work.get(id);
      if (row.isDerivedStatus) this.move(id, "running");
      else transactions.onCommit(() => this.emit("woken", id));
    });
  }

  /** Carries out a person's command on this work and its descendants. */
  control(id: string, control: Exclude<Control, "approve">, why?: string): void {
    const { status, startAt } = this.store.work.get(id);
    const resumeAt = control === "begin" && status === "created" && startAt ? Date.parse(startAt) : 0;
    if (resumeAt > Date.now()) this.move(id, "waiting", { reason: SCHEDULED, resumeAt });
    else this.#control(id, control, why);
  }

  /** Approves the commits for which this work and its descendants await approval, and lets them continue. */
  approve(id: string, by: Approver): void {
    const { transactions, work, approvals, events } = this.store;
    transactions.run(() => {
      const waiting = [work.get(id), ...this.descendants(id)].filter(awaitsApproval);
      for (const row of waiting) {
        const repos = approvals.grant(row.id, by).map(({ repo, commit, tree }) => ({ repo, commit, tree }));
        events.append(row, { kind: "work.approved", data: { by, repos } });
      }
      this.#control(id, "approve");
    });
  }

  #control(id: string, control: Control, why?: string): void {
    const { status } = this.store.work.get(id);
    const from = controlStatuses[control];
    const { already, to, forChildren, reason: defaultReason } = controls[control];
    const reason = defaultReason && { ...defaultReason, message: why || defaultReason.message };
    const descendants = this.descendants(id).filter((row) => controlStatuses[forChildren].includes(row.status));
    // A parent that is still running can be asked to approve or resume whichever of its children wait for that.
    const isForChildren = to === "running" && descendants.length > 0;
    if (!from.includes(status) && !already.includes(status) && !isForChildren) {
      throw new Refusal("wrong-status", `Cannot ${control} ${id}: it is ${status}.`);
    }
    this.store.transactions.run(() => {
      if (from.includes(status)) this.move(id, to, { reason });
      for (const child of descendants) this.move(child.id, controls[forChildren].to, { reason });
    });
  }

  /** Stops work and its descendants at a parent's request. Work that has ended meanwhile stays as it is. */
  stop(id: string, reason: Reason): void {
    this.store.transactions.run(() => {
      for (const row of [{ id }, ...this.descendants(id)]) this.moveIfAllowed(row.id, "stopped", { reason });
    });
  }

  /** The descendants that have not ended, each parent before its children. */
  descendants(id: string): WorkRow[] {
    return this.store.work.liveChildren(id).flatMap((child) => [child, ...this.descendants(child.id)]);
  }
}
