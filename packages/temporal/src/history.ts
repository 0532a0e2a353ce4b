import { type Claim, QueuedRun } from "@candyland/contracts";
import type { z } from "zod";
import { CLAIM_SIGNAL, ClaimSignal, parseJson } from "./messages.ts";
import type { Server } from "./server.ts";

/** The server answers a long poll after 20 seconds, or shortly before its deadline. */
const LONG_POLL_TIMEOUT_MS = 25_000;

export interface Execution {
  workflowId: string;
  runId: string;
}

interface State {
  input: QueuedRun | undefined;
  claim: Claim | undefined;
}

/** Gives the state of a workflow as it is now, and again after each change. It ends when the workflow does. */
export async function* followHistory(server: Server, execution: Execution, signal: AbortSignal): AsyncGenerator<State> {
  const { namespace } = server.settings;
  const describe = () => server.service.describeWorkflowExecution({ namespace, execution });
  const lengthAtFirst = Number((await server.call(describe)).workflowExecutionInfo?.historyLength);
  let input: QueuedRun | undefined;
  let newest: ClaimSignal | undefined;
  let nextPageToken: Uint8Array | undefined;

  for (;;) {
    const request = { namespace, execution, nextPageToken, waitNewEvent: true, skipArchival: true };
    const page = await longPoll(server, () => server.service.getWorkflowExecutionHistory(request), signal);
    nextPageToken = page.nextPageToken;
    if (nextPageToken.length === 0) return;

    const events = page.history?.events ?? [];
    for (const {
      workflowExecutionStartedEventAttributes: start,
      workflowExecutionSignaledEventAttributes: sent,
    } of events) {
      if (start) input = firstOf(QueuedRun, start.input?.payloads);
      const claim = sent?.signalName === CLAIM_SIGNAL ? firstOf(ClaimSignal, sent.input?.payloads) : undefined;
      if (claim && claim.attempt > (newest?.attempt ?? 0)) newest = claim;
    }
    if (Number(events.at(-1)?.eventId) >= lengthAtFirst) {
      yield { input, claim: newest && { id: `${execution.runId}:${newest.attempt}`, worker: newest.worker } };
    }
  }
}

/** The SDK never removes its listener from a signal, so each poll gets a signal of its own. */
async function longPoll<T>(server: Server, request: () => Promise<T>, signal: AbortSignal): Promise<T> {
  signal.throwIfAborted();
  const poll = new AbortController();
  const abort = () => poll.abort();
  signal.addEventListener("abort", abort);
  try {
    return await server.call(() => server.client.withAbortSignal(poll.signal, request), LONG_POLL_TIMEOUT_MS);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", abort);
  }
}

function firstOf<T>(schema: z.ZodType<T>, payloads: { data?: Uint8Array | null }[] | null | undefined): T | undefined {
  return parseJson(schema, Buffer.from(payloads?.[0]?.data ?? []).toString());
}
