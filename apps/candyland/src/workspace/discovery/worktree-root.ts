import { closeSync, readdirSync, readFileSync } from "node:fs";
import { decodeText } from "../../text/strings.ts";
import type { Root } from "../clone/root.ts";
import { openWithin } from "../files/regular-file.ts";
import type { Worktree } from "../worktrees/worktree.ts";

/** A worktree's tracked files as they are now. Links are not followed, since an agent may have made them. */
export function rootOfWorktree(worktree: Worktree): Root {
  const read = async (path: string) => {
    const file = openWithin(worktree.path, path);
    if (file === undefined) return undefined;
    try {
      return decodeText(readFileSync(file));
    } finally {
      closeSync(file);
    }
  };
  return { files: readdirSync(worktree.path), read, paths: () => worktree.listFiles("--cached", "--deduplicate") };
}
