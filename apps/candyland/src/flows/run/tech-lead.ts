import type { Decision } from "@candyland/contracts";
import { consult, type Ruled, type Superior } from "../consult.ts";
import type { Context } from "../context.ts";
import type { Sight } from "../view.ts";

export interface Question {
  text: string;
  /** What each action does here. An action that is left out is the same as `drop`, or else as no decision. */
  actions: Partial<Record<Decision["action"], string>>;
  sight: Sight;
  taskId?: string;
}

export const HARD_BLOCKER = "only a person can mend it; the run stops until they do, and your text is the remedy";

/** Puts a question to the run's tech lead. `escalate` comes back when nobody could or would decide. */
export async function decide(run: Context, key: string, { text, actions, sight, taskId }: Question): Promise<Decision> {
  const choices = Object.entries(actions).map(([action, effect]) => `- ${action}: ${effect}`);
  const question = `${text}\n\nWhat each action does here:\n${choices.join("\n")}`;
  const outcome = await consult(run, key, { job: "decide", purpose: "finishing", sight, taskId, extras: { question } });
  if (outcome.kind !== "reported") {
    return { action: "escalate", text: outcome.kind === "failed" ? outcome.detail : outcome.reason.message };
  }
  const data = { role: "tech-lead", question: text, ...outcome.report };
  await run.execution.record(`${key}/made`, () =>
    run.execution.emit({ kind: "decision.made", data }, { taskId, agentId: outcome.agentId }),
  );
  return outcome.report;
}

/** Hands a hard blocker to the user, and returns once they resume. */
export const waitForPerson = (run: Context, key: string, remedy: string): Promise<void> =>
  run.execution.hold(`${key}/blocked`, "blocked", { code: "hard-blocker", message: remedy });

/** The tech lead as the superior of an agent whose job cannot be dropped or planned again. */
export function leadAnswering(run: Context, who: string, sight: Sight): Superior<never> {
  return async (key, { kind, question }) => {
    const actions = { answer: `the ${who} goes on with your text`, "hard-blocker": HARD_BLOCKER };
    const { action, text } = await decide(run, key, { text: `The ${who} asks (${kind}): ${question}`, actions, sight });
    if (action === "escalate") return `Nobody could settle it (${text}). Use your own judgment.`;
    if (action !== "hard-blocker") return text;
    await waitForPerson(run, key, text);
    return `A person was asked to do this, and has resumed the work: ${text}`;
  };
}

export const taskActions = (answer: string, mayReplan: boolean): Question["actions"] => ({
  answer,
  ...(mayReplan && { replan: "you plan all unfinished work again, with your text as the reason" }),
  drop: "the task and those that need it are left out, and the run ends partial or failed",
  "hard-blocker": HARD_BLOCKER,
});

/** The tech lead as the superior of an agent on a task. Any action but `answer` ends the task. */
export function leadOfTask(run: Context, taskId: string, sight: Sight, mayReplan: boolean): Superior<Ruled> {
  return async (key, { kind, question }) => {
    const text = `The agent on task ${taskId} asks (${kind}): ${question}`;
    const decision = await decide(run, key, {
      text,
      actions: taskActions("it goes on with your text", mayReplan),
      sight,
      taskId,
    });
    return decision.action === "answer" ? decision.text : { kind: "ruled", decision };
  };
}
