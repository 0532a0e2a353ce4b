import type { WorkRecord } from "@candyland/contracts";
import { exitCodeOf } from "../exit.ts";
import { interruptedBy } from "../interrupt.ts";
import { dismissNotices } from "../notices/take.ts";
import { type Format, narrator, type Output, stdout } from "../output.ts";
import { canAsk } from "../prompts/dialogue.ts";
import { checklist } from "../render/checklist.ts";
import { openCheckpoints, openFailures } from "../render/checkpoints.ts";
import { blank, type Line } from "../render/layout.ts";
import { closing } from "../render/outcome.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { follow, isSettled } from "../sidecar/follow.ts";
import type { Home } from "../sidecar/home.ts";
import { fetchWork, reportedFindings } from "../sidecar/work.ts";
import { attend } from "./attend.ts";
import { openDisplay } from "./display.ts";

export const connectionLost: Line = { text: "Lost the sidecar. Reconnecting; the work goes on.", tone: "warning" };

/** A script that asks for JSON is never asked anything, even on a terminal. */
export const mayPrompt = ({ json }: Format): boolean => !json && canAsk(stdout);

/**
 * Shows progress until the work ends, needs a person or `signal` aborts, and returns its last record.
 * With `prompts`, an attended run's failed tasks are put to the user on the way.
 */
export async function showProgress(
  home: Home,
  initial: WorkRecord,
  output: Output,
  signal: AbortSignal,
  { prompts = false } = {},
): Promise<WorkRecord> {
  let work = initial;
  let after = 0;
  for (;;) {
    const display = openDisplay(output, work);
    work = await follow(home, work, {
      after,
      signal,
      output: false,
      onEvents(events) {
        after = events.at(-1)?.seq ?? after;
        display.onEvents(events);
      },
      onRecord: display.onRecord,
      onConnectionLost: () => display.print([connectionLost]),
    }).finally(display.close);

    const [checkpoint] = openCheckpoints(work);
    if (!checkpoint || !prompts || signal.aborted) break;
    const isDecided = await attend(work, checkpoint, { home, output, signal, after });
    work = await fetchWork(await ensureUp(home), work.id);
    if (!isDecided) break;
  }
  output.print([blank, ...checklist(work)]);
  return work;
}

/** The body of `watch` and the end of every launcher: progress, then the outcome, then its exit code. */
export async function watch(home: Home, initial: WorkRecord, format: Format): Promise<void> {
  const output = narrator(format);
  const prompts = mayPrompt(format);
  const leave = AbortSignal.any([interruptedBy("SIGINT"), stdout.closed]);
  const work = await showProgress(home, initial, output, leave, { prompts });
  if (isSettled(work)) {
    const sidecar = await ensureUp(home);
    const failures = prompts ? [] : openFailures(work);
    output.print([blank, ...failures, ...closing(work, await reportedFindings(sidecar, work))]);
    if (!output.closed.aborted) await dismissNotices(sidecar, work.id);
  } else output.print([blank, ...detached(work)]);
  if (format.json) stdout.json(work);
  process.exitCode ??= exitCodeOf[work.status];
}

export const detached = ({ id }: WorkRecord): Line[] => [
  { text: "Detached; the work goes on. Come back with:" },
  { text: `  detritus watch ${id}`, whole: true },
];
