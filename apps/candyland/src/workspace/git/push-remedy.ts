/** `resume` pushes the same commit again, so only new work can change what the commit contains. */
const newWork = (workId: string, change: string) =>
  `stop this work and have it changed: \`detritus stop ${workId}\`, then \`detritus run --from ${workId} "${change}"\``;

/** The first match applies. GH013 covers every repository rule, so the specific rules come before it. */
const remedies = (workId: string): [RegExp, string][] => [
  [
    /GITHUB PUSH PROTECTION|push cannot contain secrets|GH009/i,
    "GitHub found a secret in the change. If it is real, revoke it; then " +
      `${newWork(workId, "Remove the secret")}. If it is not, allow it at the link above, then resume.`,
  ],
  [
    /GH001|exceeds GitHub's file size limit/,
    `A file is too large for GitHub, so ${newWork(workId, "Remove the large file")}.`,
  ],
  [
    /GH007/,
    "GitHub refuses commits that show your private email address. Allow that in your account's email settings, then resume.",
  ],
  [/workflow.{0,3} scope/i, "Run `gh auth refresh --scopes workflow`, then resume."],
  [/protected branch|GH006/i, "Allow this branch in the repository's protection rules, then resume."],
  [/GH013|rule violation/i, "Meet the repository's rule that is named above, or get an exception to it, then resume."],
  [
    /non-fast-forward|fetch first/i,
    "Someone else has pushed to this branch, and Candyland never forces a push. Delete or rename it, then resume.",
  ],
  [
    /error: 403|HTTP 403|^(remote|ERROR): .*(permission|denied|access)/im,
    "Get write access to the repository, then resume.",
  ],
  [/\[remote rejected\]/, "Fix what the remote objects to, then resume."],
];

/** What a person can do about a push that was refused with this output. */
export const pushRemedy = (output: string, workId: string): string =>
  remedies(workId).find(([pattern]) => pattern.test(output))?.[1] ?? "Fix that, then resume.";
