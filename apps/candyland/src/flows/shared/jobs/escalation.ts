import type { Decision, Escalation } from "@candyland/contracts";
import type { OverBudget } from "../../../agents/assignment.ts";
import { jobs } from "../../../agents/jobs.ts";
import { Blocked } from "../../../errors.ts";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { Answer, type ParentLink } from "../children/port.ts";
import { type EscalationHandler, runReadOnlyJob } from "./job.ts";
import { skipDecision } from "./skip-decision.ts";

/** The job in which each lead decides a question. The plain `decide` is the tech lead's. */
type Lead = "decide" | "decide:quest-lead" | "decide:campaign-lead" | "decide:intent-lead";

export interface Question {
  text: string;
  kind?: Escalation["kind"];
  /** What each action does here. A report of any other is refused. */
  actions: Partial<Record<Decision["action"], string>>;
  /** What the lead's worktrees hold. */
  contents: WorkspaceContents;
  taskId?: string;
}

export const HARD_BLOCKER = "only a person can fix it; the run stops until they do, and your text is the remedy";

export const unsettled = (why: string): string => `Nobody could settle it (${why}). Use your own judgment.`;

/** Puts a question to one of this work's leads. `escalate` comes back too when the lead gives no decision. */
export const askLead = async (context: Context, lead: Lead, question: Question): Promise<Answer> =>
  asAnswer(lead, await runLead(context, lead, question));

const asAnswer = (lead: Lead, result: Answer | OverBudget): Answer =>
  "reason" in result ? { role: jobs[lead].role, action: "escalate", text: result.reason.message } : result;

async function runLead(
  context: Context,
  lead: Lead,
  { text, actions, contents, taskId }: Question,
): Promise<Answer | OverBudget> {
  const { role } = jobs[lead];
  const choices = Object.entries(actions).map(([action, effect]) => `- ${action}: ${effect}`);
  const question = `${text}\n\nReport one of these actions, and no other. What each does here:\n${choices.join("\n")}`;
  const outcome = await runReadOnlyJob(context, {
    job: lead,
    purpose: "finishing",
    contents,
    taskId,
    extras: { question },
    validate: ({ action }) =>
      action in actions ? [] : [`${action} is not open to you here. Report one of these:\n${choices.join("\n")}`],
  });
  if (outcome.kind === "over-budget") {
    await skipDecision(context, { question: text, why: outcome.reason.message }, taskId);
    return outcome;
  }
  if (outcome.kind === "failed") return { role, action: "escalate", text: outcome.detail };

  const answer = { role, ...outcome.report };
  const subject = { taskId, agentId: outcome.agentId };
  await context.record("decided", () =>
    context.store.emit({ kind: "decision.made", data: { question: text, ...answer } }, subject),
  );
  return answer;
}

/** As `askLead`, but what the lead escalates goes to the parent's lead, if there is a parent. */
export async function askLeadOrParent(context: Context, lead: Lead, question: Question): Promise<Answer> {
  const { parent } = context;
  if (!parent) return askLead(context, lead, question);

  const actions = { ...question.actions, escalate: "the lead above you decides" };
  const answer = await runLead(context, lead, { ...question, actions });
  // A cap that stops the lead also stops every agent that could act on the parent's answer.
  if ("reason" in answer || answer.action !== "escalate") return asAnswer(lead, answer);
  const text = `${question.text}\nThe ${answer.role} passes this up: ${answer.text}`;
  return askParent(context, parent, { ...question, text });
}

/** `escalate` comes back when nobody could or would decide. */
export const askTechLead = (context: Context, question: Question): Promise<Answer> =>
  askLeadOrParent(context, "decide", question);

/** Puts a question to the parent's lead. */
export async function askParent(
  child: Context,
  parent: ParentLink,
  { text: question, kind = "technical", actions }: Omit<Question, "contents">,
): Promise<Answer> {
  await child.record("raised", () => {
    child.store.emit({ kind: "escalation.raised", data: { kind, question } });
    parent.ask(child.key, { kind, question, actions });
  });
  return child.waitFor("answered", Answer, { read: () => parent.answerTo(child.key) });
}

/** Hands a hard blocker to the user, and returns once they resume. A campaign first goes on with its other repos. */
export async function waitForPerson(context: Context, remedy: string): Promise<void> {
  if (context.work.kind === "campaign" && context.writable.length > 1) throw new Blocked("hard-blocker", remedy);
  await context.hold("blocked", "blocked", { code: "hard-blocker", message: remedy });
}

/** Sends the questions of a lead's own job to the parent, if there is one. */
export function escalateToParent({ parent }: Context): EscalationHandler | undefined {
  if (!parent) return undefined;
  return async (context, { kind, question }) => {
    const actions = { answer: "the lead who asks goes on with your text" };
    const { action, text } = await askParent(context, parent, { text: question, kind, actions });
    return action === "escalate" ? unsettled(text) : text;
  };
}

/** Sends the tech lead the questions of an agent whose job cannot be dropped or planned again. */
export function escalateToTechLead(who: string, contents: WorkspaceContents): EscalationHandler {
  return async (context, { kind, question }) => {
    const { action, text } = await askTechLead(context, {
      text: `The ${who} asks (${kind}): ${question}`,
      kind,
      actions: { answer: `the ${who} goes on with your text`, "hard-blocker": HARD_BLOCKER },
      contents,
    });
    if (action === "escalate") return unsettled(text);
    if (action !== "hard-blocker") return text;

    await waitForPerson(context, text);
    return `A person was asked to do this, and has resumed the work: ${text}`;
  };
}
