import type { Ruled, Superior } from "../consult.ts";
import type { Context } from "../context.ts";
import { type Answer, askLeadOrAbove, type Question, unsettled } from "../leads.ts";
import type { Sight } from "../view.ts";
import { describeTask, type Task } from "./tasks.ts";

export const HARD_BLOCKER = "only a person can mend it; the run stops until they do, and your text is the remedy";

/** Puts a question to the run's tech lead, who may pass it up. `escalate` comes back when nobody could or would decide. */
export const decide = (run: Context, key: string, question: Question): Promise<Answer> =>
  askLeadOrAbove(run, key, "decide", question);

/** Hands a hard blocker to the user, and returns once they resume. */
export const waitForPerson = (run: Context, key: string, remedy: string): Promise<void> =>
  run.execution.hold(`${key}/blocked`, "blocked", { code: "hard-blocker", message: remedy });

/** The tech lead as the superior of an agent whose job cannot be dropped or planned again. */
export function leadAnswering(run: Context, who: string, sight: Sight): Superior<never> {
  return async (key, { kind, question }) => {
    const actions = { answer: `the ${who} goes on with your text`, "hard-blocker": HARD_BLOCKER };
    const { action, text } = await decide(run, key, {
      text: `The ${who} asks (${kind}): ${question}`,
      kind,
      actions,
      sight,
    });
    if (action === "escalate") return unsettled(text);
    if (action !== "hard-blocker") return text;
    await waitForPerson(run, key, text);
    return `A person was asked to do this, and has resumed the work: ${text}`;
  };
}

/** `answer` says what an answer does, if one may still be given. */
export const taskActions = (answer: string | undefined, mayReplan: boolean): Question["actions"] => ({
  ...(answer && { answer }),
  ...(mayReplan && { replan: "the run's unfinished work is then planned again, with your text as the reason" }),
  drop: "the task and those that need it are left out, and the run ends partial or failed",
  "hard-blocker": HARD_BLOCKER,
});

/** The tech lead as the superior of an agent on a task. Any action but `answer` ends the task. */
export function leadOfTask(run: Context, task: Task, sight: Sight, mayReplan: boolean): Superior<Ruled> {
  return async (key, { kind, question }) => {
    const text = `The agent on task ${task.id} asks (${kind}): ${question}\n${describeTask(task)}`;
    const decision = await decide(run, key, {
      text,
      kind,
      actions: taskActions("the agent goes on with your text", mayReplan),
      sight,
      taskId: task.id,
    });
    return decision.action === "answer" ? decision.text : { kind: "ruled", decision };
  };
}
