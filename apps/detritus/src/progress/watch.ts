import type { WorkRecord } from "@candyland/contracts";
import { exitCodeOf } from "../exit.ts";
import { interruptedBy } from "../interrupt.ts";
import { type Format, type Output, stderr, stdout } from "../output.ts";
import { checklist } from "../render/checklist.ts";
import { blank, type Line } from "../render/layout.ts";
import { closing } from "../render/outcome.ts";
import { ensureUp } from "../sidecar/ensure-up.ts";
import { follow, isSettled } from "../sidecar/follow.ts";
import type { Home } from "../sidecar/home.ts";
import { reportedFindings } from "../sidecar/work.ts";
import { openDisplay } from "./display.ts";

export const connectionLost: Line = { text: "Lost the sidecar. Reconnecting; the work goes on.", tone: "warning" };

/** Where text for a person goes. With `--json`, stdout is kept for the record. */
export const narrator = ({ json }: Format): Output => (json ? stderr : stdout);

/** Shows progress until the work ends, needs a person or `signal` aborts, and returns its last record. */
export async function showProgress(
  home: Home,
  work: WorkRecord,
  output: Output,
  signal: AbortSignal,
): Promise<WorkRecord> {
  const display = openDisplay(output, work);
  const onConnectionLost = () => display.print([connectionLost]);
  const last = await follow(home, work, { ...display, onConnectionLost, output: false, signal }).finally(display.close);
  output.print([blank, ...checklist(last)]);
  return last;
}

/** The body of `watch` and the end of every launcher: progress, then the outcome, then its exit code. */
export async function watch(home: Home, initial: WorkRecord, format: Format): Promise<void> {
  const output = narrator(format);
  const leave = AbortSignal.any([interruptedBy("SIGINT"), stdout.closed]);
  const work = await showProgress(home, initial, output, leave);
  if (isSettled(work)) output.print([blank, ...closing(work, await reportedFindings(await ensureUp(home), work))]);
  else output.print([blank, ...detached(work)]);
  if (format.json) stdout.json(work);
  process.exitCode ??= exitCodeOf[work.status];
}

export const detached = ({ id }: WorkRecord): Line[] => [
  { text: "Detached; the work goes on. Come back with:" },
  { text: `  detritus watch ${id}`, whole: true },
];
