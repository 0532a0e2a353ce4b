import { Blocked } from "../../errors.ts";
import type { Clone } from "../clone/clone.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";
import { commitWithEdits, type FileEdits } from "../git/edited-commits.ts";
import { copiedFilesIn, filesWithAttachments } from "./private-files.ts";

interface Parts {
  /** The commit that the work changes. */
  parent: string;
  /** The last commit of the user's own that the work has taken in. What it holds is the user's to publish. */
  takenIn: string | undefined;
  /** The work's own commit, without unfinished edits. */
  head: string;
  first: string;
  /** These are merged into `first`. */
  commits: string[];
}

/** One tree with all parts of a piece of work. Where they conflict, it has conflict markers. It needs no worktree. */
export async function treeOfWork(repo: ClonedRepo, parts: Parts) {
  const conflicts: string[] = [];
  let all = parts.first;
  for (const commit of parts.commits) {
    const merged = await mergeWithMarkers(repo.clone, all, commit);
    all = merged.commit;
    conflicts.push(...merged.conflicts);
  }
  return { ...(await withoutPrivateFiles(repo, all, parts)), conflicts: [...new Set(conflicts)] };
}

async function mergeWithMarkers(clone: Clone, ours: string, theirs: string) {
  const commits = new Commits(clone);
  if (await commits.contains(theirs, ours)) return { commit: theirs, conflicts: [] };

  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const result = await clone.git.tryRun(args);
  const [tree, ...conflicts] = result.stdout.split("\0").filter(Boolean);
  if (/^usage: git merge-tree|unknown rev --write-tree/m.test(result.stderr))
    throw new Blocked("git-program", "Putting several tasks on one branch needs git 2.38 or later.");
  if (!tree || (result.code !== 0 && result.code !== 1)) throw clone.git.failure(args, result);
  return { commit: await commits.withParents(tree, [ours, theirs], "Merge unfinished work"), conflicts };
}

/** A file that holds an attachment goes back to its last version without one, if it has any. */
async function withoutPrivateFiles(repo: ClonedRepo, commit: string, { parent, takenIn, head }: Parts) {
  const parents = takenIn ? [parent, takenIn] : [parent];
  const withAttachments = await filesWithAttachments(repo, commit, parents);
  const inHeadToo = withAttachments.length > 0 ? await filesWithAttachments(repo, head, parents) : [];

  const edits: FileEdits = {};
  for (const file of withAttachments) edits[file] = { from: inHeadToo.includes(file) ? parent : head };
  for (const file of await copiedFilesIn(repo, commit, parent)) edits[file] = null;
  return { tree: await repo.clone.treeOf(await commitWithEdits(repo.clone, commit, edits)), withAttachments };
}
