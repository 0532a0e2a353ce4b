import type { Dialect } from "../dialect.ts";

export const pushRefusals: Dialect["pushRefusals"] = [
  {
    pattern: /PUSH BLOCKED: Secrets detected/i,
    remedy: (newWork) =>
      `GitLab found a secret in the change. If it is real, revoke it. Then ${newWork("Remove the secret")}.`,
  },
  {
    pattern: /is larger than the allowed size|blobs which exceed/i,
    remedy: (newWork) => `A file is too large for this project, so ${newWork("Remove the large file")}.`,
  },
  {
    pattern: /does not follow the pattern|contains the forbidden pattern|must be signed|cannot push commits for/i,
    remedy: () => "Meet the project's push rule that is named above, or get an exception to it, then resume.",
  },
  {
    pattern: /not allowed to upload code\./i,
    remedy: () => "Log glab in with a token that has the scopes `api` and `write_repository`, then resume.",
  },
];
