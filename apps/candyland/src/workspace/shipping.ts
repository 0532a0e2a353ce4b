import { Blocked } from "../faults.ts";
import { type Git, outputOf } from "./git.ts";
import type { Repo } from "./repo.ts";

const remedies: [RegExp, string][] = [
  [/workflow.{0,3} scope/i, "Run `gh auth refresh --scopes workflow`"],
  [/protected branch|GH006|GH013|rule violation/i, "Allow this branch in the repository's protection rules"],
  [
    /non-fast-forward|fetch first/i,
    "Someone else has pushed to this branch, and Candyland never forces a push. Delete or rename it",
  ],
  [/error: 403|HTTP 403|^(remote|ERROR): .*(permission|denied|access)/im, "Get write access to the repository"],
  [/\[remote rejected\]/, "Mend what the remote objects to"],
  [
    /failed to push some refs/,
    "The pre-push hook refused it, and Candyland never skips a hook. Mend what it objects to",
  ],
];

/** Pushes exactly `commit`, never by force, and through the repo's pre-push hook. */
export async function pushBranch(repo: Repo, remote: string, commit: string, branch: string): Promise<void> {
  const pushWith = async (git: Git) => {
    const lfs = repo.spec.usesLfs ? [["lfs", "push", remote, commit]] : [];
    const push = [
      "push",
      "--no-follow-tags",
      "--recurse-submodules=no",
      "--",
      remote,
      `${commit}:refs/heads/${branch}`,
    ];
    for (const args of [...lfs, push]) {
      const result = await git.online(args);
      if (result.code === 0) continue;
      const output = outputOf(result);
      const remedy = remedies.find(([pattern]) => pattern.test(output))?.[1] ?? "Mend that";
      throw new Blocked(
        "push-refused",
        `The push of ${branch} to ${remote} was refused:\n${output}\n${remedy}, then resume.`,
      );
    }
  };
  if ((await repo.takeover()).hooks.length === 0 && !repo.spec.usesLfs) return pushWith(repo.clone.git);
  await repo.inCleanRoom(commit, async (worktree) => {
    await repo.furnishForHooks(worktree);
    await pushWith(worktree.git);
  });
}

/** Writes `commit` to a branch of the user's own repository. */
export async function handOverBranch(repo: Repo, commit: string, branch: string): Promise<void> {
  const ref = `refs/candyland/${repo.context.workId}/delivered`;
  await repo.clone.git.read(["update-ref", ref, commit]);
  await repo.checkout.receiveBranch(repo.clone.path, ref, branch);
}
