import { z } from "zod";

export const PullRequest = z.object({
  repo: z.string(),
  url: z.string(),
  number: z.number(),
  draft: z.boolean(),
  state: z.enum(["open", "merged", "closed"]),
  checks: z
    .enum(["passing", "failing", "pending", "none"])
    .nullish()
    .describe("Null until they have been read, and whenever they cannot be."),
  review: z
    .enum(["approved", "changes-requested", "none"])
    .nullish()
    .describe("Null until it has been read, and whenever it cannot be."),
  followStopped: z.string().nullish().describe("Why it is no longer followed, though it is open."),
});
export type PullRequest = z.infer<typeof PullRequest>;

/** The text of a pull request that waits for approval. */
export const ProposedPr = z.object({
  workId: z.string().describe("The work that waits for approval."),
  repo: z.string(),
  title: z.string(),
  description: z.string().describe("The first part of `body`, which an agent wrote."),
  body: z.string(),
});
export type ProposedPr = z.infer<typeof ProposedPr>;

export const Branch = z.object({ repo: z.string(), name: z.string(), commit: z.string() });
export type Branch = z.infer<typeof Branch>;

export const RepoDiff = z.object({
  workId: z.string().describe("The work itself, or a run of it that waits for approval."),
  repo: z.string(),
  taskId: z.string().nullable().describe("Before integration there is one diff for each task."),
  base: z.string(),
  commit: z.string(),
  patch: z.string(),
  truncated: z.boolean(),
  proposedPr: ProposedPr.optional().describe("If this waits for approval: what its pull request will say."),
});
export type RepoDiff = z.infer<typeof RepoDiff>;
