import { PlanAndBuildReport } from "@candyland/contracts";
import type PQueue from "p-queue";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import { type RepoStates, stateOf, taskSlot, withRepoState } from "../../../workspace/repo-states.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { Context, RunContext } from "../../context.ts";
import { intendedBranch } from "../../shared/delivery/published-branch.ts";
import { attemptUntilGreen, type Completed, type EditJob } from "../../shared/jobs/edit-job.ts";
import {
  checkCommit,
  commitEdits,
  ok,
  red,
  refuseUnpublishable,
  Verification,
} from "../../shared/jobs/verification.ts";
import { merge } from "../../shared/pipeline/merge.ts";
import { covers } from "../../shared/task-files.ts";
import { asPlanned, type Task } from "../../shared/task-state.ts";
import {
  afterFailure,
  escalateFromTask,
  rollBack,
  savedRefFeedback,
  type TaskFailure,
  type TaskOutcome,
} from "./task-failure.ts";

export interface TaskInput {
  task: Task;
  states: RepoStates;
  /** The finished work that the task builds on. */
  needs: { id: string; repo: string; commit: string }[];
  /** What the research that it depends on has found. */
  answers: string[];
  mayReplan: boolean;
}

interface SeriesResult {
  workspace: EditWorkspace;
  result: Completed | TaskFailure;
  /** Whether the workspace holds all that the task needs. */
  hasStarted: boolean;
}

/**
 * Takes one task to a commit that passed. A task that fails is rolled back, and the tech lead or the user says what
 * then. It has a turn in `builds` only while it is built, so that waiting for their decision holds up no other task.
 */
export async function runTask(run: RunContext, first: TaskInput, builds: PQueue): Promise<TaskOutcome> {
  let input = first;
  let feedback = openingFeedback(first.task);
  const techLeads = await readTechLeadsAttempt(run, first.task);

  for (let number = 1; ; number++) {
    // A series is the attempts that a task gets before the tech lead or the user is asked.
    const series = run.scope(`series-${number}`);
    const firstAttempt = number === 1 ? techLeads : undefined;
    const { workspace, result, hasStarted } = await builds.add(() => buildTask(series, input, feedback, firstAttempt));
    if (result.kind === "ok") {
      await finishTask(series, input.task, workspace, result);
      return { kind: "done", commit: result.commit };
    }

    // An agent that only lacks something from a person has done nothing wrong, so its edits stay.
    const needsPerson = hasStarted && result.kind === "ended-by-lead" && result.decision.action === "hard-blocker";
    const savedRef = needsPerson ? undefined : await rollBack(series, input.task, workspace);
    const { task, mayReplan } = input;
    const contents = { states: input.states, extraCommits: input.needs };
    const next = await afterFailure(series, {
      task,
      workspace,
      contents,
      failure: result,
      seriesNumber: number,
      savedRef,
      mayReplan,
    });
    if (next.kind !== "retry") return next;

    const started = hasStarted ? ({ state: "running", start: workspace.start } as const) : {};
    input = { ...input, task: { ...task, ...started, ...next.changes } };
    feedback = [...next.feedback, ...savedRefFeedback(savedRef)];
  }
}

const BuiltWithPlan = z.object({
  agentId: z.string(),
  report: z.object({ built: PlanAndBuildReport.shape.built.unwrap() }),
});

/**
 * The tech lead's attempt at a task, if that is what the task's worktree holds. It is read from the rows, since an upgrade
 * drops the journal. Another worker has the rows without the worktree, so a coder starts afresh there.
 */
async function readTechLeadsAttempt(run: RunContext, task: Task): Promise<EditJob["firstAttempt"]> {
  if (task.state !== "running" || task.savedRef) return undefined;
  const found = await run.step("built-by-tech-lead", BuiltWithPlan.nullable(), () => {
    const hasEdits = run.repo(task.repo).worktreeAt(taskSlot(task.id), task.start).exists();
    return (hasEdits && BuiltWithPlan.safeParse(run.store.plannersOutcome(task.id)).data) || null;
  });
  return found ? { kind: "reported", agentId: found.agentId, report: found.report.built } : undefined;
}

