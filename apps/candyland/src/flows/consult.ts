import type { Decision, Escalation } from "@candyland/contracts";
import type { Assignment, Failure, Outcome, OverBudget, Site } from "../agents/assignment.ts";
import type { JobName } from "../agents/jobs.ts";
import type { Context } from "./context.ts";
import { type Sight, View } from "./view.ts";

const MOST_QUESTIONS = 3;

type Reported<J extends JobName> = Extract<Outcome<J>, { kind: "reported" }>;

/** Takes an agent's question. Returns the text to go on with, or a ruling that ends the agent's job. */
export type Superior<R> = (key: string, escalation: Escalation) => Promise<string | R>;

export interface Ruled {
  kind: "ruled";
  decision: Decision & { role: string };
}

/** One attempt at a job. An agent that escalates is continued with the answer, at no cost in attempts. */
export async function attemptJob<J extends JobName, R extends Ruled = never>(
  context: Context,
  key: string,
  assignment: Omit<Assignment<J>, "mayEscalate">,
  superior?: Superior<R>,
): Promise<Reported<J> | Failure | OverBudget | R> {
  let { feedback, continues } = assignment;
  for (let asked = 0; ; asked++) {
    const mayEscalate = superior !== undefined && asked < MOST_QUESTIONS;
    const turnKey = asked === 0 ? key : `${key}/answered-${asked}`;
    const outcome = await context.ports.agents.attempt(context.employer, turnKey, {
      ...assignment,
      feedback,
      continues,
      mayEscalate,
    });
    if (outcome.kind !== "escalated") return outcome;
    if (!superior) throw new Error(`${outcome.agentId} escalated with nobody above it`);
    const answer = await superior(`${key}/question-${asked + 1}`, outcome.escalation);
    if (typeof answer !== "string") return answer;
    feedback = [...feedback, `You asked: ${outcome.escalation.question}\nThe answer: ${answer}`];
    continues = outcome.agentId;
  }
}

type Consultation<J extends JobName, R> = Pick<
  Assignment<J>,
  "job" | "purpose" | "extras" | "objections" | "taskId" | "continues"
> & {
  sight: Sight;
  feedback?: string[];
  superior?: Superior<R>;
  /** Adds to the site once its worktrees are there. */
  furnish?(site: Site): Promise<Site>;
};

/** An agent that only ran out of turns goes on in its conversation. After any other failure a new one starts. */
const afterFailure = ({ cause, agentId, detail }: Failure, feedback: string[]) => ({
  feedback: [...feedback, `The attempt before this one failed. ${detail}`],
  continues: cause === "turns" ? agentId : undefined,
});

/** Gets a read-only job done, in worktrees of its own, with as many attempts as are allowed. */
export async function consult<J extends JobName, R extends Ruled = never>(
  context: Context,
  key: string,
  { sight, superior, furnish, feedback = [], ...job }: Consultation<J, R>,
): Promise<Reported<J> | Failure | OverBudget | R> {
  const view = new View(context, key, sight);
  const prepareSite = async () => (furnish ? furnish(await view.site()) : view.site());
  let last: Failure | undefined;
  for (let attempt = 1; ; attempt++) {
    const assignment = { ...job, attempt, prepareSite, feedback, ...(last && afterFailure(last, feedback)) };
    const outcome: Reported<J> | Failure | OverBudget | R = await attemptJob(
      context,
      `${key}/${attempt}`,
      assignment,
      superior,
    );
    if (outcome.kind !== "failed" || attempt >= context.settings.agentAttempts) {
      await view.close();
      return outcome;
    }
    last = outcome;
  }
}
