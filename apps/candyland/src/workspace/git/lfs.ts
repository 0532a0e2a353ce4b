import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { removeFolder } from "../files/folders.ts";

/**
 * Git LFS reads its server's address from a file in a worktree, so it gets a linked worktree with only that file.
 * It is the base's, since this runs outside the sandbox and an agent's could name any folder or host.
 */
export async function transferLfsFiles(repo: ClonedRepo, command: "push" | "fetch", remote: string, commit: string) {
  const { clone, spec, context } = repo;
  const folder = await mkdtemp(join(clone.path, `lfs-${command}-`));
  const files = {
    ".lfsconfig": (await clone.readFile(spec.baseCommit, ".lfsconfig")) ?? "",
    ".git/HEAD": commit,
    ".git/commondir": clone.path,
    ".git/config.worktree": "[include]\npath = ../../config.worktree\n[core]\nbare = false\nhooksPath = .git/hooks\n",
  };
  try {
    await mkdir(join(folder, ".git"));
    for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
    return await context.git.in(folder).online(["lfs", command, remote, commit]);
  } finally {
    await removeFolder(folder);
  }
}
