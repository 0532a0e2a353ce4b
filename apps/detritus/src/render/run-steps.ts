import { isEnded, Phase, type RunRecord, type Task } from "@candyland/contracts";
import { statusMarks } from "./marks.ts";
import { type Entry, type Step, stageMark } from "./steps.ts";
import { phrase } from "./text.ts";

/** The phases of a run, with its tasks under Build. A single agent is one step. */
export function runSteps(run: RunRecord): Step[] {
  if (run.role) return [{ mark: statusMarks[run.status], text: `The ${run.role}` }];
  return Phase.options.map((phase) => ({
    mark: stageMark(Phase.options, phase, run.phase, run.status),
    text: phaseName(phase, run),
    entries: phase === "Build" ? run.tasks.map((task) => taskEntry(task, run)) : [],
  }));
}

function taskEntry(task: Task, run: RunRecord): Entry {
  const where = run.repos.length > 1 ? `${task.repo}: ` : "";
  return { mark: task.state, text: `${where}${phrase(task.title)}${attemptOf(task, run)}${setbackOf(task, run)}` };
}

function attemptOf({ id, attempt }: Task, { activeAgents }: RunRecord): string {
  const isInRepair = activeAgents.some(({ job, taskId }) => job === "repair" && taskId === id);
  return attempt > 1 ? ` (attempt ${attempt}${isInRepair ? ", repairing" : ""})` : "";
}

function setbackOf({ id, state, note }: Task, { checkpoints }: RunRecord): string {
  if (checkpoints.some(({ taskId }) => taskId === id)) return ": waits for your decision";
  return note && ["failed", "skipped", "blocked"].includes(state) ? `: ${phrase(note)}` : "";
}

/** A ticked "PR" would claim a pull request that does not exist. */
function phaseName(phase: Phase, { deliver, prs, branches, status }: RunRecord): string {
  const branchOnly = deliver === "branch" || (isEnded(status) && prs.length === 0 && branches.length > 0);
  return phase === "PR" && branchOnly ? "Branch" : phase;
}
