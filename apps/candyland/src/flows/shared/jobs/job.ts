import type { CheckInput, Escalation } from "@candyland/contracts";
import type { AgentWorkspace, Assignment, Failure, Outcome, OverBudget } from "../../../agents/assignment.ts";
import type { JobName } from "../../../agents/jobs.ts";
import { commitStyleOf } from "../../../config/settings/commit-style.ts";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import type { Answer } from "../children/port.ts";
import { intendedBranch } from "../delivery/published-branch.ts";
import { commandsInForce } from "../prepare.ts";
import { checkCommits } from "./check-tool.ts";
import { skipDecision } from "./skip-decision.ts";

const MOST_QUESTIONS = 3;

export type Reported<J extends JobName> = Extract<Outcome<J>, { kind: "reported" }>;

/** A lead's decision that ends the job of the agent who asked. */
export interface EndedByLead {
  kind: "ended-by-lead";
  decision: Answer;
}

/**
 * Takes an agent's question, in a scope of its own. Returns the text for the agent to go on with, or else `Other`,
 * which ends the job.
 */
export type EscalationHandler<Other extends EndedByLead = never, C extends Context = Context> = (
  context: C,
  escalation: Escalation,
) => Promise<string | Other>;

/** One attempt at a job. An agent that escalates is continued with the answer, at no cost in attempts. */
export async function attemptJob<C extends Context, J extends JobName, Other extends EndedByLead = never>(
  context: C,
  assignment: Omit<Assignment<J>, "mayEscalate">,
  onEscalation?: EscalationHandler<Other, C>,
): Promise<Reported<J> | Failure | OverBudget | Other> {
  const openWorkspace = async () => withRepoFacts(context, await assignment.openWorkspace());
  let { feedback, continues } = assignment;
  for (let asked = 0; ; asked++) {
    const mayEscalate = onEscalation !== undefined && asked < MOST_QUESTIONS;
    const agent = asked === 0 ? context : context.scope(`answered-${asked}`);
    const outcome = await agent.runAgent({ ...assignment, openWorkspace, feedback, continues, mayEscalate });
    if (outcome.kind !== "escalated") return outcome;
    if (!onEscalation) throw new Error(`${outcome.agentId} escalated with nobody above it`);

    const asking = context.scope(`question-${asked + 1}`);
    // The agent could not go on with any answer.
    const cap = assignment.purpose === "new-work" && (await asking.readCap());
    if (cap) {
      await skipDecision(asking, { question: outcome.escalation.question, why: cap.message }, assignment.taskId);
      return { kind: "over-budget", reason: cap };
    }

    const answer = await onEscalation(asking, outcome.escalation);
    if (typeof answer !== "string") return answer;
    feedback = [...feedback, `You asked: ${outcome.escalation.question}\nThe answer: ${answer}`];
    continues = outcome.agentId;
  }
}

/** Every agent is told each repo's set-up, checks and conventions, and the subfolders that the user launched the work from. */
function withRepoFacts(context: Context, workspace: AgentWorkspace): AgentWorkspace {
  const commands = commandsInForce(context);
  const repos = workspace.repos.map((repo) => {
    const { setup, checks } = commands.find((other) => other.repo === repo.name) ?? {};
    const own = context.repo(repo.name);
    return { ...repo, setup, checks, launchFolders: own.spec.folders, ...conventionsInBrief(context, own) };
  });
  return { ...workspace, repos };
}

function conventionsInBrief(context: Context, repo: Repo) {
  const { base, campaignBase } = repo.spec;
  const { prTemplate, contributing, agentGuides, recentSubjects } = repo.spec.conventions ?? {};
  return {
    base: campaignBase ?? base,
    branch: intendedBranch(context, repo),
    prTemplate,
    contributing,
    agentGuides,
    conventions: { ...commitStyleOf(repo.spec), recentSubjects },
  };
}

interface Job<C extends Context, J extends JobName, Other extends EndedByLead>
  extends Omit<Assignment<J>, "attempt" | "feedback" | "mayEscalate"> {
  feedback?: string[];
  onEscalation?: EscalationHandler<Other, C>;
}

/** Gets an agent's report, with as many attempts as are allowed. */
export async function runJob<C extends Context, J extends JobName, Other extends EndedByLead = never>(
  context: C,
  { onEscalation, feedback = [], ...job }: Job<C, J, Other>,
): Promise<Reported<J> | Failure | OverBudget | Other> {
  let last: Failure | undefined;
  for (let attempt = 1; ; attempt++) {
    const assignment = { ...job, attempt, feedback, ...(last && afterFailure(last, feedback)) };
    const outcome = await attemptJob<C, J, Other>(context.scope(`${attempt}`), assignment, onEscalation);
    if (outcome.kind !== "failed" || attempt >= context.settings.agentAttempts) return outcome;
    last = outcome;
  }
}

interface ReadOnlyJob<C extends Context, J extends JobName, Other extends EndedByLead>
  extends Omit<Job<C, J, Other>, "openWorkspace" | "onExit"> {
  /** What the agent's worktrees hold. */
  contents: WorkspaceContents;
  /** Adds what is worth reading only when the agent is about to start, such as diffs. */
  extendBrief?(workspace: AgentWorkspace): Promise<AgentWorkspace>;
}

/** Gets a job done that changes nothing, in worktrees of its own. */
export async function runReadOnlyJob<C extends Context, J extends JobName, Other extends EndedByLead = never>(
  context: C,
  { contents, extendBrief, ...job }: ReadOnlyJob<C, J, Other>,
): Promise<Reported<J> | Failure | OverBudget | Other> {
  const workspace = context.workspaces.forReading(context.key, contents);
  const openWorkspace = async () => {
    const opened = {
      ...(await workspace.open()),
      check: (input: CheckInput) => checkCommits(context, workspace, input),
    };
    return extendBrief ? extendBrief(opened) : opened;
  };

  const outcome = await runJob<C, J, Other>(context, { ...job, openWorkspace });
  // This needs no step: it is safe to repeat, and nothing depends on its result.
  await workspace.dispose();
  return outcome;
}

/** Has the agent start in the worktree of this repo. */
export const startingIn = (workspace: AgentWorkspace, repo: string): AgentWorkspace => ({
  ...workspace,
  cwd: workspace.repos.find(({ name }) => name === repo)?.path ?? workspace.cwd,
});

export const describeFailedAttempt = (detail: string): string => `The attempt before this one failed. ${detail}`;

/** An agent that only ran out of turns goes on in its conversation. After any other failure a new one starts. */
const afterFailure = ({ cause, agentId, detail }: Failure, feedback: string[]) => ({
  feedback: [...feedback, describeFailedAttempt(detail)],
  continues: cause === "turns" ? agentId : undefined,
});
