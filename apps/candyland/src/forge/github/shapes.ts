import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import type { OpenedPr } from "../forge.ts";

export const apiPathOf = ({ owner, name }: HostedRepo) => `repos/${owner}/${name}`;

/** Starts a draft's title where drafts are unavailable. */
export const DRAFT_PREFIX = "[Draft] ";

export const User = z.object({ login: z.string() });

export const Repository = z.object({
  full_name: z.string().optional(),
  archived: z.boolean().optional(),
  private: z.boolean().default(true),
  visibility: z.string().optional(),
  permissions: z.object({ push: z.boolean().optional() }).optional(),
});

/** An internal repository is `private` too. */
export function visibilityOf(repository: z.infer<typeof Repository>): HostedRepo["visibility"] {
  if (repository.visibility === "internal") return "internal";
  return repository.private ? "private" : "public";
}

export const withoutDraftMark = (title: string) =>
  title.startsWith(DRAFT_PREFIX) ? title.slice(DRAFT_PREFIX.length) : title;

export const Pull = z.object({
  html_url: z.string(),
  number: z.number(),
  draft: z.boolean().default(false),
  state: z.enum(["open", "closed"]).default("open"),
  merged_at: z.string().nullish(),
});

export const openedPr = ({ html_url, number, draft, state, merged_at }: z.infer<typeof Pull>): OpenedPr => ({
  url: html_url,
  number,
  draft,
  state: merged_at ? "merged" : state,
});

export const PullNode = Pull.extend({ node_id: z.string(), title: z.string() });

/** `repo` is null once a fork has been deleted. */
const PullEnd = z.object({
  ref: z.string(),
  sha: z.string().default(""),
  repo: z.object({ full_name: z.string(), clone_url: z.string().optional() }).nullish(),
});

export const PullDetails = Pull.extend({
  title: z.string(),
  body: z.string().nullish(),
  head: PullEnd,
  base: PullEnd,
  /** Before the merge, this names a trial merge. */
  merge_commit_sha: z.string().nullish(),
  mergeable: z.boolean().nullish(),
  maintainer_can_modify: z.boolean().optional(),
});

export const Issue = z.object({
  html_url: z.string(),
  number: z.number(),
  title: z.string(),
  body: z.string().nullish(),
  pull_request: z.unknown().optional(),
});

/** `user` is null once the account has been deleted. */
export const Comment = z.object({
  id: z.number(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  created_at: z.string().nullish(),
  submitted_at: z.string().nullish(),
  author_association: z.string().optional(),
});
export type Comment = z.infer<typeof Comment>;

export const PullReview = Comment.extend({ state: z.string() });
export const ReviewComment = Comment.extend({
  path: z.string(),
  line: z.number().nullish(),
  original_line: z.number().nullish(),
  diff_hunk: z.string().nullish(),
  in_reply_to_id: z.number().nullish(),
});
export type ReviewComment = z.infer<typeof ReviewComment>;

const text = z.string().nullish();

/** A job of GitHub Actions is also a check run, with the same id. */
const ActionsJob = z.object({ id: z.number(), name: z.string(), status: z.string(), conclusion: text });
export const ActionsJobs = z.object({ jobs: z.array(ActionsJob) }).transform((page) => page.jobs);

const GitHubCheckRun = ActionsJob.extend({
  check_suite: z.object({ id: z.number() }),
  output: z.object({ title: text, summary: text, text }).nullish(),
  app: z.object({ slug: z.string().optional() }).nullish(),
});
export type GitHubCheckRun = z.infer<typeof GitHubCheckRun>;
export const GitHubCheckRuns = z.object({ check_runs: z.array(GitHubCheckRun) }).transform((page) => page.check_runs);

const WorkflowRun = z.object({
  id: z.number(),
  name: text,
  path: z.string(),
  workflow_id: z.number(),
  event: z.string(),
  check_suite_id: z.number(),
  run_attempt: z.number().optional(),
  status: z.string(),
  conclusion: text,
  html_url: z.string(),
});
export type WorkflowRun = z.infer<typeof WorkflowRun>;
export const WorkflowRuns = z.object({ workflow_runs: z.array(WorkflowRun) }).transform((page) => page.workflow_runs);

const CommitStatus = z.object({ id: z.number(), context: z.string(), state: z.string(), description: text });
export type CommitStatus = z.infer<typeof CommitStatus>;
export const CommitStatuses = z.object({ statuses: z.array(CommitStatus) }).transform((page) => page.statuses);

export const Permission = z.object({ permission: z.string() });
