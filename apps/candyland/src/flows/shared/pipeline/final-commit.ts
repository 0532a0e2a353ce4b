import { z } from "zod";
import { blamesBranch, branchRefused } from "../../../config/settings/branch-name.ts";
import { withBreakingChange, withoutSignOff } from "../../../config/settings/commit-style.ts";
import { Blocked } from "../../../errors.ts";
import { excerpt } from "../../../text/strings.ts";
import { type RepoState, type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { intendedBranch } from "../delivery/published-branch.ts";
import { runReadOnlyJob } from "../jobs/job.ts";
import { withDiffs } from "../jobs/reviewer-brief.ts";
import { ok, refuseUnpublishable, Verification, verificationOfCommit } from "../jobs/verification.ts";
import type { Task } from "../task-state.ts";
import { mergeMessage, messageOfTasks, publishedMessage, stricterMessages } from "./commit-message.ts";

export const MOST_REWORDINGS = 2;
const HOOK_OUTPUT_CHARACTERS = 8000;

const MessageRefused = z.object({ kind: z.literal("message-refused"), message: z.string(), output: z.string() });
type MessageRefused = z.infer<typeof MessageRefused>;

const Tried = z.union([Verification, MessageRefused]);
type Tried = z.infer<typeof Tried>;

interface FinalWork {
  states: RepoStates;
  tasks: Task[];
  /** A new message for the whole change, from the agent that last edited it. */
  message?: string;
}

/**
 * Turns the work in one repo into the one commit that is checked, reviewed, approved and published. The working commits
 * under its head stay private. A message that a hook refuses is reworded.
 */
export async function makeFinalCommit(context: Context, repo: Repo, work: FinalWork): Promise<Verification> {
  let result = await tryCommit(context, repo, work, false);
  let isLastTry = false;
  for (let number = 1; result.kind === "message-refused"; number++) {
    if (isLastTry) return blockOnMessage(context, repo, result);
    const rewording = context.scope(`reword-${number}`);
    const message = await reword(rewording, repo, work.states, result);
    // An agent that has found nothing to change will not do better a second time.
    isLastTry = number === MOST_REWORDINGS || message === result.message;
    result = await tryCommit(rewording, repo, { ...work, message }, isLastTry);
  }
  return result;
}

/** No edit of the files would help. The remedy may be a branch that names a ticket, so a resume has it reworded again. */
async function blockOnMessage(context: Context, repo: Repo, { output }: MessageRefused): Promise<never> {
  await context.record("message-refused", () => context.store.startAgainOnResume());
  const branch = intendedBranch(context, repo);
  if (blamesBranch(output, branch)) throw branchRefused(context.id, branch, output);
  const remedy =
    `If it wants a ticket, put that in the branch's name with \`detritus resume ${context.id} --branch NAME\`. ` +
    "Otherwise fix the hook, then resume. Nothing is built again.";
  throw new Blocked(
    "commit-refused",
    `A hook of ${repo.name} refuses every message:\n${excerpt(output, 2000)}\n${remedy}`,
  );
}

/** The message that the final commit has or would get, unless no agent has described its change. */
export async function messageSoFar(context: Context, repo: Repo, state: RepoState, tasks: Task[]) {
  const parents = await parentsOf(repo, state);
  const { finalCommit, commitMessage } = context.store.repo(repo.name) ?? {};
  // What was written for a commit that is out already does not describe the one that goes on top of it.
  const isOut = finalCommit && (await repo.commits.contains(parents[0], finalCommit));
  if (!isOut) return commitMessage ?? messageOfTasks(context, repo, tasks);
  return parents.length > 1 ? undefined : messageOfTasks(context, repo, tasks);
}

function tryCommit(context: Context, repo: Repo, work: FinalWork, isLastTry: boolean): Promise<Tried> {
  const { store } = context;
  const state = stateOf(work.states, repo.name);
  const { head } = state;
  let written: string | undefined;

  const make = async (): Promise<Tried> => {
    const soFar = await messageSoFar(context, repo, state, work.tasks);
    written = work.message ?? soFar;
    if (store.repo(repo.name)?.finalCommit === head && written === soFar) return ok(head);
    const parents = await parentsOf(repo, state);
    const [first, merged] = parents;
    if (!merged && (await repo.commits.haveSameFiles(first, head))) return ok(first);

    const text = written ?? (merged ? mergeMessage(context, repo) : context.work.title);
    const message = await publishedMessage(context, repo, text);
    const otherMessages = (hookOutput: string) =>
      stricterMessages(context, repo, text, { hookOutput, mayShorten: isLastTry });
    const branch = intendedBranch(context, repo);
    const squashed = await repo.squash({ head, parents, branch, message, otherMessages });
    if (squashed.kind === "message-refused") {
      const output = excerpt(context.redactor.redactKnown(squashed.output), HOOK_OUTPUT_CHARACTERS);
      return { kind: "message-refused", message: withoutSignOff(message), output };
    }
    if (squashed.kind === "rejected") return verificationOfCommit(context, squashed);

    await repo.keep("final", squashed.commit);
    return refuseUnpublishable(context, repo, squashed.commit, parents);
  };

  return context.step("final-commit", Tried, make, (result) => {
    if (result.kind === "ok")
      store.updateRepo(repo.name, { finalCommit: result.commit, commitMessage: written ?? null });
  });
}

/** The commit is a merge only where the work goes on a branch that lacks the base which the work contains. */
async function parentsOf({ commits }: Repo, { base, onto = base }: RepoState): Promise<[string] | [string, string]> {
  if (onto === base || (await commits.contains(onto, base))) return [onto];
  return (await commits.contains(base, onto)) ? [base] : [onto, base];
}

/** Returns the refused message itself if the agent gives no other. */
export async function reword(
  context: Context,
  repo: Repo,
  states: RepoStates,
  refused: Omit<MessageRefused, "kind">,
): Promise<string> {
  const outcome = await runReadOnlyJob(context, {
    job: "reword",
    purpose: "finishing",
    contents: { states },
    feedback: [`The hook of ${repo.name} refused the message:\n${refused.output}`],
    extras: { commitMessage: refused.message },
    extendBrief: (workspace) => withDiffs(context, workspace, { states, changed: [repo.name] }),
  });
  return outcome.kind === "reported"
    ? withBreakingChange(outcome.report.commitMessage, refused.message)
    : refused.message;
}
