import { z } from "zod";
import { Blocked } from "../../faults.ts";
import type { HostedRepo } from "../../settings/spec.ts";
import type { Conversations, PrStanding, Remark, RemoteCheck, Reply, ReviewDecision } from "../conversations.ts";
import { type Gh, isDeclined } from "./gh.ts";
import { fromCheckRun, fromStatus } from "./remote-checks.ts";
import {
  CheckRuns,
  Comment,
  Issue,
  openedPr,
  Permission,
  pathOf,
  Review,
  ReviewComment,
  Statuses,
  WholePull,
} from "./shapes.ts";

const PAGE_SIZE = 100;
const MOST_PAGES = 30;
/** Our comments go out under the user's own account, so only this mark tells them apart. */
const OWN_MARK = /<!-- candyland:\S+ -->\s*$/;

const ISSUE_URL =
  /^https?:\/\/(?:www\.)?(?<host>[^/]+)\/(?<owner>[\w.-]+)\/(?<name>[\w.-]+)\/issues\/(?<number>\d+)\/?(?:[#?].*)?$/;

const remarkOf = (kind: string, { id, user, body, created_at, submitted_at }: Comment): Remark => ({
  id: `${kind}-${id}`,
  author: user?.login ?? "",
  text: body?.trim() ?? "",
  at: created_at ?? submitted_at,
});

const threadOf = ({ id, path, line, in_reply_to_id }: z.infer<typeof ReviewComment>): Remark["thread"] => ({
  // GitHub takes a reply only to the first comment of a thread.
  id: in_reply_to_id ?? id,
  place: line ? `${path}:${line}` : path,
});

/** Each reviewer's last word counts. */
function decisionOf(reviews: z.infer<typeof Review>[]): ReviewDecision {
  const deciding = reviews.filter(({ state }) => ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"].includes(state));
  const lastWords = [...new Map(deciding.map(({ user, state }) => [user?.login, state])).values()];
  if (lastWords.includes("CHANGES_REQUESTED")) return "changes-requested";
  return lastWords.includes("APPROVED") ? "approved" : "none";
}

export class GitHubConversations implements Conversations {
  constructor(private readonly gh: Gh) {}

  async readPr(repo: HostedRepo, number: number): Promise<PrStanding> {
    const pull = await this.#get(repo, `pulls/${number}`, WholePull);
    const { head, base, mergeable } = pull;
    const isFromFork = head.repo?.full_name !== base.repo?.full_name;
    const isOwn = head.repo?.full_name.startsWith(`${repo.account}/`) ?? false;
    const pushUrl = isOwn || pull.maintainer_can_modify ? head.repo?.clone_url : undefined;
    return {
      ...openedPr(pull),
      branch: head.ref,
      base: base.ref,
      commit: head.sha,
      isInConflict: typeof mergeable === "boolean" ? !mergeable : null,
      fork: isFromFork ? { isOwn, url: pushUrl ?? null } : null,
    };
  }

  async readChecks(repo: HostedRepo, commit: string): Promise<RemoteCheck[]> {
    const runs = await this.#all(repo, `commits/${commit}/check-runs`, CheckRuns);
    const statuses = await this.#all(repo, `commits/${commit}/status`, Statuses);
    return [...runs.map(fromCheckRun), ...statuses.map(fromStatus)];
  }

  readJobLog(repo: HostedRepo, jobId: number): Promise<string> {
    return this.gh.text(repo.host, `${pathOf(repo)}/actions/jobs/${jobId}/logs`);
  }

  async readReviews(repo: HostedRepo, number: number) {
    const reviews = await this.#byWriters(repo, await this.#listed(repo, `pulls/${number}/reviews`, Review));
    const asking = reviews.filter(
      ({ state, body }) => body?.trim() && ["CHANGES_REQUESTED", "COMMENTED"].includes(state),
    );
    return { decision: decisionOf(reviews), remarks: asking.map((review) => remarkOf("review", review)) };
  }

  async readComments(repo: HostedRepo, number: number): Promise<Remark[]> {
    const onCode = await this.#byWriters(repo, await this.#listed(repo, `pulls/${number}/comments`, ReviewComment));
    const onWhole = await this.#byWriters(repo, await this.#listed(repo, `issues/${number}/comments`, Comment));
    return [
      ...onCode.map((comment) => ({ ...remarkOf("code-comment", comment), thread: threadOf(comment) })),
      ...onWhole.map((comment) => remarkOf("comment", comment)),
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
    const comments = trusted.map((comment) => remarkOf("comment", comment));
    return { url: issue.html_url, number: issue.number, title: issue.title, body: issue.body ?? "", comments };
  }

  async say(repo: HostedRepo, number: number, { key, body, threadId }: Reply): Promise<void> {
    const mark = `<!-- candyland:${key} -->`;
    const list = threadId === undefined ? `issues/${number}/comments` : `pulls/${number}/comments`;
    if ((await this.#all(repo, list, z.array(Comment))).some(({ body }) => body?.includes(mark))) return;
    const path = threadId === undefined ? list : `${list}/${threadId}/replies`;
    await this.gh.api(repo.host, "POST", `${pathOf(repo)}/${path}`, z.unknown(), { body: `${body}\n\n${mark}` });
  }

  /** The comments at a path, less Candyland's own. */
  async #listed<T extends Comment>(repo: HostedRepo, path: string, shape: z.ZodType<T>): Promise<T[]> {
    const comments = await this.#all(repo, path, z.array(shape));
    return comments.filter(({ body }) => !OWN_MARK.test(body ?? ""));
  }

  /** The gate between GitHub's users and an agent. */
  async #byWriters<T extends Comment>(repo: HostedRepo, comments: T[]): Promise<T[]> {
    const writers = new Set<string>();
    for (const login of new Set(comments.flatMap(({ user }) => user?.login ?? []))) {
      if (await this.#canWrite(repo, login)) writers.add(login);
    }
    return comments.filter(({ user }) => user && writers.has(user.login));
  }

  #canWrite(repo: HostedRepo, login: string): Promise<boolean> {
    return this.#get(repo, `collaborators/${encodeURIComponent(login)}/permission`, Permission).then(
      ({ permission }) => ["admin", "maintain", "write"].includes(permission),
      (error) => (isDeclined(error, 404) ? false : Promise.reject(error)),
    );
  }

  #get<T>(repo: HostedRepo, path: string, answer: z.ZodType<T>): Promise<T> {
    return this.gh.getIfChanged(repo.host, `${pathOf(repo)}/${path}`, answer);
  }

  async #all<T>(repo: HostedRepo, path: string, page: z.ZodType<T[]>): Promise<T[]> {
    const items: T[] = [];
    for (let number = 1; number <= MOST_PAGES; number++) {
      const found = await this.#get(repo, `${path}?per_page=${PAGE_SIZE}&page=${number}`, page);
      items.push(...found);
      if (found.length !== PAGE_SIZE) break;
    }
    return items;
  }
}
