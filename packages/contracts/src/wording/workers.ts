import type { WorkerSummary } from "../api/workers.ts";
import { counted } from "./quantities.ts";
import { oneLine } from "./text.ts";

/** A worker chooses its name, its address and its version, so each is kept to a short line. */
export const workerText = (text: string): string => oneLine(text, 100);

export const NO_WORKERS =
  "Remote runs wait for one. Run `detritus worker` on a machine with the same CANDYLAND_TEMPORAL.";

/** A sidecar reads the settings of Temporal only when it starts. */
export const RESTART_SIDECAR = "`detritus down` (with --force if work is active, which then goes on) and `detritus up`";

/** What to do about a sidecar whose `CANDYLAND_TEMPORAL` is unset or is not the shell's. Undefined if all is well. */
export function temporalSettingProblem(ofSidecar: string | null, ofShell: string | undefined): string | undefined {
  if (!ofSidecar && !ofShell)
    return `CANDYLAND_TEMPORAL is not set. Set it to your Temporal server's host:port, then run ${RESTART_SIDECAR}.`;
  if (!ofShell || ofShell === ofSidecar) return undefined;
  const had = ofSidecar
    ? `with CANDYLAND_TEMPORAL=${ofSidecar}, and this shell has ${ofShell}`
    : "without CANDYLAND_TEMPORAL";
  return `The sidecar was started ${had}. In this shell, run ${RESTART_SIDECAR}.`;
}

/** Its address, its version and its slots. */
export const workerFacts = ({ address, version, slots }: WorkerSummary): string[] => [
  workerText(address),
  `version ${workerText(version)}`,
  counted(slots, "slot"),
];

/** What is wrong with a worker. `wanted` is the sidecar's version. */
export function workerProblem({ hasSameVersion, isListed }: WorkerSummary, wanted: string): string | undefined {
  if (!hasSameVersion) return `It gets none of your runs, since the sidecar has version ${wanted}.`;
  return isListed ? undefined : "Temporal does not list it now. Your runs stay there for as long as it answers.";
}
