import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import { settingsOf } from "../config/settings/settings.ts";
import { OWN_SERVERS } from "../config/settings/user-tools.ts";
import type { Budget } from "../engine/budget.ts";
import type { ConcurrencyLimit } from "../engine/concurrency.ts";
import { cutoffOf, tooLateFor, watchCutoff } from "../engine/deadline.ts";
import { isInProgress, type Lifecycle } from "../engine/lifecycle.ts";
import type { RateLimits } from "../engine/rate-limits.ts";
import { Blocked } from "../errors.ts";
import type { ForgeFactory } from "../forge/forge.ts";
import type { Needs } from "../sandbox/worktree-sandbox.ts";
import type { Store } from "../store/store.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import { usageOf } from "../store/views/records.ts";
import { excerpt } from "../text/strings.ts";
import { type AgentContext, type AgentWorkspace, type Assignment, type Outcome, outcomeSchema } from "./assignment.ts";
import { agentKeyFor, createOrResumeAgent } from "./brief.ts";
import { failureOf, isModelUnavailable } from "./failure.ts";
import { Interrupter } from "./interrupter.ts";
import { type JobName, jobs } from "./jobs.ts";
import { createObserver } from "./observer.ts";
import { promptFor, systemPrompt } from "./prompt.ts";
import { type Provided, provide } from "./provided.ts";
import type { AgentExit, AgentLaunch, AgentRuntime } from "./runtime.ts";
import { AgentSession } from "./session.ts";
import { Watchdog } from "./watchdog.ts";

const REPORTING_TURNS = 2;
const DETAIL_CHARACTERS = 2000;

/** The exits that only a person can fix. The runtime may give a more exact remedy. */
const defaultRemedies: Partial<Record<AgentExit["cause"], string>> = {
  "cannot-start": "Correct that, then resume.",
  login: "Log in, then resume.",
  billing: "Add credit to the account, or use another, then resume.",
  "bad-model": "Stop this work, name a model that this account can use, and retry it.",
};

interface RunnerDependencies {
  store: Store;
  lifecycle: Lifecycle;
  redactor: SidecarRedactor;
  runtime: AgentRuntime;
  forge: ForgeFactory;
  budget: Budget;
  concurrency: ConcurrencyLimit;
  rateLimits: RateLimits;
  /** The live agents, by id. The MCP endpoints serve these and no others. */
  sessions: Map<string, AgentSession>;
  scratchFolder: string;
  sidecarUrl: string;
}

/** Runs agents. Every job of every flow goes through `run`. */
export class AgentRunner {
  constructor(private readonly deps: RunnerDependencies) {}

  /**
   * Runs one agent, as one step of the journal. It may need several processes: after a usage limit, an outage, a
   * restart or new words from the user, a new process continues the same conversation.
   */
  run<J extends JobName>(context: AgentContext, key: string, assignment: Assignment<J>): Promise<Outcome<J>> {
    const { execution } = context;
    return execution.step(key, outcomeSchema(assignment.job), () => {
      const agentKey = agentKeyFor(this.deps.store, execution.work, key, assignment.job);
      return this.#runToOutcome(context, agentKey, assignment);
    });
  }

  /** Starts one process after another, until the agent's row holds an outcome or a cap is reached. */
  async #runToOutcome<J extends JobName>(
    context: AgentContext,
    key: string,
    assignment: Assignment<J>,
  ): Promise<Outcome<J>> {
    const { store, rateLimits, concurrency, budget } = this.deps;
    const { work, waits, signal } = context.execution;
    const { job, purpose } = assignment;
    for (;;) {
      const agent = store.agents.ofStep(work.id, key);
      if (agent?.outcome) return this.#finish(agent, job);

      const activity = budget.activityOf(work, purpose, agent ? "continue" : "start");
      const watchLateness = (onLate: () => void) => watchCutoff(store, work.id, activity, onLate);
      const runProcess = async () => {
        // A rate limit or a pause may have begun during the wait in the queue.
        if (rateLimits.hold || !isInProgress(waits.status)) return undefined;
        const cap = agent ? budget.capOnContinuing(work, purpose) : budget.capOnStarting(work, purpose);
        if (cap) return cap;
        try {
          await new AgentProcess(this.deps, context, key, assignment).run();
        } finally {
          if (!signal.aborted) await assignment.onExit?.();
        }
        return undefined;
      };

      await rateLimits.waitOut(waits, () => cutoffOf(store, work.id, activity));
      const reachedCap =
        tooLateFor(store, work.id, activity) ?? (await concurrency.use(work, signal, runProcess, watchLateness));

      if (reachedCap) {
        const outcome = { kind: "over-budget", reason: reachedCap } as const;
        if (!agent) return outcome;
        store.agents.update(agent.id, { outcome });
      }
    }
  }

  /** Returns the agent's stored outcome, and marks the agent as ended if its last process did not. */
  #finish<J extends JobName>(agent: AgentRow, job: J): Outcome<J> {
    const outcome = outcomeSchema(job).parse(agent.outcome);
    if (!agent.endedAt)
      this.deps.store.agents.update(agent.id, { state: outcome.kind, endedAt: new Date().toISOString() });
    return outcome;
  }
}

