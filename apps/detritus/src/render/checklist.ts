import { isActive, isEnded, Phase, type RunRecord, type Task, type TaskState } from "@candyland/contracts";
import type { Line, Tone } from "./layout.ts";
import { oneLine } from "./text.ts";

const marks: Record<TaskState, { mark: string; tone: Tone }> = {
  pending: { mark: "[ ]", tone: "quiet" },
  running: { mark: "[▶]", tone: "active" },
  done: { mark: "[✓]", tone: "good" },
  failed: { mark: "[✗]", tone: "bad" },
  skipped: { mark: "[S]", tone: "quiet" },
  blocked: { mark: "[!]", tone: "warning" },
};

const TASK_INDENT = "    ";

function item(state: TaskState, text: string, indent = ""): Line {
  const { mark, tone } = marks[state];
  return { lead: `${indent}${mark} `, text, tone };
}

/** The phases of a run, with its tasks under Build. Tasks that are not in `shown` are counted in one line. */
export function checklist(run: RunRecord, shown: Task[] = run.tasks): Line[] {
  const tasks = run.tasks.filter((task) => shown.includes(task)).map((task) => taskLine(task, run));
  const hidden = run.tasks.filter((task) => !shown.includes(task));
  if (hidden.length > 0) tasks.push({ lead: TASK_INDENT, text: `… ${tally(hidden)}` });

  return Phase.options.flatMap((phase) => [
    item(phaseState(phase, run), phaseName(phase, run)),
    ...(phase === "Build" ? tasks : []),
  ]);
}

function taskLine({ state, title, repo, attempt, note }: Task, run: RunRecord): Line {
  const where = run.repos.length > 1 ? `${repo}: ` : "";
  const again = attempt > 1 ? ` (attempt ${attempt})` : "";
  const why = note && ["failed", "skipped", "blocked"].includes(state) ? `: ${oneLine(note, 200)}` : "";
  return item(state, `${where}${oneLine(title, 200)}${again}${why}`, TASK_INDENT);
}

function tally(tasks: Task[]): string {
  const counts = new Map<TaskState, number>();
  for (const { state } of tasks) counts.set(state, (counts.get(state) ?? 0) + 1);
  return [...counts].map(([state, count]) => `${count} ${state}`).join(", ");
}

/** A ticked "PR" would claim a pull request that does not exist. */
function phaseName(phase: Phase, { deliver, prs, branches, status }: RunRecord): string {
  const branchOnly = deliver === "branch" || (isEnded(status) && prs.length === 0 && branches.length > 0);
  return phase === "PR" && branchOnly ? "Branch" : phase;
}

function phaseState(phase: Phase, { phase: current, status }: RunRecord): TaskState {
  const ahead = Phase.options.indexOf(phase) - Phase.options.indexOf(current);
  if (ahead < 0) return "done";
  if (ahead > 0) return isEnded(status) ? "skipped" : "pending";
  if (status === "created") return "pending";
  if (isActive(status)) return "running";
  if (status === "failed" || status === "stopped") return "failed";
  return isEnded(status) ? "done" : "blocked";
}
