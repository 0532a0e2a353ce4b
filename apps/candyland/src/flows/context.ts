import { Reason, type Status } from "@candyland/contracts";
import { z } from "zod";
import type { Assignment, Outcome } from "../agents/assignment.ts";
import type { JobName } from "../agents/jobs.ts";
import type { Redactor } from "../config/secrets/redactor.ts";
import type { Settings } from "../config/settings/settings.ts";
import type { WorkSpec } from "../config/settings/spec.ts";
import type { Execution } from "../engine/execution.ts";
import type { WaitCondition } from "../engine/waits.ts";
import type { Forge } from "../forge/forge.ts";
import type { CampaignStore } from "../store/scoped/campaign-store.ts";
import type { QuestStore } from "../store/scoped/quest-store.ts";
import type { FollowUpStore, RunStore } from "../store/scoped/run-store.ts";
import type { WorkRow, WorkStore } from "../store/scoped/work-store.ts";
import type { RepoState } from "../workspace/repo-states.ts";
import type { Checker, Repo, RepoChange, Workspaces } from "../workspace/workspaces.ts";
import type { ChildRunner, ParentLink } from "./shared/children/port.ts";
import type { TrialPort } from "./shared/trial/port.ts";

/** All that a flow can act through. Each port is already bound to the one piece of work. */
export interface Ports<Store extends WorkStore> {
  execution: Execution;
  /** The user's original words. */
  intent: string;
  spec: WorkSpec;
  store: Store;
  workspaces: Workspaces;
  forge: Forge;
  redactor: Redactor;
  parent: ParentLink | undefined;
  /** Set on a worker, which gets the newest commit of a base only from the user's sidecar. */
  askForBase?: (repo: string) => Promise<string>;
  /** By the repo's name. */
  trials: Map<string, TrialPort>;
  /** How many agents run at once on this machine, across all work. */
  agentLimit: number;
  /** One attempt of one agent, as the step `key`. */
  runAgent<J extends JobName>(key: string, assignment: Assignment<J>): Promise<Outcome<J>>;
  /** The cap that keeps new work from starting, if one does. */
  reachedCap(): Reason | undefined;
  /** Runs `task`, whose commands throw a block with the code `deadline` once the wind-down has no time for them. */
  withCommandCutoff<T>(task: () => Promise<T>): Promise<T>;
}

/**
 * What the code of a flow is given: the work, its ports, and a scope for its steps.
 * A step's key is its name behind the names of its scopes, as in `pass-1/integrate/app/check`.
 */
export class Context<Store extends WorkStore = WorkStore> {
  /** The key of this scope. */
  readonly key: string = "";
  readonly id: string;
  /** The work's row as it was when the flow started. */
  readonly work: WorkRow;
  readonly intent: string;
  readonly spec: WorkSpec;
  readonly settings: Settings;
  readonly repos: Repo[];
  /** The names of the repos that this work may change. */
  readonly writable: string[];
  readonly store: Store;
  readonly workspaces: Workspaces;
  readonly forge: Forge;
  readonly redactor: Redactor;
  readonly parent: ParentLink | undefined;
  readonly askForBase?: Ports<Store>["askForBase"];
  readonly agentLimit: number;

  constructor(private readonly ports: Ports<Store>) {
    const { execution, spec, workspaces } = ports;
    this.id = execution.work.id;
    this.work = execution.work;
    this.intent = ports.intent;
    this.spec = spec;
    this.settings = spec.settings;
    this.repos = workspaces.repos;
    this.writable = spec.writable ?? workspaces.repos.map(({ name }) => name);
    this.store = ports.store;
    this.workspaces = workspaces;
    this.forge = ports.forge;
    this.redactor = ports.redactor;
    this.parent = ports.parent;
    this.askForBase = ports.askForBase;
    this.agentLimit = ports.agentLimit;
  }

  /** The same context, with its steps under `name`. Build names from stable ids, never from the order of calls. */
  scope(name: string): this {
    return this.copyWith({ key: this.keyOf(name) });
  }

  /** The same context, with `repos` holding only these. */
  within(names: string[]): this {
    return this.copyWith({ repos: this.repos.filter(({ name }) => names.includes(name)) });
  }

  /** Runs `effect` at least once, and after a restart returns its stored result. `record` commits with that result. */
  step<T>(name: string, schema: z.ZodType<T>, effect: () => T | Promise<T>, record?: (result: T) => void): Promise<T> {
    return this.ports.execution.step(this.keyOf(name), schema, effect, record);
  }

