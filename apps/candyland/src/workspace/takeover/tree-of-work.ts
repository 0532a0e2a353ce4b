import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Blocked } from "../../errors.ts";
import type { Clone } from "../clone/clone.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";
import { filesToCopy } from "../setup/copied-files.ts";

interface Parts {
  /** The commit that the work changes. */
  parent: string;
  first: string;
  /** These are merged into `first`. */
  commits: string[];
}

/** One tree with all parts of a piece of work. Where they conflict, it has conflict markers. It needs no worktree. */
export async function treeOfWork(repo: ClonedRepo, { parent, first, commits }: Parts) {
  const conflicts: string[] = [];
  let head = first;
  for (const commit of commits) {
    const merged = await mergeWithMarkers(repo.clone, head, commit);
    head = merged.commit;
    conflicts.push(...merged.conflicts);
  }
  return { tree: await withoutCopiedFiles(repo, parent, head), conflicts: [...new Set(conflicts)] };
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

/** git ignores the files that were copied from the checkout, such as `.env`, but an agent may have added one by force. */
async function withoutCopiedFiles({ clone, checkout, spec }: ClonedRepo, parent: string, head: string) {
  const copied = new Set(await filesToCopy(checkout, spec.settings.copy));
  const changes = await new Commits(clone).changes(parent, head);
  const added = changes.filter(({ status, file }) => status === "A" && copied.has(file));
  if (added.length === 0) return clone.treeOf(head);

  const env = { GIT_INDEX_FILE: join(clone.path, `index-${randomUUID()}`) };
  // An entry with the mode 0 is removed.
  const input = added.map(({ file }) => `0 ${"0".repeat(head.length)}\t${file}\0`).join("");
  try {
    await clone.git.read(["read-tree", head], { env });
    await clone.git.read(["update-index", "-z", "--index-info"], { env, input });
    return await clone.git.read(["write-tree"], { env });
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}
