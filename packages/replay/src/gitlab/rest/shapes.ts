import { posix } from "node:path";
import { HOST } from "../exchange.ts";
import type { Instance } from "../instance.ts";
import type { Issue, MergeRequest, Note, Position } from "../issuables.ts";
import type { Job, Pipeline } from "../pipelines.ts";
import { ACCESS_LEVELS, type Project } from "../project.ts";

export function userJson(instance: Instance, login: string) {
  const id = instance.userId(login);
  return { id, username: login, name: login, state: "active", web_url: `http://${HOST}/${login}` };
}

/** Access through a group that the project is shared with shows in neither of the `permissions`. */
export function projectJson(project: Project, login: string) {
  const { access, groupAccess, archived } = project.settings;
  const levelJson = (role?: keyof typeof ACCESS_LEVELS) => (role ? { access_level: ACCESS_LEVELS[role] } : null);
  return {
    id: project.id,
    path: posix.basename(project.fullName),
    path_with_namespace: project.fullName,
    namespace: { path: posix.basename(project.namespace), full_path: project.namespace },
    visibility: project.settings.private ? "private" : "public",
    archived,
    merge_requests_access_level: "enabled",
    builds_access_level: project.settings.ci ? "enabled" : "disabled",
    default_branch: project.defaultBranch,
    web_url: project.webUrl,
    http_url_to_repo: project.url,
    ssh_url_to_repo: `git@${HOST}:${project.fullName}.git`,
    permissions: { project_access: levelJson(access[login]), group_access: levelJson(groupAccess[login]) },
  };
}

function issuableJson(project: Project, issue: Issue, reference: string) {
  return {
    id: issue.id,
    iid: issue.number,
    project_id: project.id,
    web_url: issue.url,
    title: issue.title,
    description: issue.body || null,
    state: issue.state === "open" ? "opened" : "closed",
    confidential: issue.confidential,
    author: userJson(project.instance, issue.author),
    assignees: [],
    labels: [],
    milestone: null,
    upvotes: 0,
    downvotes: 0,
    user_notes_count: issue.comments.length,
    references: { short: reference, relative: reference, full: project.fullName + reference },
    created_at: issue.createdAt,
    updated_at: issue.notes.at(-1)?.createdAt ?? issue.createdAt,
  };
}

export const issueJson = (project: Project, issue: Issue) => ({
  ...issuableJson(project, issue, `#${issue.number}`),
  type: "ISSUE",
  issue_type: "issue",
});

/** As a list has it: without `head_pipeline`. */
export async function mergeRequestJson(project: Project, pull: MergeRequest, isBeingChecked = pull.isBeingChecked) {
  const commit = await project.commitOf(pull);
  const isKnown = pull.state === "open" && !isBeingChecked;
  const hasConflicts = isKnown && !(commit && (await project.mergedTree(pull.base, commit)));
  return {
    ...issuableJson(project, pull, `!${pull.number}`),
    reviewers: Object.keys(pull.reviewers).map((login) => userJson(project.instance, login)),
    ...(pull.merged && { state: "merged" }),
    draft: pull.draft,
    source_branch: pull.head,
    target_branch: pull.base,
    source_project_id: (pull.fork ?? project).id,
    target_project_id: project.id,
    ...(pull.fork && { allow_collaboration: pull.allowsCollaboration }),
    sha: commit ?? null,
    merge_commit_sha: pull.mergeCommit ?? null,
    squash_commit_sha: null,
    has_conflicts: hasConflicts,
    detailed_merge_status: mergeStatus(pull, isBeingChecked, hasConflicts),
  };
}

/** Names only the first obstacle, so a draft's conflicts show in `has_conflicts` alone. */
function mergeStatus(pull: MergeRequest, isBeingChecked: boolean, hasConflicts: boolean): string {
  if (pull.state !== "open") return "not_open";
  if (isBeingChecked) return "checking";
  if (pull.draft) return "draft_status";
  if (Object.values(pull.reviewers).includes("requested_changes")) return "requested_changes";
  return hasConflicts ? "conflict" : "mergeable";
}

export function noteJson(project: Project, target: Issue, note: Note) {
  const isInThread = target.notes.some((other) => other !== note && other.discussion === note.discussion);
  const threadType = isInThread ? "DiscussionNote" : null;
  const type = note.position ? "DiffNote" : threadType;
  return {
    id: note.id,
    type,
    body: note.body,
    author: userJson(project.instance, note.author),
    created_at: note.createdAt,
    updated_at: note.createdAt,
    system: note.system ?? false,
    internal: note.internal ?? false,
    noteable_iid: target.number,
    resolvable: type !== null,
    ...(type && { resolved: note.resolved ?? false }),
    ...(note.position && { position: positionJson(note.position) }),
  };
}

const positionJson = ({ path, line, oldLine, commit }: Position) => ({
  position_type: "text",
  head_sha: commit,
  old_path: path,
  new_path: path,
  old_line: oldLine ?? null,
  new_line: line ?? null,
});

export function pipelineJson({ id, project, commit, ref, source, status }: Pipeline) {
  const webUrl = `${project.webUrl}/-/pipelines/${id}`;
  return { id, project_id: project.id, sha: commit, ref, source, status, web_url: webUrl };
}

export function jobJson(pipeline: Pipeline, { id, name, status, kind, allowFailure, downstream }: Job) {
  return {
    id,
    name,
    status,
    stage: "test",
    allow_failure: allowFailure ?? false,
    ...(status === "failed" && { failure_reason: "script_failure" }),
    web_url: `${pipeline.project.webUrl}/-/jobs/${id}`,
    pipeline: pipelineJson(pipeline),
    ...(kind === "bridge" && { downstream_pipeline: downstream ? pipelineJson(downstream) : null }),
  };
}

export function statusJson({ id: pipelineId, commit, ref }: Pipeline, job: Job) {
  return {
    id: job.id,
    name: job.name,
    status: job.status,
    sha: commit,
    ref,
    pipeline_id: pipelineId,
    allow_failure: job.allowFailure ?? false,
    description: job.description ?? null,
    target_url: null,
  };
}
