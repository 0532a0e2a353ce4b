import type { Assessment } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import { listOf } from "../../text/strings.ts";
import type { RepoStates } from "../../workspace/repo-states.ts";
import type { Context } from "../context.ts";

/* The files that the user has changed in commits of their own, on the branch that `checkout` gave. */

const MOST_FILES = 50;

const ONLY_WORDS_WITHDRAW = "Your commits cannot withdraw a commitment, even if they go against it.";

/** The reasons that a run ends with when a commitment stays unmet. */
const UNMET_CODES = ["review-rounds", "commitment-missed", "commitment-partial", "unproved"];

const hasUsersEdits = ({ store }: Context): boolean => store.repos().some(({ editedByUser }) => editedByUser?.length);

/** Without this, an agent would take the user's own change for one that nobody asked for, and undo it. */
export const usersEdits = ({ store }: Context): string[] =>
  [...store.repos(), ...store.campaignRepos()].flatMap(({ name, editedByUser }) =>
    editedByUser?.length
      ? `In ${name}, the user committed changes of their own to ${listOf(editedByUser, MOST_FILES)}. They are wanted, even where the instruction does not ask for them or says otherwise. A defect in them counts like any other, but is mended without undoing them.`
      : [],
  );

/** Those files, by whether `commit` has them as the user left them. */
export async function usersFilesIn(context: Context, repo: string, commit: string) {
  const { takeover, editedByUser } = context.store.repo(repo) ?? {};
  if (!takeover || !editedByUser) return { kept: [], changed: [] };
  const differing = new Set(
    (await context.repo(repo).commits.changes(takeover.taken ?? takeover.commit, commit)).map(({ file }) => file),
  );
  return {
    kept: editedByUser.filter((file) => !differing.has(file)),
    changed: editedByUser.filter((file) => differing.has(file)),
  };
}

/** Agents may not undo the user's edits, so they cannot meet a commitment that those go against. */
export function noteUnmetBesideUsersCommits(context: Context, { verdicts }: Assessment): void {
  const unmet = verdicts.filter(({ verdict }) => verdict !== "satisfied").map(({ commitmentId }) => commitmentId);
  if (unmet.length === 0 || !hasUsersEdits(context)) return;
  const remedy = `If you want something else now, say so with \`detritus tell ${context.id} "…"\`.`;
  context.store.addNotice(`The review does not count ${listOf(unmet)} as met. ${ONLY_WORDS_WITHDRAW} ${remedy}`);
}

/** The same advice for the reason of a run that has ended, and so can no longer be told. */
export function withUsersCommitsAdvice(context: Context, ending: Ending): Ending {
  const { reason } = ending;
  if (!reason || ending.status === "done" || !UNMET_CODES.includes(reason.code) || !hasUsersEdits(context))
    return ending;
  const remedy = `Only your words can: \`detritus tell\` while a run goes on, and now \`detritus retry ${context.id} "…"\`.`;
  return { ...ending, reason: { ...reason, message: `${reason.message}\n${ONLY_WORDS_WITHDRAW} ${remedy}` } };
}

/** Tells the user which of those files are no longer as they left them. */
export async function noteChangedUsersFiles(context: Context, states: RepoStates): Promise<void> {
  await context.act("users-files", async () => {
    for (const [repo, { head }] of Object.entries(states)) {
      const { changed } = await usersFilesIn(context, repo, head);
      if (changed.length > 0)
        context.store.addNotice(
          `${repo}: since your commits, the work has changed ${listOf(changed, MOST_FILES)} again. See in the diff whether your edits are still there.`,
        );
    }
  });
}