/** An agent while it has a process. */
interface LiveAgent<J extends JobName> {
  agent: AgentRow;
  session: AgentSession<J>;
  watchdog: Watchdog;
  interrupter: Interrupter;
  provided: Provided;
}

/** One process of one agent. Afterwards the agent's row has an outcome, or is interrupted and ready to continue. */
class AgentProcess<J extends JobName> {
  constructor(
    private readonly deps: RunnerDependencies,
    private readonly context: AgentContext,
    private readonly key: string,
    private readonly assignment: Assignment<J>,
  ) {}

  async run(): Promise<void> {
    const { signal } = this.context.execution;
    const workspace = await this.assignment.openWorkspace();
    signal.throwIfAborted();

    const provided = await provide(this.context, workspace, { scratchFolder: this.deps.scratchFolder, key: this.key });
    const live = this.#prepare(workspace, provided);
    const scratch = join(this.deps.scratchFolder, live.agent.id);
    const disconnect = this.#connect(live);
    let exit: AgentExit | undefined;
    try {
      mkdirSync(scratch, { recursive: true, mode: 0o700 });
      exit = await live.session.inSandbox(this.#needs(live, workspace, scratch), (sandbox) =>
        this.#launch(live, this.#describeLaunch(live, workspace, { scratch, sandbox })),
      );
    } finally {
      disconnect();
      // A process that was ended with its work, or with the sidecar, has not failed.
      this.#recordExit(live, signal.aborted ? undefined : exit);
      this.deps.redactor.forget(live.session.token);
      rmSync(scratch, { recursive: true, force: true });
      provided.remove();
    }
    signal.throwIfAborted();
    this.#actOnExit(live, exit);
  }

