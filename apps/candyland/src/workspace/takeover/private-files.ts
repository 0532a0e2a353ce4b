import { attachmentFinder } from "../checks/attached-files.ts";
import { earlierTexts } from "../checks/unpublishable.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";
import { contentsOf, newFilesIn } from "../git/new-files.ts";
import { filesToCopy } from "../setup/copied-files.ts";

/* What a worktree may hold, and the user's branch must not. */

/** git ignores the files that were copied from the checkout, such as `.env`, but an agent may have added one by force. */
export async function copiedFilesIn({ clone, checkout, spec }: ClonedRepo, commit: string, parent: string) {
  const copied = new Set(await filesToCopy(checkout, spec.settings.copy));
  const changes = await new Commits(clone).changes(parent, commit);
  return changes.filter(({ status, file }) => status === "A" && copied.has(file)).map(({ file }) => file);
}

/** The files of `commit` that hold an attachment which may not be committed, and which none of `parents` has. */
export async function filesWithAttachments(repo: ClonedRepo, commit: string, parents: string[]): Promise<string[]> {
  const { git } = repo.clone;
  const attachments = repo.context.attachments();
  if (attachments.every(({ mayBeCommitted }) => mayBeCommitted)) return [];
  const files = await newFilesIn(repo.clone, commit, parents);
  // Delivered work has no new files, and `gc` may have deleted its attachments.
  if (files.length === 0) return [];

  const attachmentsIn = attachmentFinder(git, attachments, parents);
  const found: string[] = [];
  for await (const [file, text] of contentsOf(repo.clone, files, repo.spec.usesLfs)) {
    if ((await attachmentsIn(text, () => earlierTexts(git, file))).length > 0) found.push(file.path);
  }
  return found.sort();
}
