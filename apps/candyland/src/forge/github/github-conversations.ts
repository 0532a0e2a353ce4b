import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import type { Conversations, JobId, PrComment, PrStatus, Reply, ReviewDecision, Thread } from "../conversations.ts";
import { noSuchPr } from "../shared/accounts.ts";
import { isDeclined, PAGE_SIZE, pagesOf, unlessDeclined } from "../shared/api-client.ts";
import { byWriters, isOnlyPraise, markFor, OWN_MARK } from "../shared/comments.ts";
import { webUrlOf } from "../shared/urls.ts";
import type { Gh } from "./gh.ts";
import { ACTIONS, currentChecks } from "./remote-checks.ts";
import {
  ActionsJobs,
  apiPathOf,
  Comment,
  CommitStatuses,
  type GitHubCheckRun,
  GitHubCheckRuns,
  Issue,
  openedPr,
  Permission,
  PullDetails,
  PullReview,
  Repository,
  ReviewComment,
  visibilityOf,
  type WorkflowRun,
  WorkflowRuns,
  withoutDraftMark,
} from "./shapes.ts";

const ISSUE_URL =
  /^https?:\/\/(?:www\.)?(?<host>[^/]+)\/(?<owner>[\w.-]+)\/(?<name>[\w.-]+)\/issues\/(?<number>\d+)\/?(?:[#?].*)?$/;

const commentOf = (kind: string, { id, user, body, created_at, submitted_at }: Comment): PrComment => ({
  id: `${kind}-${id}`,
  author: user?.login ?? "",
  text: body?.trim() ?? "",
  at: created_at ?? submitted_at,
});

const isOwn = ({ body }: Comment) => OWN_MARK.test(body ?? "");

function hasFeedback({ state, body }: z.infer<typeof PullReview>): boolean {
  if (state === "APPROVED") return !isOnlyPraise(body ?? "");
  return ["CHANGES_REQUESTED", "COMMENTED"].includes(state) && Boolean(body?.trim());
}

const unlessForbidden = unlessDeclined(403);

/** Each reviewer's latest decision counts. */
function decisionOf(reviews: z.infer<typeof PullReview>[]): ReviewDecision {
  const deciding = reviews.filter(({ state }) => ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"].includes(state));
  const latestStates = [...new Map(deciding.map(({ user, state }) => [user?.login, state])).values()];
  if (latestStates.includes("CHANGES_REQUESTED")) return "changes-requested";
  return latestStates.includes("APPROVED") ? "approved" : "none";
}

export class GitHubConversations implements Conversations {
  constructor(private readonly gh: Gh) {}

  async readPr(repo: HostedRepo, number: number): Promise<PrStatus> {
    const pull = await this.#get(repo, `pulls/${number}`, PullDetails).catch(unlessDeclined(404));
    if (!pull) throw noSuchPr(repo, number, "pull request");
    const { head, base, mergeable } = pull;
    const isFromFork = head.repo?.full_name !== base.repo?.full_name;
    const isOwnFork = head.repo?.full_name.startsWith(`${repo.account}/`) ?? false;
    const pushUrl = isOwnFork || pull.maintainer_can_modify ? head.repo?.clone_url : undefined;
    return {
      ...openedPr(pull),
      title: withoutDraftMark(pull.title),
      description: pull.body ?? "",
      branch: head.ref,
      base: base.ref,
      commit: head.sha,
      mergeCommit: (pull.merged_at && pull.merge_commit_sha) || null,
      isInConflict: typeof mergeable === "boolean" ? !mergeable : null,
      fork: isFromFork ? { isOwn: isOwnFork, url: pushUrl ?? null } : null,
    };
  }

  async readChecks(repo: HostedRepo, commit: string) {
    // Workflows come first: one that ends between the two reads is then still pending, and not red without its jobs.
    const workflows = await this.#all(repo, `actions/runs?head_sha=${commit}`, WorkflowRuns).catch((error) =>
      // A server without GitHub Actions has no such route.
      isDeclined(error, 404) ? [] : unlessForbidden(error),
    );
    const checkRuns = await this.#all(repo, `commits/${commit}/check-runs`, GitHubCheckRuns).catch(unlessForbidden);
    const statuses = await this.#all(repo, `commits/${commit}/status`, CommitStatuses).catch(unlessForbidden);
    const runs = checkRuns ?? (await this.#jobsOf(repo, workflows ?? []));
    const unreadable = [
      !checkRuns && "the check runs of apps other than GitHub Actions (use `gh auth login`, or a classic token)",
      !workflows && 'workflow runs (give the token read access to "Actions")',
      !statuses && 'commit statuses (give the token read access to "Commit statuses")',
    ].filter(Boolean);
    return {
      checks: currentChecks(workflows ?? [], runs, statuses ?? []),
      unreadable: unreadable.length > 0 ? `The token that gh uses cannot read ${unreadable.join(", or ")}.` : undefined,
    };
  }

  readJobLog(repo: HostedRepo, jobId: JobId): Promise<string> {
    return this.gh.text(repo.host, `${apiPathOf(repo)}/actions/jobs/${jobId}/logs`);
  }

  async readReviews(repo: HostedRepo, number: number) {
    const reviews = await this.#byWriters(repo, await this.#listed(repo, `pulls/${number}/reviews`, PullReview));
    const comments = reviews
      .filter(hasFeedback)
      .map((review) => ({ ...commentOf("review", review), approves: review.state === "APPROVED" }));
    return { decision: decisionOf(reviews), comments };
  }

  async readComments(repo: HostedRepo, number: number): Promise<PrComment[]> {
    const onCode = await this.#byWriters(
      repo,
      await this.#all(repo, `pulls/${number}/comments`, z.array(ReviewComment)),
    );
    const onPr = await this.#byWriters(repo, await this.#listed(repo, `issues/${number}/comments`, Comment));
    const quotable = onCode.map((comment) => ({ ...comment, body: comment.body?.replace(OWN_MARK, "") }));
    return [
      ...onCode
        .filter((comment) => !isOwn(comment))
        .map((comment) => ({ ...commentOf("code-comment", comment), thread: threadOf(comment, quotable) })),
      ...onPr.map((comment) => commentOf("comment", comment)),
    ];
  }

  async readIssue(own: HostedRepo, reference: string) {
    const refusal = (why: string) => new Blocked("bad-issue", `${reference} ${why}.`);
    const named = reference.match(ISSUE_URL)?.groups ?? {};
    const { host = own.host, owner = own.owner, name = own.name, number = reference.replace("#", "") } = named;
    if (!/^\d+$/.test(number) || host.toLowerCase() !== own.host) throw refusal(`is not an issue on ${own.host}`);

    const repo = { ...own, owner, name };
    const issue = await this.#get(repo, `issues/${number}`, Issue).catch((error) => {
      const isUnseen = isDeclined(error, 404) || isDeclined(error, 410);
      throw isUnseen ? refusal(`is no issue of ${owner}/${name} that you can see`) : error;
    });
    if (issue.pull_request) throw refusal("is a pull request; use --pr");

    const listed = await this.#listed(repo, `issues/${issue.number}/comments`, Comment);
    const trusted = await this.#byWriters(repo, listed).catch((error) => {
      // GitHub tells who has write access only to those who have it. The owner is known to all.
      if (!isDeclined(error, 403)) throw error;
      return listed.filter(({ user, author_association }) => user && author_association === "OWNER");
    });
    const comments = trusted.map((comment) => commentOf("comment", comment));
    // An issue that was transferred is in another repository than the one that was named.
    const home = { ...repo, ...issue.html_url.match(ISSUE_URL)?.groups };
    const visibility = visibilityOf(await this.gh.api(repo.host, "GET", apiPathOf(home), Repository));
    return {
      url: issue.html_url,
      number: issue.number,
      title: issue.title,
      body: issue.body ?? "",
      comments,
      visibility,
    };
  }

  async say(repo: HostedRepo, number: number, { key, body, threadId }: Reply): Promise<void> {
    const mark = markFor(key);
    const isPosted = async (list: string) =>
      (await this.#all(repo, list, z.array(Comment))).some(({ body }) => body?.includes(mark));
    const post = async (path: string, text: string) => {
      await this.gh.api(repo.host, "POST", `${apiPathOf(repo)}/${path}`, z.unknown(), { body: `${text}\n\n${mark}` });
    };
    const [onPr, onCode] = [`issues/${number}/comments`, `pulls/${number}/comments`];
    if (await isPosted(onPr)) return;
    if (threadId === undefined) return post(onPr, body);
    if (await isPosted(onCode)) return;
    await post(`${onCode}/${threadId}/replies`, body).catch((error) => {
      // A thread takes no reply while the user has a review in draft (422), nor once it is deleted (404).
      if (!isDeclined(error, 422) && !isDeclined(error, 404)) throw error;
      const thread = `${webUrlOf(repo)}/pull/${number}#discussion_r${threadId}`;
      return post(onPr, `In reply to ${thread}\n\n${body}`);
    });
  }

  /** A fine-grained token cannot read the check runs of a private repository, but can read those of Actions as jobs. */
  async #jobsOf(repo: HostedRepo, workflows: WorkflowRun[]): Promise<GitHubCheckRun[]> {
    const runs: GitHubCheckRun[] = [];
    for (const { id, check_suite_id } of workflows) {
      const jobs = await this.#all(repo, `actions/runs/${id}/jobs`, ActionsJobs);
      runs.push(...jobs.map((job) => ({ ...job, check_suite: { id: check_suite_id }, app: { slug: ACTIONS } })));
    }
    return runs;
  }

  /** The comments at a path, less Candyland's own. */
  async #listed<T extends Comment>(repo: HostedRepo, path: string, shape: z.ZodType<T>): Promise<T[]> {
    const comments = await this.#all(repo, path, z.array(shape));
    return comments.filter((comment) => !isOwn(comment));
  }

  #byWriters<T extends Comment>(repo: HostedRepo, comments: T[]): Promise<T[]> {
    return byWriters(
      comments,
      ({ user }) => user?.login,
      (login) => this.#canWrite(repo, login),
    );
  }

  #canWrite(repo: HostedRepo, login: string): Promise<boolean> {
    return this.#get(repo, `collaborators/${encodeURIComponent(login)}/permission`, Permission).then(
      ({ permission }) => ["admin", "maintain", "write"].includes(permission),
      (error) => (isDeclined(error, 404) ? false : Promise.reject(error)),
    );
  }

  #get<T>(repo: HostedRepo, path: string, answer: z.ZodType<T>): Promise<T> {
    return this.gh.getIfChanged(repo.host, `${apiPathOf(repo)}/${path}`, answer);
  }

  async #all<T>(repo: HostedRepo, path: string, page: z.ZodType<T[]>): Promise<T[]> {
    const items: T[] = [];
    for (const query of pagesOf(path)) {
      const found = await this.#get(repo, query, page);
      items.push(...found);
      if (found.length !== PAGE_SIZE) break;
    }
    return items;
  }
}

/** The thread that `comment` lies in. Of what came before it, only the comments in `quotable` are taken. */
function threadOf(comment: ReviewComment, quotable: ReviewComment[]): Thread {
  const id = threadIdOf(comment);
  const earlier = quotable.filter((other) => threadIdOf(other) === id && other.id < comment.id);
  return {
    id: String(id),
    place: locationOf(comment),
    hunk: comment.diff_hunk ?? "",
    earlier: earlier.map(({ user, body }) => ({ author: user?.login ?? "", text: body?.trim() ?? "" })),
  };
}

/** GitHub takes a reply only to the first comment of a thread, so every reply names that one. */
const threadIdOf = ({ id, in_reply_to_id }: ReviewComment) => in_reply_to_id ?? id;

function locationOf({ path, line, original_line }: ReviewComment): string {
  if (line) return `${path}:${line}`;
  return original_line ? `${path} (line ${original_line} of an earlier commit)` : path;
}