/** Merges what the task needs into its worktree, and has it built there. */
export async function buildTask(
  run: RunContext,
  input: TaskInput,
  feedback: string[],
  firstAttempt?: EditJob["firstAttempt"],
): Promise<SeriesResult> {
  const { task, states, needs, answers, mayReplan } = input;
  const workspaceAt = (head: string) =>
    run.workspaces.forEditing({
      repoName: task.repo,
      slot: taskSlot(task.id),
      branch: intendedBranch(run, run.repo(task.repo)),
      taskId: task.id,
      addedChecks: task.verify,
      contents: {
        states: withRepoState(states, task.repo, { head }),
        extraCommits: needs.filter((need) => need.repo !== task.repo),
      },
    });
  const runAgents = (scoped: RunContext, edit: EditJob) => {
    const onAttempt = (attempt: number) => run.store.markTask(task.id, { state: "running", attempt, note: null });
    const onEscalation = run.spec.role ? undefined : escalateFromTask(task, edit.workspace.contents, mayReplan);
    return attemptUntilGreen(scoped, { ...edit, extras: { task: asPlanned(task) }, onAttempt }, onEscalation);
  };

  // Each finished task contains the run's start, so the first needs no merge. A task that has begun keeps its worktree.
  const commits = task.start ? [{ id: task.id, commit: task.start }] : needs.filter((need) => need.repo === task.repo);
  let workspace = workspaceAt(commits[0]?.commit ?? stateOf(states, task.repo).head);
  for (const { id, commit } of commits.slice(1)) {
    const merged = await merge(run.scope(`needs-${id}`), workspace, { commit, what: `task ${id}` }, runAgents);
    if (merged.kind !== "ok") return { workspace, result: merged, hasStarted: false };
    workspace = workspaceAt(merged.commit);
  }
  await run.record("start", () => run.store.updateTask(task.id, { start: workspace.start }));

  const result = await runAgents(run.scope("build"), {
    workspace,
    job: run.spec.role === "debugger" ? "repair" : "build",
    purpose: "new-work",
    feedback: [...answers, ...feedback],
    firstAttempt,
    verify: verifyTask(task, workspace),
  });
  return { workspace, result, hasStarted: true };
}

/** Commits what the agent left, and runs the checks on that commit unless the plan puts them off. */
function verifyTask(task: Task, workspace: EditWorkspace): EditJob["verify"] {
  return async (attempt, { summary, withdrawnBy }, hasCommitted) => {
    const message = `${hasCommitted ? `Repair "${task.title}"` : task.title}\n\n${summary}`;
    const committed = await attempt.step("commit", Verification, () => commitTask(attempt, task, workspace, message));
    // A single agent has no reviewer to confirm that the user took its task back.
    if (committed.kind === "unchanged" && withdrawnBy && !attempt.spec.role) return ok(workspace.start);
    if (committed.kind !== "ok" || task.checkAt !== "task") return committed;
    return checkCommit(attempt, workspace, committed.commit);
  };
}

async function commitTask(
  context: Context,
  task: Task,
  workspace: EditWorkspace,
  message: string,
): Promise<Verification> {
  const committed = await commitEdits(context, workspace, message);
  const written = await workspace.existingFiles(task.files);
  const ignored = written.length > 0 ? await workspace.ignoredPaths() : [];
  const lost = written.filter((file) => ignored.some((path) => covers(path, file)));
  if (lost.length > 0) {
    return red(
      `git ignores ${listOf(lost)}, which the task names, so that would not be delivered. ` +
        "Add it with `git add --force` if it belongs in the repo. Otherwise delete it.",
    );
  }

  if (committed.kind !== "ok") return committed;
  const repo = await workspace.linkedRepo();
  if (await repo.commits.haveSameFiles(committed.commit, workspace.start)) return { kind: "unchanged" };
  return refuseUnpublishable(context, repo, committed.commit, [workspace.start]);
}

/** Keeps the commit that passed, and gives up the worktree. */
export async function finishTask(
  run: RunContext,
  task: Task,
  workspace: EditWorkspace,
  result: Completed,
): Promise<void> {
  const { commit, report, commitMessage = null } = result;
  const keep = async () => {
    await workspace.keep(commit);
    return workspace.ignoredPaths();
  };
  await run.step("done", z.array(z.string()), keep, (ignored) => {
    const note = report?.summary ?? null;
    run.store.markTask(task.id, {
      state: "done",
      commit,
      ignored,
      note,
      commitMessage,
      savedRef: null,
      savedCommit: null,
    });
  });
  await run.act("dispose", () => workspace.dispose());
}

function openingFeedback({ state, start, note, savedRef }: Task): string[] {
  if (state !== "blocked" || !start) return savedRefFeedback(savedRef);
  const account = `This task was blocked until a person did this: ${note}\nThey have resumed it. Go on from any edits in your worktree.`;
  return [account, ...savedRefFeedback(savedRef)];
}
