import { EventEmitter } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isEnded, type Status } from "@candyland/contracts";
import type { UsersKnowledge } from "@candyland/knowledge";
import type { Env } from "@candyland/process";
import { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import type { Spend } from "../../engine/budget/grants.ts";
import { isInProgress } from "../../engine/lifecycle.ts";
import { Supervisor } from "../../engine/supervisor.ts";
import { changesSince, isEmpty } from "../../store/copies/changes.ts";
import { applyDirections } from "../../store/copies/directions.ts";
import { openDatabase } from "../../store/db/database.ts";
import { createStore } from "../../store/store.ts";
import { isJournalOutdated, type WorkRow } from "../../store/tables/work.ts";
import { createDependencies } from "../create-dependencies.ts";
import { AgentTools } from "../execution/agent-tools.ts";
import { type Placement, type Progress, SYNC_HOLD_MS, type Sync } from "../remote/protocol.ts";
import { copyFlow } from "./copy-flow.ts";
import { Requests } from "./requests.ts";
import type { TenantParts } from "./tenant-parts.ts";

/** A sync answers no sooner than this, so that a flood of output goes up in batches. */
const BATCH_MS = 40;

const WAITS_FOR_SLOT = {
  status: "waiting",
  reason: { code: "no-worker", message: "Every slot is in use. The run goes on when one is free." },
} as const;

export const folderNameOf = ({ runId, placementId }: Placement): string => `${runId}.${placementId}`;

/** A worker's copy of one run, with a store of its own. `idle` fires when it no longer needs a slot. */
export class Copy extends EventEmitter<{ idle: [] }> {
  readonly folder: string;
  readonly deps: ReturnType<typeof createDependencies>;
  readonly agentTools: AgentTools;
  readonly #requests = new Requests();
  #supervisor: Supervisor | undefined;
  #isFinal = false;
  #isClosed = false;
  #lastReported = "";

  /** Opens the copy's store, and creates it if need be. Nothing runs until `start`. */
  constructor(
    private readonly tenant: TenantParts,
    readonly placement: Placement,
  ) {
    super();
    const { home, assets, env, log } = tenant;
    this.folder = join(home.store, folderNameOf(placement));
    const work = join(home.work, folderNameOf(placement));
    mkdirSync(work, { recursive: true, mode: 0o700 });
    const redactor = new SidecarRedactor(env);
    const database = openDatabase(this.folder, join(assets, "migrations"));
    const store = createStore(database, redactor, (err) => log.error({ err }, "could not store events"));
    this.deps = createDependencies({ ...tenant, store, redactor, home: { ...home, store: this.folder, work } });
    this.agentTools = new AgentTools(this.deps, this.deps.sessions);
  }

  get run(): WorkRow {
    return this.deps.store.work.get(this.placement.runId);
  }

  get needsSlot(): boolean {
    return this.#supervisor !== undefined && isInProgress(this.run.status);
  }

  start(env: Env, signedRepos: string[], users: UsersKnowledge): void {
    const { deps, run } = this;
    const { store, lifecycle, environments } = deps;
    store.work.recallTypedSecrets();
    store.told.recallTypedSecrets();
    environments.replace(run, env);
    // Agents follow the doctrine and the lessons of the user, and not those of this machine.
    Object.assign(deps.knowledge, deps.knowledge.forOtherUser(users, join(this.folder, "lessons")));
    const flowOf = () => copyFlow(deps, this.#requests, signedRepos);
    const supervisor = new Supervisor({ ...deps, log: this.tenant.log, flowOf });
    this.#supervisor = supervisor;
    supervisor.start();

    const onChanged = async ({ id, status }: WorkRow) => {
      this.#countSlot();
      if (!this.needsSlot) this.emit("idle");
      if (!isEnded(status)) return;
      await supervisor.settled(id);
      this.#isFinal = true;
    };
    lifecycle.on("changed", onChanged);
    if (run.status === "created") lifecycle.move(run.id, "running");
    else void onChanged(run);
  }

  /** For a copy that this worker can no longer run. The sidecar takes what it has, and finds another worker. */
  giveUp(): void {
    this.#isFinal = true;
  }

  /** Takes in what the sidecar says, and answers as soon as there is news. */
  async sync({ command, terms, replies, cursor }: Sync): Promise<Progress> {
    const { store, budget, lifecycle } = this.deps;
    const { runId } = this.placement;
    budget.accept(runId, terms.grant);
    if (applyDirections(store, runId, terms.directions).hasChanged) lifecycle.wake(runId);
    this.#requests.answer(replies);
    this.#obey(command);

    for (let waited = BATCH_MS, since = cursor; ; waited += BATCH_MS) {
      await sleep(BATCH_MS);
      if (this.#isClosed) throw new Error(`The copy of ${runId} was closed.`);
      const changes = changesSince(store, runId, since);
      since = changes.cursor;
      const state = this.#state();
      // Each sync brings a grant with a new serial, so that alone is no news.
      const reported = JSON.stringify({ ...state, spent: { ...state.spent, held: state.spent.held?.ceiling } });
      if (isEmpty(changes) && reported === this.#lastReported && waited < SYNC_HOLD_MS) continue;
      this.#lastReported = reported;
      return { ...state, changes };
    }
  }

  /** Ends the run's agents, and returns all that it has spent. */
  async settle(): Promise<Spend> {
    const { runId } = this.placement;
    this.#obey("stop");
    await this.#supervisor?.settled(runId);
    return this.deps.budget.spentHere(runId);
  }

  /** Changes no status, so the run goes on when the worker next starts. */
  async close(): Promise<void> {
    const supervisor = this.#supervisor;
    this.#supervisor = undefined;
    this.tenant.slots.stopWaiting(this.placement);
    this.#countSlot();
    this.emit("idle");
    await supervisor?.close();
    this.#isClosed = true;
    this.deps.store.close();
  }

  async delete(): Promise<void> {
    await this.close();
    for (const folder of [this.deps.workFolder, this.folder]) rmSync(folder, { recursive: true, force: true });
  }

  /** A copy that only waits is not counted, since its sidecar may be gone for days. */
  #countSlot(): void {
    const { slots } = this.tenant;
    if (this.needsSlot && this.run.status === "running") slots.take(this.placement);
    else slots.release(this.placement);
  }

  #state(): Omit<Progress, "changes"> {
    const { store, budget, knowledge } = this.deps;
    const { run } = this;
    const result = store.orders.latest(run.id)?.result ?? undefined;
    return {
      status: run.status,
      reason: run.reason,
      ...(this.tenant.slots.isWaiting(this.placement) && WAITS_FOR_SLOT),
      resumeAt: run.resumeAt,
      startsAgain: isJournalOutdated(run),
      spent: budget.spentHere(run.id),
      requests: this.#requests.collect(),
      result,
      lessons: result !== undefined || this.#isFinal ? knowledge.lessons.taughtBy(run.id) : [],
      isFinal: this.#isFinal,
    };
  }

  /**
   * A blocked copy stays so until the sidecar has seen that, which it shows by a `pause`. Whatever lets a paused copy go
   * on is then the user's resume, and it stays paused until it has a slot.
   */
  #obey(command: Sync["command"]): void {
    const { store, lifecycle, rateLimits } = this.deps;
    const { id, status } = this.run;
    const move = (to: Status) => lifecycle.moveIfAllowed(id, to);
    const { slots } = this.tenant;
    if (command === "stop" || command === "pause") slots.stopWaiting(this.placement);
    if (command === "stop") move("stopped");
    else if (command === "pause")
      store.transactions.run(() => (status !== "blocked" || move("running")) && move("paused"));
    else if (status === "paused") slots.wait(this.placement, () => move("running"));
    else if (command === "retry" && status === "waiting") {
      rateLimits.lift();
      move("running");
    }
  }
}