  /** A step whose effect has no result. */
  async act(name: string, effect: () => Promise<unknown>, record?: () => void): Promise<void> {
    await this.step(name, z.null(), () => effect().then(() => null), record);
  }

  /** A step that only writes to the store. */
  record(name: string, writes: () => void): Promise<void> {
    return this.ports.execution.record(this.keyOf(name), writes);
  }

  /** A step that waits, spending nothing, until the condition gives a result. */
  waitFor<T>(name: string, schema: z.ZodType<T>, condition: WaitCondition<T>): Promise<T> {
    return this.ports.execution.waitFor(this.keyOf(name), schema, condition);
  }

  /** A step that hands the work to a person, and returns when they let it go on. */
  hold(
    name: string,
    status: "needs-approval" | "blocked",
    reason: Reason,
    writes?: () => void,
    isDue?: () => boolean,
  ): Promise<void> {
    return this.ports.execution.hold(this.keyOf(name), status, reason, writes, isDue);
  }

  /** Runs the steps of `task`, and returns what blocks them instead of throwing it. */
  catchBlocked<T>(task: () => Promise<T>) {
    return this.ports.execution.catchBlocked(this.keyOf("blocked"), task);
  }

  /**
   * Runs steps that the finished work can do without. If the wind-down cuts a set-up, check, proof or hook of theirs
   * short, it returns the reason. Nothing else of this work may run a command meanwhile.
   */
  unlessCutShort<T>(task: () => Promise<T>) {
    const { execution, withCommandCutoff } = this.ports;
    return execution.catchBlocked(this.keyOf("cut-short"), () => withCommandCutoff(task), "deadline");
  }

  /** Sets a status that only shows what the work waits for, unless a person holds the work. */
  showStatus(status: Status, reason: Reason): void {
    this.ports.execution.showStatus(status, reason);
  }

  /** Deletes the steps of this scope, in one transaction with the rows that replace them. */
  compactJournal(writes: () => void): Promise<void> {
    return this.ports.execution.compactJournal(this.key, writes);
  }

  /** Has `AgentRunner.run`, in `agents/runner.ts`, run one agent, as the step that has this scope's key. */
  runAgent<J extends JobName>(assignment: Assignment<J>): Promise<Outcome<J>> {
    return this.ports.runAgent(this.key, assignment);
  }

  /** A step that gives the cap which keeps new work from starting, if one does. */
  readCap(): Promise<Reason | null> {
    return this.step("cap", Reason.nullable(), () => this.ports.reachedCap() ?? null);
  }

  /** Set once the wind-down has begun. It reads the clock, so it is only for a step or the condition of a wait. */
  reachedDeadline(): Reason | undefined {
    return this.ports.execution.reachedDeadline();
  }

  repo(name: string): Repo {
    return this.workspaces.repo(name);
  }

  trialOf({ name }: Repo): TrialPort {
    const port = this.ports.trials.get(name);
    if (!port) throw new Error(`the work has no repo named ${name}`);
    return port;
  }

  /** Only a task's checks may build on an earlier commit's. All others run as on a fresh clone. */
  checker(repo: Repo, base: string, taskId?: string): Checker {
    const results = { ...this.store.checkResults(repo.name, base, taskId), redact: this.redactor.redactKnown };
    return repo.checker(results, taskId ? "incremental" : "fresh");
  }

  /** The change between the base and the head of `state`, on which proofs can be run. */
  changeIn(repo: Repo, state: RepoState): Promise<RepoChange> {
    return repo.change(state, {
      savePicture: (picture) => this.store.savePicture(picture),
      redact: this.redactor.redactKnown,
    });
  }

  private copyWith(changes: { key?: string; repos?: Repo[] }): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, changes);
  }

  private keyOf(name: string): string {
    return this.key ? `${this.key}/${name}` : name;
  }
}

/** The context of work that launches other work. */
export class ParentContext<Store extends WorkStore = WorkStore> extends Context<Store> {
  constructor(
    ports: Ports<Store>,
    readonly children: ChildRunner,
  ) {
    super(ports);
  }
}

export type RunContext = Context<RunStore>;
export type FollowUpContext = Context<FollowUpStore>;
export type QuestContext = ParentContext<QuestStore>;
export type CampaignContext = ParentContext<CampaignStore>;
