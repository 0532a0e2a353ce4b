import type { Reason } from "@candyland/contracts";
import type { AgentRequest } from "../engine/budget/budget.ts";
import { cutoffOf, tooLateFor, watchCutoff } from "../engine/deadline.ts";
import { isInProgress } from "../engine/lifecycle.ts";
import { waitOut } from "../engine/rate-limits.ts";
import type { Waits } from "../engine/waits.ts";
import { Blocked } from "../errors.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import { type AgentContext, type Assignment, type Outcome, outcomeSchema } from "./assignment.ts";
import { agentKeyFor } from "./brief.ts";
import { type JobName, jobs } from "./jobs.ts";
import { AgentProcess, type RunnerDependencies } from "./process/agent-process.ts";
import { RuntimeSelection } from "./runtime-selection.ts";

/** The blocks that come from one runtime, and that another would not meet. */
const FAULTS_OF_RUNTIME = ["missing-program", "cannot-start", "login", "billing", "bad-model", "unknown-price"];

const SHORTAGE_CHECK_MS = 200;

/** Runs agents. Every job of every flow goes through `run`. */
export class AgentRunner {
  constructor(private readonly deps: RunnerDependencies) {}

  /** How many agents run at once. */
  get limit(): number {
    return this.deps.concurrency.limit;
  }

  /**
   * Runs one agent, as one step of the journal. It may need several processes: after a usage limit, an outage, a
   * restart or new words from the user, a new process continues the same conversation. On the fallback runtime it
   * begins a new one, from the same edits.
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
    const { store, concurrency, budget } = this.deps;
    const { work, waits, signal } = context.execution;
    const { job, purpose } = assignment;
    const selection = new RuntimeSelection(this.deps, context, jobs[job].role);
    for (;;) {
      const agent = store.agents.ofStep(work.id, key);
      if (agent?.outcome) return this.#finish(agent, job);

      const activity = budget.activityOf(work, purpose, agent ? "continue" : "start");
      const watchLateness = (onLate: () => void) => watchCutoff(store, work.id, activity, onLate);
      const reachedCap = () => (agent ? budget.capOnContinuing(work, purpose) : budget.capOnStarting(work, purpose));
      const shortage = () => {
        const reason = budget.shortage(work, purpose, "start");
        return reason && !reachedCap() ? reason : undefined;
      };
      const runProcess = async (request: AgentRequest) => {
        // A rate limit or a pause may have begun during the wait in the queue.
        const selected = selection.available(agent);
        if (!selected || !isInProgress(waits.status)) return undefined;
        const cap = reachedCap();
        if (cap || shortage()) return cap;
        request.isRunning = true;
        try {
          await new AgentProcess(this.deps, context, key, assignment, selected).run();
        } catch (error) {
          const isOfRuntime = error instanceof Blocked && FAULTS_OF_RUNTIME.includes(error.reason.code);
          if (!selected.isFallback || !isOfRuntime) throw error;
          // A block would outlast the usage limit.
          selection.giveUpFallback();
          context.reportDenial(
            `The fallback could not be used, so the work waits for its own runtime. ${error.message.split("\n")[0]}`,
          );
        } finally {
          if (!signal.aborted) await assignment.onExit?.();
        }
        return undefined;
      };

      await waitOut(
        waits,
        () => selection.hold(agent),
        () => cutoffOf(store, work.id, activity),
      );
      const runInTurn = async (request: AgentRequest) => {
        await waitOutShortage(waits, shortage);
        const serialScopes = () => budget.serialScopes(work);
        return concurrency.use({ work, serialScopes }, signal, () => runProcess(request), watchLateness);
      };
      const cap = tooLateFor(store, work.id, activity) ?? (await budget.requesting(work, runInTurn));

      if (cap) {
        const outcome = { kind: "over-budget", reason: cap } as const;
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

/** A shortage also ends with time, at a deadline or when a worker has been silent for long, so it is polled. */
async function waitOutShortage(waits: Waits, shortage: () => Reason | undefined): Promise<void> {
  if (!shortage()) return;
  await waits.until({
    read: () => (shortage() ? undefined : true),
    // Two waits that each showed their own reason would wake each other without end.
    status: () => (waits.status === "running" ? { status: "waiting", reason: shortage() ?? null } : undefined),
    poll: { everyMs: SHORTAGE_CHECK_MS, refresh: async () => {} },
  });
}