  /** Stores the agent with its brief, and makes the session that will answer its tool calls. */
  #prepare(workspace: AgentWorkspace, provided: Provided): LiveAgent<J> {
    const { deps, assignment } = this;
    const context = { ...this.context, background: { ...this.context.background, ...provided.fields } };
    const { work } = context.execution;
    const { agent, brief, mailbox } = createOrResumeAgent(deps, context, this.key, assignment, workspace);
    const watchdog = new Watchdog(context.settings);
    const session = new AgentSession({
      store: deps.store,
      lifecycle: deps.lifecycle,
      redactor: deps.redactor.of(work),
      work,
      agent,
      assignment,
      workspace,
      brief,
      mailbox,
      watchdog,
      inSandbox: context.worktreeAt(workspace.cwd).inSandbox,
    });
    return { agent, session, watchdog, provided, interrupter: new Interrupter(() => watchdog.kill("told")) };
  }

  /** An agent that only reads may write to its worktree of every repo, since all of those are thrown away. */
  #needs({ agent: { conversation }, provided }: LiveAgent<J>, { cwd, repos }: AgentWorkspace, scratch: string): Needs {
    const { worktreeAt } = this.context;
    const needs = this.deps.runtime.sandboxNeeds({ env: worktreeAt(cwd).env, cwd, conversation });
    const worktrees = jobs[this.assignment.job].access === "edit" ? [] : repos.map(({ path }) => worktreeAt(path));
    return { ...needs, read: [...(needs.read ?? []), scratch, ...provided.folders], worktrees, runsTools: true };
  }

  #describeLaunch(
    { agent, session, provided }: LiveAgent<J>,
    workspace: AgentWorkspace,
    { scratch, sandbox }: Pick<AgentLaunch, "scratch" | "sandbox">,
  ): AgentLaunch {
    const { budget, forge, sidecarUrl } = this.deps;
    const { settings, execution } = this.context;
    const { job, purpose } = this.assignment;
    const { role, access, doctrine } = jobs[job];
    const { model, maxTurns } = settingsOf(role, settings);
    const { cwd, repos, readable = [] } = workspace;
    const { env, isUnedited } = this.context.worktreeAt(cwd);
    const server = (name: string, mount: string) => ({
      name,
      url: `${sidecarUrl}/mcp/${mount}/${agent.id}`,
      token: session.token,
    });
    return {
      settings,
      env,
      sandbox,
      outsideEnv: this.context.env,
      isUnedited,
      cwd,
      readable: [...repos.map(({ path }) => path).filter((path) => path !== cwd), ...readable, ...provided.folders],
      scratch,
      access,
      forgeCommands: forge(settings, env).agentCommands,
      model,
      // The turns that fetch doctrine and report do not count against those for the work.
      maxTurns: maxTurns + doctrine.length + REPORTING_TURNS,
      budgetUsd: budget.dollarsLeft(execution.work, purpose),
      systemPrompt: [systemPrompt(job, role, sandbox.isOn), ...provided.guidance].join("\n"),
      prompt: promptFor(session.brief, agent.conversation !== null),
      servers: Object.entries(OWN_SERVERS).map(([mount, name]) => server(name, mount)),
      userServers: provided.servers,
      conversation: agent.conversation,
    };
  }

  /** Serves the agent's tools and watches its budget and what the user says, until the returned function is called. */
  #connect({ agent, session, watchdog, interrupter }: LiveAgent<J>): () => void {
    const { store, budget, sessions, redactor } = this.deps;
    const { work } = this.context.execution;
    const stopWatching = budget.watch(work, this.assignment.purpose, () => watchdog.kill("over-budget"));
    const onTold = () => {
      if (!session.outcome && session.isBriefOutdated) interrupter.interrupt();
    };
    store.told.on("added", onTold);
    sessions.set(agent.id, session);
    redactor.learn(session.token);
    return () => {
      sessions.delete(agent.id);
      session.close();
      stopWatching();
      store.told.off("added", onTold);
      watchdog.cancel();
    };
  }

  /** Starts the process, and resolves when it has exited or has been killed. */
  async #launch({ agent, watchdog, interrupter }: LiveAgent<J>, launch: AgentLaunch): Promise<AgentExit> {
    const { store, budget, runtime, redactor } = this.deps;
    const { work, signal } = this.context.execution;
    const data = { role: agent.role, job: agent.job, attempt: agent.attempt, resumed: agent.conversation !== null };
    store.events.append(work, { kind: "agent.started", data }, { agentId: agent.id, taskId: agent.taskId });
    const { reportDenial } = this.context;
    const observer = createObserver(store, budget, { work, agent, watchdog, sandbox: launch.sandbox, reportDenial });
    const exit = await runtime.launch(
      launch,
      interrupter.watching(observer),
      AbortSignal.any([signal, watchdog.signal]),
    );
    return { ...exit, detail: excerpt(redactor.of(work).redactSuspected(exit.detail), DETAIL_CHARACTERS) };
  }

  /** The outcome is the agent's report or question, or else a failure. With neither, the agent is only interrupted. */
  #recordExit({ agent, session, watchdog }: LiveAgent<J>, exit: AgentExit | undefined): void {
    const { store } = this.deps;
    const { execution, settings } = this.context;
    const { id, role, job, taskId } = agent;
    const details = exit && { ...exit, killReason: watchdog.killReason, lastRefusal: session.lastRefusal };
    const outcome = session.outcome ?? (details && failureOf(agent, details, settings));
    const state = outcome?.kind === "failed" ? outcome.cause : (outcome?.kind ?? "interrupted");
    const whyInterrupted = watchdog.killReason === "told" ? "It goes on with what you said." : exit?.detail;
    const detail = outcome ? describeOutcome(outcome) : (whyInterrupted ?? "");
    store.transactions.run(() => {
      store.agents.update(id, { state, outcome, endedAt: outcome ? new Date().toISOString() : null });
      const data = { role, job, state, detail, usage: usageOf(store.agents.get(id)) };
      store.events.append(execution.work, { kind: "agent.ended", data }, { agentId: id, taskId });
    });
  }

  /** Some exits matter beyond this process: they hold back all agents, discard the conversation, or block the work. */
  #actOnExit(
    { agent, session }: LiveAgent<J>,
    { cause, detail, resetAt, remedy = defaultRemedies[cause] }: AgentExit,
  ): void {
    const { rateLimits, store, runtime } = this.deps;
    if (isModelUnavailable(cause)) {
      const what = cause === "outage" ? "The model cannot be reached" : "The usage limit is reached";
      rateLimits.holdUntil({ code: cause, message: `${what}: ${detail}` }, resetAt, this.context.settings.backoffMs);
    } else if (session.outcome) {
      rateLimits.noteSuccess();
    } else if (cause === "conversation-lost") {
      store.agents.update(agent.id, { conversation: null, doctrine: [] });
    } else if (remedy) {
      throw new Blocked(cause, `${runtime.name} says: ${detail}\n${remedy}`);
    }
  }
}

function describeOutcome(outcome: Outcome<JobName>): string {
  switch (outcome.kind) {
    case "reported":
      return "summary" in outcome.report ? outcome.report.summary : "";
    case "escalated":
      return outcome.escalation.question;
    case "failed":
      return outcome.detail;
    case "over-budget":
      return outcome.reason.message;
  }
}
