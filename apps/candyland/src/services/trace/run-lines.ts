import type { TraceLine } from "@candyland/contracts";
import { isBuilder } from "../../store/tables/agents.ts";
import type { ReviewRow } from "../../store/tables/checks-and-reviews.ts";
import { lastCommitOf, type TaskRow } from "../../store/tables/tasks.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { assessmentLines, proofLines } from "./assessment-lines.ts";
import { CommitLines } from "./commit-lines.ts";
import { envelope, lineId } from "./envelope.ts";
import { sharedLines, workFields } from "./work-lines.ts";

type ReviewState = Extract<TraceLine, { type: "task" }>["reviewState"];

export async function* runLines(deps: RepoNeeds, run: WorkRow): AsyncGenerator<TraceLine> {
  const { store } = deps;
  const { deliver, attended, role = null, from: fromRunId = null, verifies } = store.work.input(run.id).spec;
  const verified = {
    verifiesId: verifies && "id" in verifies ? verifies.id : null,
    verifiesPr: verifies && "pr" in verifies ? verifies.pr : null,
  };
  yield { ...envelope(run, "run"), ...workFields(store, run), deliver, attended, role, fromRunId, ...verified };
  yield* sharedLines(store, run);
  yield* proofLines(store, run);
  const reviews = store.results.reviews(run.id);
  for (const { round, heads, assessment } of reviews) {
    if (assessment) yield* assessmentLines(run, assessment, { review: round, heads });
  }

  const commits = new CommitLines(deps, run);
  const builders = store.agents.ofWork(run.id).filter(isBuilder);
  const lastReview = reviews.at(-1);
  for (const task of store.history.rows("tasks", run)) {
    const { id: taskId, repo, start } = task;
    const commit = lastCommitOf(task);
    const touchedFiles = yield* commits.of({ repo, taskId, from: start, to: commit });
    yield {
      ...task,
      ...envelope(run, "task", taskId),
      taskId,
      startCommit: start,
      commit,
      touchedFiles,
      ownerAgentId: builders.findLast((agent) => agent.taskId === taskId)?.id ?? null,
      checkIds: store.history.checksOfTask(run.id, taskId).map((id) => lineId(run.id, "check", id)),
      reviewState: reviewStateOf(task, touchedFiles ?? [], lastReview),
    };
  }
  yield* commits.ofResult();
}

/** A review is of the whole run. A task passed it unless a blocker names a file that the task touched. */
function reviewStateOf({ state, repo }: TaskRow, touchedFiles: string[], review: ReviewRow | undefined): ReviewState {
  if (!review || state !== "done") return "not-reviewed";
  const hasBlocker = review.findings.some(
    (finding) =>
      finding.severity === "blocker" && (finding.repo ?? repo) === repo && touchedFiles.includes(finding.file),
  );
  return hasBlocker ? "changes-requested" : "passed";
}
