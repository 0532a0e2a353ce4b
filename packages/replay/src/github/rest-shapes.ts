import { HOST } from "./exchange.ts";
import type { Comment, HostedRepo, Issue, Pull } from "./hosted-repo.ts";

export function repoJson(repo: HostedRepo, login: string) {
  return {
    name: repo.name,
    full_name: repo.fullName,
    owner: { login: repo.owner },
    private: repo.settings.private,
    archived: false,
    html_url: repo.webUrl,
    clone_url: repo.url,
    default_branch: repo.defaultBranch,
    permissions: { admin: false, push: repo.takesPushesFrom(login), pull: true },
  };
}

export function issueJson(issue: Issue | Pull) {
  return {
    number: issue.number,
    html_url: issue.url,
    title: issue.title,
    body: issue.body || null,
    state: issue.state,
    user: { login: issue.author },
    labels: [],
    comments: issue.comments.length,
    created_at: issue.createdAt,
    ...("head" in issue && { pull_request: { html_url: issue.url } }),
  };
}

export function pullJson(repo: HostedRepo, pull: Pull, branches: Record<string, string>) {
  const { pull_request: _link, ...issue } = issueJson(pull);
  const end = (ref: string) => ({
    ref,
    label: `${repo.owner}:${ref}`,
    sha: branches[ref],
    repo: { full_name: repo.fullName },
  });
  return {
    ...issue,
    node_id: `${repo.fullName}#${pull.number}`,
    draft: pull.draft,
    merged: pull.merged,
    merged_at: pull.merged ? pull.createdAt : null,
    merge_commit_sha: pull.mergeCommit ?? branches[pull.head],
    head: { ...end(pull.head), ...(pull.fork && { repo: forkJson(pull.fork) }) },
    base: end(pull.base),
  };
}

const forkJson = (fullName: string) => ({ full_name: fullName, clone_url: `http://${HOST}/${fullName}.git` });

export function commentJson(thread: Issue, { id, author, body, createdAt }: Comment) {
  return { id, body, user: { login: author }, created_at: createdAt, html_url: `${thread.url}#issuecomment-${id}` };
}
