import { mkdtemp, writeFile } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Clone } from "../clone/clone.ts";
import { removeFolder } from "../files/folders.ts";
import { asLines } from "./syntax.ts";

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
  const scratch = await mkdtemp(join(clone.path, "edits-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index"), ...fixedIdentity };
    const input = await indexInfoOf(clone, commit, edits, await storeTexts(clone, scratch, edits));
    await git.read(["read-tree", commit], { env });
    await git.read(["update-index", "--add", "--replace", "-z", "--index-info"], { env, input });
    const tree = await git.read(["write-tree"], { env });
    return await git.read(["commit-tree", "--no-gpg-sign", "-p", commit, "-m", "With edits", tree], { env });
  } finally {
    await removeFolder(scratch);
  }
}

/** Stores all new texts with one process, since each proof edits every changed file. Returns their ids by path. */
async function storeTexts({ git }: Clone, scratch: string, edits: FileEdits) {
  const texts = Object.entries(edits).flatMap(([path, edit], n) =>
    edit && "text" in edit ? { path, text: edit.text, file: join(scratch, String(n)) } : [],
  );
  for (const { file, text } of texts) await writeFile(file, text);
  const input = asLines(texts.map(({ file }) => relative(git.cwd, file)));
  const ids = texts.length > 0 ? await git.read(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input }) : "";
  const blobs = ids.split("\n");
  return new Map(texts.map(({ path }, n) => [path, blobs[n]]));
}

/** The edits as `git update-index -z --index-info` reads them. */
async function indexInfoOf(clone: Clone, commit: string, edits: FileEdits, blobs: Map<string, string | undefined>) {
  const [deleted, written]: [string[], string[]] = [[], []];
  for (const [path, edit] of Object.entries(edits)) {
    const entry = (await clone.listingAt(edit && "from" in edit ? edit.from : commit)).entries.get(path);
    const blob = blobs.get(path);
    if (blob) written.push(`${entry?.startsWith("100755") ? "100755" : "100644"} ${blob}\t${path}\0`);
    else if (edit && entry) written.push(`${entry}\t${path}\0`);
    else deleted.push(`0 ${"0".repeat(commit.length)}\t${path}\0`);
  }
  return [...deleted, ...written].join("");
}
