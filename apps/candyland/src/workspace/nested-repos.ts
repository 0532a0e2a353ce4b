import type { Git } from "./git.ts";

/** A changed gitlink in `git status --porcelain=v2`: how it is staged, whether its own files changed, and its path. */
const changedGitlink = /^1 (?<staged>.). S.(?<files>.). (?:\S+ ){5}(?<path>.+)$/s;

/** Work inside a nested repository, which a commit of the outer one would leave behind without a word. */
export async function nestedRepoFaults(git: Git): Promise<string[]> {
  const status = ["status", "--porcelain=v2", "-z", "--no-renames", "--untracked-files=no", "--ignore-submodules=none"];
  const gitlinks = (await git.list(status))
    .map((entry) => entry.match(changedGitlink)?.groups)
    .filter((groups) => groups !== undefined);
  if (gitlinks.length === 0) return [];
  const declared = (await git.readIfAny(["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"])) ?? "";
  return gitlinks.flatMap(({ staged, files, path }) => {
    if (staged === "A" && !declared.includes(`\n${path}\0`)) {
      const remedy = "Run `git rm --cached -f` on it, and delete its .git or the whole folder.";
      return `${path} is a git repository of its own, so its files would not be committed. ${remedy}`;
    }
    const remedy = "Undo them; if the work needs them, escalate.";
    return files === "M" ? `Edits inside the submodule ${path} cannot be delivered from this repo. ${remedy}` : [];
  });
}
