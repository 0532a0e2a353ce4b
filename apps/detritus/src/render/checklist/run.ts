import { Phase, phaseName, type RunRecord, type Task, verifiedText } from "@candyland/contracts";
import { shortLine } from "../terminal/text.ts";
import { type ChecklistItem, type ChecklistSection, stageCheckbox, statusCheckboxes } from "./items.ts";

/** The phases of a run, with its tasks under Build. A single agent or a verification is one section. */
export function runSections(run: RunRecord): ChecklistSection[] {
  if (run.role) return [{ checkbox: statusCheckboxes[run.status], text: `The ${run.role}` }];
  if (run.verifies) return [{ checkbox: statusCheckboxes[run.status], text: `Verify ${verifiedText(run.verifies)}` }];
  return Phase.options.map((phase) => ({
    checkbox: stageCheckbox(Phase.options, phase, run.phase, run.status),
    text: phaseName(phase, run),
    items: phase === "Build" ? run.tasks.map((task) => taskItem(task, run)) : [],
  }));
}

function taskItem(task: Task, run: RunRecord): ChecklistItem {
  const where = run.repos.length > 1 ? `${task.repo}: ` : "";
  return {
    checkbox: task.state,
    text: `${where}${shortLine(task.title)}${attemptOf(task, run)}${problemOf(task, run)}`,
  };
}

function attemptOf({ id, attempt }: Task, { activeAgents }: RunRecord): string {
  const isInRepair = activeAgents.some(({ job, taskId }) => job === "repair" && taskId === id);
  return attempt > 1 ? ` (attempt ${attempt}${isInRepair ? ", repairing" : ""})` : "";
}

function problemOf({ id, state, note }: Task, { checkpoints }: RunRecord): string {
  if (checkpoints.some(({ taskId }) => taskId === id)) return ": waits for your decision";
  return note && ["failed", "skipped", "blocked"].includes(state) ? `: ${shortLine(note)}` : "";
}
