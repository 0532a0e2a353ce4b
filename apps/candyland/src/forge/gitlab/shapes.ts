import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import type { OpenedPr } from "../forge.ts";

export const apiPathOf = ({ owner, name }: HostedRepo) => `projects/${encodeURIComponent(`${owner}/${name}`)}`;

export const mergeRequestPath = (repo: HostedRepo, number: number) => `${apiPathOf(repo)}/merge_requests/${number}`;

const text = z.string().nullish();

export const User = z.object({ id: z.number(), username: z.string(), is_admin: z.boolean().nullish() });

export const Member = z.object({ access_level: z.number(), state: text });

export const Project = z.object({
  path_with_namespace: z.string(),
  http_url_to_repo: text,
  archived: z.boolean().nullish(),
  visibility: z.enum(["public", "internal", "private"]).default("private"),
  repository_access_level: text,
  issues_access_level: text,
  builds_access_level: text,
  merge_requests_access_level: text,
  permissions: z.object({ project_access: Member.nullish(), group_access: Member.nullish() }).nullish(),
});

/** A project that others can see may keep its repository or its issues to its members. */
export const visibilityOf = (project: z.infer<typeof Project>, feature: "repository" | "issues") =>
  project[`${feature}_access_level`] === "private" ? "private" : project.visibility;

export const Token = z.object({ scopes: z.array(z.string()) });

export const Pipeline = z.object({
  id: z.number(),
  project_id: z.number(),
  sha: z.string(),
  ref: text,
  status: z.string(),
  web_url: text,
  yaml_errors: text,
});
export type Pipeline = z.infer<typeof Pipeline>;

/** A job, a job that triggers another pipeline, or a status that an outside service gave. */
export const Job = z.object({
  id: z.number(),
  name: z.string(),
  status: z.string(),
  allow_failure: z.boolean().nullish(),
  failure_reason: text,
  description: text,
  pipeline_id: z.number().nullish(),
  downstream_pipeline: Pipeline.nullish(),
});
export type Job = z.infer<typeof Job>;

export const Commit = z.object({ parent_ids: z.array(z.string()) });

export const MergeRequest = z.object({
  iid: z.number(),
  web_url: z.string(),
  title: z.string(),
  description: text,
  /** It is locked for the moment of a merge. */
  state: z.enum(["opened", "locked", "closed", "merged"]),
  draft: z.boolean(),
  source_branch: z.string(),
  target_branch: z.string(),
  /** Null once a fork has been deleted. */
  source_project_id: z.number().nullable(),
  target_project_id: z.number(),
  allow_collaboration: z.boolean().nullish(),
  sha: text,
  merge_commit_sha: text,
  squash_commit_sha: text,
  has_conflicts: z.boolean().nullish(),
  detailed_merge_status: text,
  head_pipeline: Pipeline.nullish(),
});
export type MergeRequest = z.infer<typeof MergeRequest>;

export const openedPr = ({ web_url, iid, draft, state }: MergeRequest): OpenedPr => ({
  url: web_url,
  number: iid,
  draft,
  state: state === "opened" || state === "locked" ? "open" : state,
});

export const isFromFork = (request: MergeRequest) => request.source_project_id !== request.target_project_id;

/** The start of its title is what makes a merge request a draft. */
export const draftMarkOf = (title: string) => title.match(/^(\s*(draft:|\[draft\]|\(draft\))\s*)+/i)?.[0] ?? "";

export const withoutDraftMark = (title: string) => title.slice(draftMarkOf(title).length);

export const Approvals = z.object({ approved_by: z.array(z.object({ user: User })).default([]) });

export const Reviewer = z.object({ user: User, state: z.string() });

export const Issue = z.object({
  iid: z.number(),
  web_url: z.string(),
  title: z.string(),
  description: text,
  confidential: z.boolean().nullish(),
});

const Position = z.object({
  new_path: text,
  old_path: text,
  new_line: z.number().nullish(),
  old_line: z.number().nullish(),
  head_sha: text,
});
export type Position = z.infer<typeof Position>;

export const Note = z.object({
  id: z.number(),
  body: z.string(),
  author: User.nullish(),
  created_at: text,
  /** GitLab's own, such as "added 1 commit". */
  system: z.boolean().nullish(),
  internal: z.boolean().nullish(),
  resolved: z.boolean().nullish(),
  position: Position.nullish(),
});
export type Note = z.infer<typeof Note>;

export const Discussion = z.object({ id: z.string(), individual_note: z.boolean(), notes: z.array(Note) });

export const FileDiff = z.object({ new_path: z.string(), diff: z.string() });
export type FileDiff = z.infer<typeof FileDiff>;
