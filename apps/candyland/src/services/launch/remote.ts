import { RESTART_SIDECAR, temporalSettingProblem } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { OpenedPaths } from "../../config/settings/repo-settings.ts";
import { messageOf, Refusal } from "../../errors.ts";
import type { Needs } from "../dependencies.ts";

/** Together with the server, these decide which workers get the code. */
const QUEUE_NAMES = ["CANDYLAND_TEMPORAL_NAMESPACE", "CANDYLAND_TEMPORAL_TASK_QUEUE"];

/**
 * Refuses remote work that this sidecar could never queue, or would put in another queue than the launch's shell
 * names. It asks nothing of the server: while that is down or has no worker, work waits.
 */
export async function requireQueue(deps: Needs<"environments" | "queue">, ofShell: Env = {}): Promise<void> {
  const { sidecar } = deps.environments;
  const problem = temporalSettingProblem(sidecar.CANDYLAND_TEMPORAL || null, ofShell.CANDYLAND_TEMPORAL);
  if (problem) throw new Refusal("no-temporal", `--remote: ${problem}`);
  const other = QUEUE_NAMES.find((name) => ofShell[name] && ofShell[name] !== sidecar[name]);
  if (other) {
    const cause = `The sidecar was not started with this shell's ${other}`;
    throw new Refusal("no-temporal", `--remote: ${cause}. In this shell, run ${RESTART_SIDECAR}.`);
  }
  await deps.queue().catch((error) => {
    throw error instanceof Refusal
      ? error
      : new Refusal("bad-setting", `${messageOf(error)} Then run ${RESTART_SIDECAR}.`);
  });
}

export const closedOnWorkersNotices = (opened: OpenedPaths[]): string[] =>
  opened.some(({ write, read }) => write.length + read.length > 0)
    ? ["The paths that you have opened in the sandbox stay closed on a worker, which has its own settings."]
    : [];
