import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import { turnLimitOf } from "../../config/settings/settings.ts";
import { OWN_SERVERS } from "../../config/settings/user-tools.ts";
import type { Budget } from "../../engine/budget/budget.ts";
import type { ConcurrencyLimit } from "../../engine/concurrency.ts";
import type { Lifecycle } from "../../engine/lifecycle.ts";
import type { RateLimits } from "../../engine/rate-limits.ts";
import { Blocked } from "../../errors.ts";
import type { ForgeFactory } from "../../forge/forge.ts";
import type { Needs } from "../../sandbox/worktree-sandbox.ts";
import type { Store } from "../../store/store.ts";
import type { AgentRow } from "../../store/tables/agents.ts";
import { usageOf } from "../../store/views/records.ts";
import { excerpt } from "../../text/strings.ts";
import type { AgentContext, AgentWorkspace, Assignment, Outcome } from "../assignment.ts";
import { createOrResumeAgent } from "../brief.ts";
import { type JobName, jobs } from "../jobs.ts";
import { withFieldNotes } from "../prompt/field-notes.ts";
import { Prompt } from "../prompt/prompt.ts";
import { systemPrompt } from "../prompt/system-prompt.ts";
import { type Provided, provide } from "../provided.ts";
import type { AgentExit, AgentLaunch, Runtimes } from "../runtime.ts";
import { toolSourcesFor } from "../runtime-lookup.ts";
import type { Selected } from "../runtime-selection.ts";
import { AgentSession } from "../session.ts";
import { unknownPrice } from "../usage.ts";
import { failureOf, isModelUnavailable } from "./failure.ts";
import { Interrupter } from "./interrupter.ts";
import { createObserver } from "./observer.ts";
import { type KillReason, Watchdog } from "./watchdog.ts";

/** One turn fetches the doctrine, one reports and one ends. They do not count against those for the work. */
const EXTRA_TURNS = 3;
const DETAIL_CHARACTERS = 2000;

/** The exits that only a person can fix. The runtime may give a more exact remedy. */
const defaultRemedies: Partial<Record<AgentExit["cause"], string>> = {
  "cannot-start": "Correct that, then resume.",
  login: "Log in, then resume.",
  billing: "Add credit to the account, or use another, then resume.",
  "bad-model": "Stop this work, and retry it with a --model that this account can use.",
};

const interruptions: Partial<Record<KillReason, string>> = {
  told: "It goes on with what you said.",
  "no-grant": "It goes on once there is budget for it on this machine.",
};

export interface RunnerDependencies {
  store: Store;
  lifecycle: Lifecycle;
  redactor: SidecarRedactor;
  runtimes: Runtimes;
  forge: ForgeFactory;
  budget: Budget;
  concurrency: ConcurrencyLimit;
  rateLimits: RateLimits;
  /** The live agents, by id. The MCP endpoints serve these and no others. */
  sessions: Map<string, AgentSession>;
  scratchFolder: string;
  sidecarUrl: string;
}

/** An agent while it has a process. */
interface LiveAgent<J extends JobName> {
  agent: AgentRow;
  session: AgentSession<J>;
  watchdog: Watchdog;
  interrupter: Interrupter;
  provided: Provided;
  prompt: Prompt;
}

/** One process of one agent. Afterwards the agent's row has an outcome, or is interrupted and ready to continue. */
export class AgentProcess<J extends JobName> {
  constructor(
    private readonly deps: RunnerDependencies,
    private readonly context: AgentContext,
    private readonly key: string,
    private readonly assignment: Assignment<J>,
    private readonly selected: Selected,
  ) {}

  async run(): Promise<void> {
    const { signal } = this.context.execution;
    const workspace = await this.assignment.openWorkspace();
    signal.throwIfAborted();

    const { scratchFolder, runtimes } = this.deps;
    const sources = toolSourcesFor(runtimes, this.selected.runtime, this.context.settings);
    const provided = await provide(this.context, workspace, { scratchFolder, key: this.key, sources });
    const live = this.#prepare(workspace, provided);
    const scratch = join(scratchFolder, live.agent.id);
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
    const { agent, brief, mailbox } = createOrResumeAgent(deps, context, assignment, {
      key: this.key,
      workspace,
      runtime: this.selected.runtime.name,
    });
    const watchdog = new Watchdog(context.settings);
    const session = new AgentSession({
      store: deps.store,
      lifecycle: deps.lifecycle,
      redactor: deps.redactor.of(work),
      work,
      agent,
      assignment,
      workspace,
      brief: withFieldNotes(assignment.job, brief),
      mailbox,
      watchdog,
      inSandbox: context.worktreeAt(workspace.cwd).inSandbox,
    });
    // The reply that uses up a grant is left to finish, so that each process gets further, however small the grant is.
    const endIfShort = () => {
      if (!session.outcome && deps.budget.shortage(work, assignment.purpose, "continue")) watchdog.kill("no-grant");
    };
    const interrupter = new Interrupter(() => watchdog.kill("told"), endIfShort);
    return { agent, session, watchdog, provided, interrupter, prompt: new Prompt(deps.store, agent, session.brief) };
  }

