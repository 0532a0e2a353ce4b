import { listOf } from "../../text/strings.ts";
import type { RepoStates } from "../../workspace/repo-states.ts";
import type { Context } from "../context.ts";

/* The files that the user has changed in commits of their own, on the branch that `checkout` gave. */

const MOST_FILES = 50;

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
