import type { Reason } from "@candyland/contracts";
import { z } from "zod";
import { describeMessage } from "../../agents/mailbox.ts";
import { together } from "../../engine/execution.ts";
import type { Context } from "../context.ts";
import { type Ended, failedFor } from "../endings.ts";
import { ancestorsOf, inDependencyOrder } from "../graph.ts";
import type { Standing } from "../standing.ts";
import { plan, skipPlanning } from "./plan.ts";
import { carryOut, type TaskOutcome } from "./task.ts";
import { finished, markTask, readTasks, type Task } from "./tasks.ts";
import { decide, waitForPerson } from "./tech-lead.ts";

export interface Built {
  kind: "built";
  /** The cap that kept work from starting, if one did. */
  cap: Reason | null;
}

/** Plans and builds in waves. A wave ends when every task has; the tech lead may then plan what is left again. */
export async function build(run: Context, standing: Standing, background: string[]): Promise<Built | Ended> {
  if ((await readTasks(run, "build/recall")).length === 0) {
    const first = run.spec.noPlan ? await skipPlanning(run, "plan") : await plan(run, "plan", standing, [], background);
    if (first.kind !== "planned") return failedFor(first, "no-plan", "No plan was made.");
  }

  for (let wave = 1, replans = 0; ; wave++) {
    const key = `wave-${wave}`;
    const mayReplan = replans < run.settings.replanAttempts;
    const outcomes = await runWave(run, key, standing, mayReplan);
    const tasks = await readTasks(run, `${key}/ended`);
    const remedies = outcomes.flatMap((outcome) => (outcome.kind === "needs-person" ? [outcome.remedy] : []));
    const reasons = outcomes.flatMap((outcome) => (outcome.kind === "replan" ? [outcome.why] : []));
    if (remedies.length > 0) await waitForPerson(run, key, [...new Set(remedies)].join("\n"));
    if (reasons.length === 0) reasons.push(...(await hearProposals(run, key, standing, tasks, mayReplan)));

    if (reasons.length > 0) {
      replans++;
      if ((await plan(run, `${key}/replan`, standing, tasks, reasons)).kind !== "planned") break;
    } else if (remedies.length === 0) {
      break;
    }
  }
  return { kind: "built", cap: await run.capReached("build") };
}

/** Starts each unfinished task as soon as those that it depends on are done. */
async function runWave(run: Context, key: string, standing: Standing, mayReplan: boolean): Promise<TaskOutcome[]> {
  const tasks = await readTasks(run, `${key}/tasks`);
  const earlier = finished(tasks);
  const outcomes = new Map<string, Promise<TaskOutcome>>();

  const outcomeOf = async (task: Task): Promise<TaskOutcome> => {
    if (task.state === "done" && task.commit) return { kind: "done", commit: task.commit };
    if (task.state === "failed" || task.state === "skipped") return { kind: "left-out" };
    const ancestors = ancestorsOf(task.id, tasks);
    // Work finished before this wave was in view when the task was planned, so the task builds on all of it.
    const needed = inDependencyOrder(tasks).filter(
      ({ id }) => ancestors.has(id) || earlier.some((done) => done.id === id),
    );
    const needs = [];
    for (const { id, repo } of needed) {
      const outcome = await outcomes.get(id);
      if (outcome?.kind !== "done") return block(run, key, task, id);
      needs.push({ id, repo, commit: outcome.commit });
    }
    return carryOut(run, `${key}/task-${task.id}`, { task, standing, needs, mayReplan });
  };

  for (const task of tasks) outcomes.set(task.id, Promise.resolve(task).then(outcomeOf));
  return together([...outcomes.values()]);
}

async function block(run: Context, key: string, task: Task, missing: string): Promise<TaskOutcome> {
  const note = `It needs task ${missing}, which is not done.`;
  await run.execution.record(`${key}/task-${task.id}/blocked`, () =>
    markTask(run, task.id, { state: "blocked", note }),
  );
  return { kind: "left-out" };
}

/** Gives the tech lead the proposals and messages that none of its agents has seen. Returns its reasons to plan again. */
async function hearProposals(
  run: Context,
  key: string,
  standing: Standing,
  tasks: Task[],
  mayReplan: boolean,
): Promise<string[]> {
  const { messages } = run.store;
  const Mail = z.array(z.object({ id: z.number(), from: z.string(), type: z.string(), body: z.string() }));
  const unseen = () => messages.addressedTo(run.id, ["tech-lead"]).filter(({ delivered }) => !delivered);
  const mail = await run.step(`${key}/mail`, Mail, unseen, (mail) => messages.markDelivered(mail));
  if (mail.length === 0) return [];

  const said = mail.map(describeMessage).join("\n");
  const { action, text } = await decide(run, `${key}/proposals`, {
    text: `The tasks have ended. Meanwhile your team sent you this:\n${said}`,
    actions: {
      answer: "the plan stands, and the work goes on to review",
      ...(mayReplan && { replan: "you plan further tasks" }),
    },
    sight: { standing, plus: finished(tasks) },
  });
  return action === "replan" && mayReplan ? [`${said}\nThe tech lead: ${text}`] : [];
}
