import { setTimeout as sleep } from "node:timers/promises";
import type { Queue, Request } from "./queue.ts";
import { requireServer, type Trial, workOf } from "./trial.ts";

const POLL_MS = 100;
const POLLS_PER_WORK_CHECK = 10;
/** How long the agent that was just answered is waited for, before another's request is taken. */
const SAME_AGENT_MS = 2000;
const ACTIVE_STATUSES = ["running", "waiting"];

interface Wanted {
  seconds: number;
  /** A part of the agent's description, such as its id. */
  agent: string;
  preferredSession?: string;
}

/** The next unanswered request, or why there is none: the time is up, or no work is left to send one. */
export async function nextRequest(trial: Trial, queue: Queue, wanted: Wanted): Promise<Request | string> {
  const startedAt = Date.now();
  await requireServer(trial);
  for (let polls = 1; ; polls++) {
    const waited = Date.now() - startedAt;
    const isLate = waited >= wanted.seconds * 1000;
    const waiting = queue.waiting().filter(({ agent }) => agent.includes(wanted.agent));
    const takesAny = !wanted.preferredSession || waited >= SAME_AGENT_MS || isLate;
    const request = waiting.find(({ sessionId }) => sessionId === wanted.preferredSession) ?? (takesAny && waiting[0]);
    if (request) return request;

    if (isLate || polls % POLLS_PER_WORK_CHECK === 0) {
      const work = await workOf(trial);
      const isActive = work?.some(({ status }) => ACTIVE_STATUSES.includes(status));
      if (isLate || (!isActive && waiting.length === 0)) return describeQuiet(queue, work, isActive);
    }
    await sleep(POLL_MS);
  }
}

function describeQuiet(queue: Queue, work: Awaited<ReturnType<typeof workOf>>, isActive = false): string {
  if (!work) return "No request is waiting, and the sidecar is not running.";
  return [
    isActive
      ? "No request yet. Work is still under way: run `next` again."
      : "No request is waiting, and no work is under way.",
    ...queue.waiting().map(({ number, agent }) => `Waiting: request ${number} from ${agent}`),
    ...work.map(({ id, status, reason }) => `${id} ${status}${reason ? `: ${reason.message}` : ""}`),
  ].join("\n");
}
