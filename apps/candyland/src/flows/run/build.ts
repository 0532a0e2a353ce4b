import { Reason } from "@candyland/contracts";
import PQueue from "p-queue";
import { z } from "zod";
import { describeMessage } from "../../agents/mailbox.ts";
import { skipsPlanner } from "../../config/settings/spec.ts";
import { together } from "../../together.ts";
import { RepoStates, withRepoState } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { type Ended, failedEdit, failedWithoutReport } from "../shared/endings.ts";
import { ancestorsOf, inDependencyOrder } from "../shared/graph.ts";
import { askTechLead, waitForPerson } from "../shared/jobs/escalation.ts";
import { skipDecision } from "../shared/jobs/skip-decision.ts";
import { mergeIntoWork } from "../shared/pipeline/integration-workspace.ts";
import { enterPhase } from "../shared/pipeline/pass.ts";
import { finished, readTasks, Task } from "../shared/task-state.ts";
import { tryBase, whileTryingBase } from "../shared/trial/try-base.ts";
import { type Planned, plan, recordUnplanned, skipPlanning } from "./planning/plan.ts";
import { mayBuildWhilePlanning, planAndBuild } from "./planning/plan-and-build.ts";
import { describeAnswer, runResearchTask } from "./planning/research.ts";
import type { Start } from "./saved-work.ts";
import { runTask, type TaskInput } from "./tasks/task.ts";
import { leaveOut, leaveOutUnfinished, type TaskOutcome } from "./tasks/task-failure.ts";

/** The tasks as they ended, and the repos with the finished ones merged. */
export const Built = z.object({
  kind: z.literal("built"),
  states: RepoStates,
  tasks: z.array(Task),
  /** The cap that kept work from starting, if one did. */
  cap: Reason.nullable(),
});
export type Built = z.infer<typeof Built>;

/** Has the base tried and the tasks planned, then built, and merges those that were finished. */
export async function build(run: RunContext, start: Start): Promise<Built | Ended> {
  // After an upgrade they may be merged already. Merging them again would bring back what a fix has taken out since.
  const areMerged = await run.step("tasks-merged", z.boolean(), () =>
    run.store.repos().some(({ head }) => head !== null),
  );
  const tried = await tryBaseAndPlan(run, start, areMerged);
  if (tried.result) return tried.result;
  const cut = areMerged ? undefined : await run.unlessCutShort(() => runTasks(run, tried.states));
  if (cut) await leaveOutUnfinished(run.scope("unfinished"), cut.reason);
  const cap = await run.readCap();

  const states = areMerged ? tried.states : await mergeTasks(run.scope("merge"), tried.states);
  return { kind: "built", states, tasks: await readTasks(run.scope("built")), cap };
}

/**
 * Makes the first plan, unless the rows already hold one. Nobody builds before the trial of the base has passed, so only
 * a tech lead that cannot build works beside it.
 */
async function tryBaseAndPlan(run: RunContext, { states, notes }: Start, areMerged: boolean) {
  const planOnce = async (makePlan: (planner: RunContext) => Promise<Planned>): Promise<Ended | undefined> => {
    if (areMerged || (await readTasks(run)).length > 0) return undefined;
    const first = await makePlan(run.scope("plan"));
    return first.kind === "planned" ? undefined : failedWithoutReport(first, "no-plan", "No plan was made.");
  };
  if (skipsPlanner(run.spec)) return whileTryingBase(run, states, () => planOnce(skipPlanning));
  if (!mayBuildWhilePlanning(run))
    return whileTryingBase(run, states, () => planOnce((planner) => plan(planner, states, { feedback: notes })));

  const tried = await tryBase(run, states);
  return { states: tried, result: await planOnce((planner) => planAndBuild(planner, tried, notes)) };
}

/** A wave runs every task of the plan to its end. The tech lead may then plan what is left again, for another wave. */
async function runTasks(run: RunContext, states: RepoStates): Promise<void> {
  for (let number = 1, replans = 0; ; number++) {
    const wave = run.scope(`wave-${number}`);
    const mayReplan = replans < run.settings.replanAttempts;
    const outcomes = await runWave(wave, states, mayReplan);
    const tasks = await readTasks(wave.scope("ended"));

    const remedies = outcomes.flatMap((outcome) => (outcome.kind === "needs-person" ? [outcome.remedy] : []));
    if (remedies.length > 0) await waitForPerson(wave, [...new Set(remedies)].join("\n"));

    const redone = outcomes.filter((outcome) => outcome.kind === "replan");
    const reasons =
      redone.length > 0 ? redone.map(({ why }) => why) : await readProposals(wave, states, tasks, mayReplan);
    if (reasons.length === 0 && remedies.length === 0) return;
    if (reasons.length === 0) continue;

    replans++;
    const input = { feedback: reasons, earlier: tasks, redone: redone.map(({ taskId }) => taskId) };
    const planned = await plan(wave.scope("replan"), states, input);
    if (planned.kind === "planned") continue;
    return recordUnplanned(wave, reasons, planned);
  }
}

