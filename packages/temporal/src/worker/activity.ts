import { QueuedRun, type RunTaker } from "@candyland/contracts";
import { ApplicationFailure, Context } from "@temporalio/activity";
import { CLAIM_SIGNAL, type ClaimSignal } from "../messages.ts";
import type { Server } from "../server.ts";

/** The answer to a heartbeat is also how a worker learns that its run was withdrawn. */
export const LONGEST_HEARTBEAT_PAUSE_MS = 2000;

/**
 * The workflow's one activity. A failure leaves the run in the queue for the next worker, and Temporal writes no
 * history for an attempt that is followed by another.
 */
export async function hold(server: Server, taker: RunTaker, stopping: AbortSignal, input: unknown): Promise<void> {
  const { key, startedAt } = taker.identity;
  const { data: run } = QueuedRun.safeParse(input);
  if (!run) throw leftInQueue("This worker cannot read the run.");
  if (run.declinedBy.some((worker) => worker.key === key && worker.startedAt === startedAt)) {
    throw leftInQueue("This worker has declined the run.");
  }

  const context = Context.current();
  const { attempt, workflowExecution } = context.info;
  const workflow = server.client.workflow.getHandle(run.id, workflowExecution?.runId);
  const claim = () =>
    server.call(() => workflow.signal(CLAIM_SIGNAL, { attempt, worker: taker.identity } satisfies ClaimSignal));

  const ended = new AbortController();
  const end = () => ended.abort();
  const causes = [stopping, context.cancellationSignal];
  for (const cause of causes) cause.addEventListener("abort", end);
  const heartbeats = setInterval(
    () => context.heartbeat(),
    Math.min(run.timeoutMs / 8, LONGEST_HEARTBEAT_PAUSE_MS / 2),
  );
  try {
    if (!causes.some(({ aborted }) => aborted)) await taker.hold(run, claim, ended.signal);
  } catch {
    // The error may hold the run's words or the worker's paths, which Temporal is not to see.
    throw leftInQueue("This worker failed to hold the run.");
  } finally {
    clearInterval(heartbeats);
    for (const cause of causes) cause.removeEventListener("abort", end);
  }
  if (causes.some(({ aborted }) => aborted)) throw leftInQueue("This worker has stopped holding the run.");
}

const leftInQueue = (message: string) =>
  Object.assign(ApplicationFailure.create({ message, category: "BENIGN" }), { stack: "" });
