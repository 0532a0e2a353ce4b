import { z } from "zod";
import type { RawRequest, Reply } from "../forge/exchange.ts";
import { type Account, Refusal } from "./exchange.ts";
import type { HostedRepo, Issue, Pull } from "./hosted-repo.ts";

const Query = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });
const RepoName = z.object({ owner: z.string(), name: z.string().optional(), repo: z.string().optional() });
const NewComment = z.object({ subjectId: z.string(), body: z.string() });
const NewPull = z.object({
  repositoryId: z.string(),
  title: z.string(),
  body: z.string().optional(),
  headRefName: z.string(),
  baseRefName: z.string(),
  draft: z.boolean().optional(),
});

interface Call {
  query: string;
  variables: Record<string, unknown>;
  login: string;
  /** The repo of that name, or else the one that the variables name. A repo's node id is its full name. */
  repo(fullName?: string): HostedRepo;
}

/** There is no GraphQL engine here: each operation of `gh` or Candyland gets, by name, the fields that its versions read. */
const OPERATIONS: Record<string, (call: Call) => object | Promise<object>> = {
  UserCurrent: ({ login }) => ({ viewer: { login } }),

  RepositoryInfo: ({ repo, login }) => ({ repository: repoNode(repo(), login) }),

  RepositoryNetwork: ({ query, repo, login }) => {
    const asked = [...query.matchAll(/(repo_\d+): repository\(owner: "(.+?)", name: "(.+?)"\)/g)];
    const repos = asked.map(([, alias, owner, name]) => [alias, repoNode(repo(`${owner}/${name}`), login)]);
    return { viewer: { login }, ...Object.fromEntries(repos) };
  },

  PullRequestForBranch: ({ repo, variables }) => {
    const nodes = repo()
      .pulls.filter(({ head }) => head === variables.headRefName)
      .map((pull) => threadNode(repo(), pull));
    return { repository: { pullRequests: { nodes }, defaultBranchRef: { name: repo().defaultBranch } } };
  },

  PullRequestCreate: async ({ repo, variables, login }) => {
    const { repositoryId, headRefName: head, baseRefName: base, ...fields } = NewPull.parse(variables.input);
    const pull = await repo(repositoryId).openPull({ ...fields, head, base, author: login });
    return { createPullRequest: { pullRequest: threadNode(repo(repositoryId), pull) } };
  },

  SetDraft: (call) => {
    const { repo, thread } = threadById(call, call.variables.id);
    const draft = call.query.includes("convertPullRequestToDraft");
    if (draft && !repo.settings.drafts)
      throw new Refusal(422, "Draft pull requests are not supported in this repository.");
    repo.pull(thread.number).draft = draft;
    return {};
  },

  IssueByNumber: ({ repo, variables }) => ({
    repository: { hasIssuesEnabled: true, issue: threadNode(repo(), repo().thread(Number(variables.number))) },
  }),

  IssueProjectItems: () => ({ repository: { issue: { projectItems: { nodes: [] } } } }),

  CommentsForIssue: (call) => ({ node: { comments: commentsNode(threadById(call, call.variables.id).thread) } }),

  CommentCreate: (call) => {
    const { subjectId, body } = NewComment.parse(call.variables.input);
    const { repo, thread } = threadById(call, subjectId);
    const { id } = repo.comment(thread.number, body, call.login);
    return { addComment: { commentEdge: { node: { url: `${thread.url}#issuecomment-${id}` } } } };
  },
};

export async function serveGraphql(request: RawRequest, { login }: Account, repos: HostedRepo[]): Promise<Reply> {
  const { query, variables } = Query.parse(JSON.parse(request.body.toString()));
  const name = /^\s*(?:query|mutation) (\w+)/m.exec(query)?.[1] ?? "";
  const repo = (fullName = repoNamedIn(variables)) => {
    const found = repos.find((candidate) => candidate.fullName === fullName);
    if (!found) throw new Refusal(404, `Could not resolve to a Repository with the name '${fullName}'.`);
    return found;
  };
  try {
    const operation = OPERATIONS[name];
    if (!operation) throw new Refusal(501, `The fake GitHub does not know this operation: ${query}`);
    return { status: 200, body: { data: await operation({ query, variables: variables ?? {}, login, repo }) } };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const type = error.status === 404 ? "NOT_FOUND" : "UNPROCESSABLE";
    return { status: 200, body: { errors: [{ type, message: error.errors?.[0]?.message ?? error.message }] } };
  }
}

function repoNamedIn(variables: unknown): string {
  const { owner, name, repo } = RepoName.parse(variables);
  return `${owner}/${name ?? repo}`;
}

function threadById(call: Call, id: unknown) {
  const [fullName, number] = String(id).split("#");
  const repo = call.repo(fullName);
  return { repo, thread: repo.thread(Number(number)) };
}

function repoNode(repo: HostedRepo, login: string) {
  return {
    id: repo.fullName,
    name: repo.name,
    owner: { login: repo.owner },
    isPrivate: repo.settings.private,
    hasIssuesEnabled: true,
    viewerPermission: repo.takesPushesFrom(login) ? "WRITE" : "READ",
    defaultBranchRef: { name: repo.defaultBranch },
  };
}

function threadNode(repo: HostedRepo, thread: Issue | Pull) {
  const { number, url, title, body, createdAt } = thread;
  return {
    __typename: "head" in thread ? "PullRequest" : "Issue",
    id: `${repo.fullName}#${number}`,
    number,
    url,
    title,
    body,
    createdAt,
    state: thread.state.toUpperCase(),
    author: { login: thread.author },
    comments: commentsNode(thread),
    ...("head" in thread && { headRefName: thread.head, baseRefName: thread.base, isDraft: thread.draft }),
  };
}

function commentsNode({ comments }: Issue) {
  const nodes = comments.map(({ author, body, createdAt }) => ({
    author: { login: author },
    authorAssociation: "NONE",
    body,
    createdAt,
  }));
  return { nodes, totalCount: nodes.length };
}