/** Starts each unfinished task as soon as those that it depends on are done. */
async function runWave(wave: RunContext, states: RepoStates, mayReplan: boolean): Promise<TaskOutcome[]> {
  const tasks = inDependencyOrder(await readTasks(wave));
  const earlier = finished(tasks);
  const outcomes = new Map<string, Promise<TaskOutcome>>();
  // A task keeps its worktree until it is checked, so with slow checks every task of the plan would soon have one.
  const builds = new PQueue({ concurrency: 2 * wave.agentLimit });

  const outcomeOf = async (task: Task): Promise<TaskOutcome> => {
    const run = wave.scope(`task-${task.id}`);
    const stored = storedOutcome(run, task);
    if (stored) return stored;

    const input: TaskInput = { task, states, needs: [], answers: [], mayReplan };
    const ancestors = ancestorsOf(task.id, tasks);
    // The planner saw the work that was finished before this wave, so the task builds on all of it.
    for (const { id, repo } of tasks.filter(({ id }) => ancestors.has(id) || earlier.some((done) => done.id === id))) {
      const outcome = await outcomes.get(id);
      if (outcome?.kind === "done") input.needs.push({ id, repo, commit: outcome.commit });
      else if (outcome?.kind === "answered") input.answers.push(outcome.answer);
      else return leaveOut(run, task, "blocked", `It needs task ${id}, which is not done.`);
    }
    return task.kind === "research" ? runResearchTask(run, input) : runTask(run, input, builds);
  };

  for (const task of tasks) outcomes.set(task.id, Promise.resolve(task).then(outcomeOf));
  return together([...outcomes.values()]);
}

/** In an attended run, a task that has failed is the user's to skip, so it is tried again. */
function storedOutcome({ spec }: RunContext, { state, title, note, commit }: Task): TaskOutcome | undefined {
  if (state === "done")
    return commit ? { kind: "done", commit } : { kind: "answered", answer: describeAnswer(title, note ?? "") };
  return state === "skipped" || (state === "failed" && !spec.attended) ? { kind: "left-out" } : undefined;
}

const Messages = z.array(z.object({ id: z.number(), from: z.string(), type: z.string(), body: z.string() }));

/** Gives the tech lead the proposals and messages that none of its agents has seen. Returns its reasons to plan again. */
async function readProposals(
  wave: RunContext,
  states: RepoStates,
  tasks: Task[],
  mayReplan: boolean,
): Promise<string[]> {
  const { store } = wave;
  const messages = await wave.step(
    "messages",
    Messages,
    () => store.unreadMessagesTo("tech-lead"),
    (messages) => store.markRead(messages),
  );
  if (messages.length === 0) return [];

  const said = messages.map(describeMessage).join("\n");
  const question = `The tasks have ended. Meanwhile your team sent you this:\n${said}`;
  if (!mayReplan) {
    await skipDecision(wave, { question, why: "The work cannot be planned again, so it goes on to review." });
    return [];
  }

  const { action, text } = await askTechLead(wave.scope("proposals"), {
    text: question,
    actions: {
      answer: "the plan stands, and the work goes on to review",
      replan: "further tasks are then planned, with your text as the reason",
    },
    contents: { states, extraCommits: finished(tasks) },
  });
  return action === "replan" ? [`${said}\nThe tech lead: ${text}`] : [];
}

/** A task that cannot be merged is left out, with those that need it. */
async function mergeTasks(run: RunContext, start: RepoStates): Promise<RepoStates> {
  await enterPhase(run, "Integrate");
  let states = start;
  const leftOut = new Set<string>();

  for (const task of inDependencyOrder(finished(await readTasks(run)))) {
    const scoped = run.scope(`task-${task.id}`);
    const missing = task.deps.find((dep) => leftOut.has(dep));
    const incoming = { commit: task.commit, what: `task ${task.id}` };
    const merged = missing ? undefined : await mergeIntoWork(scoped, run.repo(task.repo), states, incoming);
    if (merged?.kind === "ok") {
      states = withRepoState(states, task.repo, { head: merged.commit });
      continue;
    }

    leftOut.add(task.id);
    const note = merged
      ? failedEdit(merged, "conflict", "It could not be merged.").ending.reason?.message
      : `It needs task ${missing}.`;
    await scoped.record("left-out", () => run.store.markTask(task.id, { state: merged ? "failed" : "blocked", note }));
  }
  return states;
}
