import { isEnded, Phase, type RunRecord, type Task } from "@candyland/contracts";
import { type Entry, phrase, type Step, stageMark } from "./steps.ts";

/** The phases of a run, with its tasks under Build. */
export const runSteps = (run: RunRecord): Step[] =>
  Phase.options.map((phase) => ({
    mark: stageMark(Phase.options, phase, run.phase, run.status),
    text: phaseName(phase, run),
    entries: phase === "Build" ? run.tasks.map((task) => taskEntry(task, run)) : [],
  }));

function taskEntry({ state, title, repo, attempt, note }: Task, run: RunRecord): Entry {
  const where = run.repos.length > 1 ? `${repo}: ` : "";
  const again = attempt > 1 ? ` (attempt ${attempt})` : "";
  const why = note && ["failed", "skipped", "blocked"].includes(state) ? `: ${phrase(note)}` : "";
  return { mark: state, text: `${where}${phrase(title)}${again}${why}` };
}

/** A ticked "PR" would claim a pull request that does not exist. */
function phaseName(phase: Phase, { deliver, prs, branches, status }: RunRecord): string {
  const branchOnly = deliver === "branch" || (isEnded(status) && prs.length === 0 && branches.length > 0);
  return phase === "PR" && branchOnly ? "Branch" : phase;
}