  /** An agent that only reads may write to its worktree of every repo, since all of those are thrown away. */
  #needs({ agent: { conversation }, provided }: LiveAgent<J>, { cwd, repos }: AgentWorkspace, scratch: string): Needs {
    const { worktreeAt } = this.context;
    const needs = this.selected.runtime.sandboxNeeds({ env: worktreeAt(cwd).env, cwd, scratch, conversation });
    const worktrees = jobs[this.assignment.job].access === "edit" ? [] : repos.map(({ path }) => worktreeAt(path));
    return { ...needs, read: [...(needs.read ?? []), scratch, ...provided.folders], worktrees, runsTools: true };
  }

  #describeLaunch(
    { agent, session, provided, prompt }: LiveAgent<J>,
    workspace: AgentWorkspace,
    { scratch, sandbox }: Pick<AgentLaunch, "scratch" | "sandbox">,
  ): AgentLaunch {
    const { budget, forge, sidecarUrl } = this.deps;
    const { settings, execution } = this.context;
    const { job, purpose } = this.assignment;
    const { role, access } = jobs[job];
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
      model: this.selected.model,
      maxTurns: turnLimitOf(role, settings) + EXTRA_TURNS,
      budgetUsd: budget.dollarsLeft(execution.work, purpose),
      systemPrompt: systemPrompt(job, sandbox.isOn),
      prompt: prompt.text,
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
  async #launch({ agent, watchdog, interrupter, prompt }: LiveAgent<J>, launch: AgentLaunch): Promise<AgentExit> {
    const { store, budget, redactor } = this.deps;
    const { work, signal } = this.context.execution;
    const { role, job, attempt, conversation } = agent;
    const { runtime, isFallback } = this.selected;
    const data = { role, job, attempt, resumed: conversation !== null, ...(isFallback && { fallback: runtime.name }) };
    store.events.append(work, { kind: "agent.started", data }, { agentId: agent.id, taskId: agent.taskId });
    const { reportDenial } = this.context;
    const observer = createObserver(store, budget, { work, agent, watchdog, sandbox: launch.sandbox, reportDenial });
    const exit = await runtime.launch(
      launch,
      interrupter.watching(prompt.watching(observer)),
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
    const whyInterrupted = (watchdog.killReason && interruptions[watchdog.killReason]) ?? exit?.detail;
    const detail = outcome ? describeOutcome(outcome) : (whyInterrupted ?? "");
    store.transactions.run(() => {
      store.agents.update(id, { state, outcome, endedAt: outcome ? new Date().toISOString() : null });
      const data = { role, job, state, detail, usage: usageOf(store.agents.get(id)) };
      store.events.append(execution.work, { kind: "agent.ended", data }, { agentId: id, taskId });
    });
  }

  /** Some exits matter beyond this process: they hold the account's agents, discard the conversation, or block the work. */
  #actOnExit(
    { agent, session, watchdog }: LiveAgent<J>,
    { cause, detail, resetAt, remedy = defaultRemedies[cause] }: AgentExit,
  ): void {
    const { rateLimits, store } = this.deps;
    const { runtime, account } = this.selected;
    if (watchdog.killReason === "unknown-price") {
      const model = store.agents.get(agent.id).model ?? undefined;
      throw new Blocked("unknown-price", `${unknownPrice(runtime.name, model)}\nThen resume.`);
    }
    if (isModelUnavailable(cause)) {
      const what =
        cause === "outage"
          ? `The model cannot be reached by ${runtime.name}`
          : `The usage limit is reached on ${runtime.name}`;
      rateLimits.holdUntil(
        account,
        { code: cause, message: `${what}: ${detail}` },
        resetAt,
        this.context.settings.backoffMs,
      );
    } else if (session.outcome) {
      rateLimits.noteSuccess(account);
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
