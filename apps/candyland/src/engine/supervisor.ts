import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isEnded, type Reason } from "@candyland/contracts";
import type { Logger } from "pino";
import { Blocked, messageOf } from "../errors.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import type { Disk } from "./disk.ts";
import { enforceDeadline } from "./enforce-deadline.ts";
import { Execution, type Flow } from "./execution.ts";
import { isInProgress, type Lifecycle } from "./lifecycle.ts";

/** How long to leave work alone when not even its status could be written. */
const UNWRITABLE_RETRY_MS = 10_000;

interface SupervisorDependencies {
  store: Store;
  lifecycle: Lifecycle;
  disk: Disk;
  log: Logger;
  flowOf(work: WorkRow): Flow;
}

/** Starts the flow of all work that should be running, and releases the worktrees of work that has ended. */
export class Supervisor {
  readonly #busy = new Map<string, { abort: AbortController; finished: Promise<void> }>();
  #closing = false;

  constructor(private readonly deps: SupervisorDependencies) {}

  start(): void {
    const { store, lifecycle } = this.deps;
    store.agents.interruptAll();
    lifecycle.on("changed", ({ id }) => this.#reconcile(id));
    const unsettled = [...store.work.active(), ...store.work.awaitingDecision(), ...store.work.unreleased()];
    for (const { id } of unsettled) this.#reconcile(id);
  }

  /** Resolves once ended work has no process left and its worktrees are saved. */
  async settled(id: string): Promise<void> {
    while (this.#busy.has(id)) await this.#busy.get(id)?.finished;
  }

  /** Records that ended work holds no worktree any more, and forgets its journal. */
  markReleased(id: string): void {
    const { store } = this.deps;
    store.transactions.run(() => {
      store.steps.drop(id);
      store.work.update(id, { released: true });
    });
  }

  /** Ends the work's processes and changes no status, so its flow starts over from the journal, as after a restart. */
  startOver(id: string): void {
    this.#busy.get(id)?.abort.abort();
  }

  /** Ends every process and changes no status, so the work continues at the next start. */
  async close(): Promise<void> {
    this.#closing = true;
    const busy = [...this.#busy.values()];
    for (const { abort } of busy) abort.abort();
    await Promise.all(busy.map(({ finished }) => finished));
  }

  #reconcile(id: string): void {
    if (this.#closing) return;
    const work = this.deps.store.work.get(id);
    const busy = this.#busy.get(id);
    if (busy) {
      if (isEnded(work.status)) busy.abort.abort();
    } else if (isInProgress(work.status)) {
      this.#runTask(id, (signal) => this.#execute(work, signal)).then(() => this.#reconcile(id));
    } else if (isEnded(work.status) && !work.released) {
      this.#runTask(id, () => this.#releaseEnded(work));
    }
  }

  #runTask(id: string, task: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const abort = new AbortController();
    setMaxListeners(0, abort.signal);
    const finished = Promise.resolve(abort.signal)
      .then(task)
      .catch(async (error) => {
        this.deps.log.error({ err: error, id }, "could not record the state of this work");
        await sleep(UNWRITABLE_RETRY_MS, undefined, { signal: abort.signal }).catch(() => {});
      })
      .finally(() => this.#busy.delete(id));
    this.#busy.set(id, { abort, finished });
    return finished;
  }

  async #execute(found: WorkRow, signal: AbortSignal): Promise<void> {
    const { store, lifecycle, disk, flowOf } = this.deps;
    const flow = flowOf(found);
    const work = this.#startGeneration(found, flow);
    const execution = new Execution(work, signal, store, lifecycle, disk);
    const stopEnforcing = enforceDeadline(this.deps, work);
    try {
      if (work.status === "waiting" && work.reason) {
        await execution.waits.wait(work.reason, work.resumeAt ? Date.parse(work.resumeAt) : 0);
      }
      const { status, ...details } = await flow.run(execution);
      stopEnforcing();
      await this.#release(work);
      await execution.waits.proceed();
      lifecycle.move(work.id, status, details);
    } catch (error) {
      const reason = signal.aborted ? undefined : this.#explain(error, work);
      store.steps.dropUnfinished(work.id);
      // Paused work stays paused, and hits the same error when it is resumed.
      if (reason) lifecycle.moveIfAllowed(work.id, "blocked", { reason });
    } finally {
      stopEnforcing();
    }
  }

  /**
   * A journal that another version of the flow wrote is dropped. A new generation begins, and the flow continues from
   * the stored rows.
   */
  #startGeneration(work: WorkRow, { version }: Flow): WorkRow {
    const { store, lifecycle } = this.deps;
    if (work.flowVersion === version) return work;
    store.transactions.run(() => {
      store.steps.drop(work.id);
      store.work.update(work.id, {
        flowVersion: version,
        generation: work.generation + (work.flowVersion === null ? 0 : 1),
      });
      // No step waits for the old generation's checkpoints. The new one tries those tasks again, and asks if they fail.
      store.checkpoints.deleteOpen(work.id);
      if (work.status === "needs-decision") lifecycle.move(work.id, "running");
    });
    return store.work.get(work.id);
  }

  #explain(error: unknown, { id }: WorkRow): Reason {
    const blocked = this.deps.disk.explain(error) ?? error;
    if (blocked instanceof Blocked) return blocked.reason;
    this.deps.log.error({ err: error, id }, "the flow threw");
    return { code: "fault", message: `${messageOf(error)}\nThe work is kept. Fix the cause, then resume.` };
  }

  async #releaseEnded(work: WorkRow): Promise<void> {
    if (await this.#release(work)) this.markReleased(work.id);
  }

  /** A failure here loses nothing: the worktrees stay, for the next start or for `gc`. */
  async #release(work: WorkRow): Promise<boolean> {
    try {
      await this.deps.flowOf(work).release(work);
      return true;
    } catch (error) {
      this.deps.log.warn({ err: error, id: work.id }, "could not release the worktrees");
      return false;
    }
  }
}
