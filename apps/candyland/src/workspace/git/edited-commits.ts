import { randomUUID } from "node:crypto";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Clone } from "../clone/clone.ts";

/** By path: the file as another commit has it, a new text, or null to delete it. */
export type FileEdits = Record<string, { from: string } | { text: string } | null>;

/** With a fixed author and time, the same edits give the same commit, for which set-up's result may be cached. */
const fixedIdentity = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "Candyland"],
    [`GIT_${who}_EMAIL`, "candyland@localhost"],
    [`GIT_${who}_DATE`, "2000-01-01T00:00:00Z"],
  ]),
);

/** Makes a commit that is never published: `commit` with these edits. */
export async function commitWithEdits(clone: Clone, commit: string, edits: FileEdits): Promise<string> {
  if (Object.keys(edits).length === 0) return commit;
  const { git } = clone;

  const [deleted, written]: [string[], string[]] = [[], []];
  for (const [path, edit] of Object.entries(edits)) {
    const entry = (await clone.listingAt(edit && "from" in edit ? edit.from : commit)).entries.get(path);
    if (edit && "text" in edit) {
      const blob = await git.read(["hash-object", "-w", "--no-filters", "--stdin"], { input: edit.text });
      written.push(`${entry?.startsWith("100755") ? "100755" : "100644"} ${blob}\t${path}\0`);
    } else if (edit && entry) written.push(`${entry}\t${path}\0`);
    else deleted.push(`0 ${"0".repeat(commit.length)}\t${path}\0`);
  }

  const env = { GIT_INDEX_FILE: join(clone.path, `index-${randomUUID()}`), ...fixedIdentity };
  try {
    await git.read(["read-tree", commit], { env });
    await git.read(["update-index", "--add", "--replace", "-z", "--index-info"], {
      env,
      input: [...deleted, ...written].join(""),
    });
    const tree = await git.read(["write-tree"], { env });
    return await git.read(["commit-tree", "--no-gpg-sign", "-p", commit, "-m", "With edits", tree], { env });
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}
