/** A refusal in a forge's own words. `newWork` says how to have the commit changed. */
export interface PushRefusal {
  pattern: RegExp;
  remedy(newWork: (change: string) => string): string;
}

/** `resume` pushes the same commit again, so only new work can change what the commit contains. */
const newWork = (workId: string, change: string) =>
  `stop this work and have it changed: \`detritus stop ${workId}\`, then \`detritus retry ${workId} "${change}"\``;

/** These hold for any remote. The first match applies. */
const remedies: [RegExp, string][] = [
  [/protected branch/i, "Allow this branch in the repository's protection rules, then resume."],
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
export function pushRemedy(output: string, workId: string, ofForge: PushRefusal[] = []): string {
  const refusal = ofForge.find(({ pattern }) => pattern.test(output));
  if (refusal) return refusal.remedy((change) => newWork(workId, change));
  return remedies.find(([pattern]) => pattern.test(output))?.[1] ?? "Fix that, then resume.";
}
