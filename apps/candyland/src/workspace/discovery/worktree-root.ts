import { readdirSync } from "node:fs";
import { decodeText } from "../../text/strings.ts";
import type { Root } from "../clone/root.ts";
import { readWithin } from "../files/regular-file.ts";
import { hasTrustedIndex } from "../worktrees/reuse.ts";
import { startOf } from "../worktrees/start-commit.ts";
import type { Worktree } from "../worktrees/worktree.ts";

/** A worktree's tracked files as they are now. Links are not followed, since an agent may have made them. */
export function rootOfWorktree(worktree: Worktree): Root {
  const read = async (path: string) => {
    const bytes = readWithin(worktree.path, path);
    return bytes && decodeText(bytes);
  };
  return { files: readdirSync(worktree.path), read, paths: () => trackedPaths(worktree) };
}

async function trackedPaths(worktree: Worktree): Promise<string[]> {
  const start = hasTrustedIndex(worktree.gitFolder) ? startOf(worktree) : undefined;
  return start ? (await worktree.clone.listingAt(start)).paths : worktree.listFiles("--cached", "--deduplicate");
}
