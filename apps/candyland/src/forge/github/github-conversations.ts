import { z } from "zod";
import { Blocked } from "../../faults.ts";
import type { HostedRepo } from "../../settings/spec.ts";
import type { Conversations, PrStanding, Remark, RemoteCheck } from "../conversations.ts";
import { type Gh, isDeclined } from "./gh.ts";
import { CheckRuns, Comment, Issue, openedPr, pathOf, Review, ReviewComment, Statuses, WholePull } from "./shapes.ts";

const PAGE_SIZE = 100;
const MOST_PAGES = 30;
/** Our comments go out under the user's own account, so only this mark tells them apart. */
const OWN_MARK = /<!-- candyland:\S+ -->\s*$/;
const FAILED = ["failure", "timed_out", "startup_failure", "error"];

const ISSUE_URL =
  /^https?:\/\/(?:www\.)?(?<host>[^/]+)\/(?<owner>[\w.-]+)\/(?<name>[\w.-]+)\/issues\/(?<number>\d+)\/?(?:[#?].*)?$/;

export class GitHubConversations implements Conversations {
  constructor(private readonly gh: Gh) {}

  async readPr(repo: HostedRepo, number: number): Promise<PrStanding> {
    const { head, base, mergeable, maintainer_can_modify, ...pull } = await this.#get(
      repo,
      `pulls/${number}`,
      WholePull,
    );
    const isOwn = head.repo?.full_name.startsWith(`${repo.account}/`) ?? false;
    const fork = { isOwn, url: (maintainer_can_modify || isOwn ? head.repo?.clone_url : undefined) ?? null };
    return {
      ...openedPr(pull),
      branch: head.ref,
      base: base.ref,
      commit: head.sha,
      isInConflict: typeof mergeable === "boolean" ? !mergeable : null,
      fork: head.repo?.full_name === base.repo?.full_name ? null : fork,
    };
  }

  async readChecks(repo: HostedRepo, commit: string): Promise<RemoteCheck[]> {
    const runs = await this.#all(
      repo,
      `commits/${commit}/check-runs`,
      CheckRuns.transform(({ check_runs }) => check_runs),
    );
    const statuses = await this.#all(
      repo,
      `commits/${commit}/status`,
      Statuses.transform(({ statuses }) => statuses),
    );
    const stateOf = (isPending: boolean, result: string | null | undefined): RemoteCheck["state"] => {
      if (isPending) return "pending";
      return FAILED.includes(result ?? "") ? "failing" : "passing";
    };
    return [
      ...runs.map(({ id, name, status, conclusion, output, app }) => ({
        id: `check-${id}`,
        name,
        // One that was cancelled, or waits for an action, has not passed, and no change of code would help it.
        state: stateOf(
          status !== "completed" || ["cancelled", "action_required", "stale"].includes(conclusion ?? ""),
          conclusion,
        ),
        summary: [output?.title, output?.summary, output?.text].filter(Boolean).join("\n"),
        jobId: app && app.slug !== "github-actions" ? undefined : id,
      })),
      ...statuses.map(({ id, context, state, description }) => ({
        id: `status-${id}`,
        name: context,
        state: stateOf(state === "pending", state),
        summary: description ?? "",
      })),
    ];
  }

  readJobLog(repo: HostedRepo, jobId: number): Promise<string> {
    return this.gh.text(repo.host, `${pathOf(repo)}/actions/jobs/${jobId}/logs`);
  }

  async readReviews(repo: HostedRepo, number: number) {
    const reviews = await this.#ofWriters(repo, await this.#all(repo, `pulls/${number}/reviews`, z.array(Review)));
    const deciding = reviews.filter(({ state }) => ["APPROVED", "CHANGES_REQUESTED", "DISMISSED"].includes(state));
    const latest = [...new Map(deciding.map(({ author, state }) => [author, state])).values()];
    const approval = latest.includes("APPROVED") ? "approved" : "none";
    const asking = reviews.filter(
      ({ state, text }) => text !== "" && (state === "CHANGES_REQUESTED" || state === "COMMENTED"),
    );
    return {
      decision: latest.includes("CHANGES_REQUESTED")
        ? ("changes-requested" as const)
        : (approval as "approved" | "none"),
      remarks: asking.map(({ id, author, text, at }) => ({ id: `review-${id}`, author, text, at })),
    };
  }

  async readComments(repo: HostedRepo, number: number): Promise<Remark[]> {
    const onCode = await this.#ofWriters(
      repo,
      await this.#all(repo, `pulls/${number}/comments`, z.array(ReviewComment)),
    );
    const inThreads = onCode.map(({ id, author, text, at, path, line, in_reply_to_id }) => ({
      id: `code-comment-${id}`,
      author,
      text,
      at,
      // GitHub takes a reply only to the first comment of a thread.
      thread: { id: in_reply_to_id ?? id, place: line ? `${path}:${line}` : path },
    }));
    return [...inThreads, ...(await this.#threadComments(repo, number))];
  }

  async readIssue(own: HostedRepo, reference: string) {
    const {
      host = own.host,
      owner = own.owner,
      name = own.name,
      number = reference.replace("#", ""),
    } = reference.match(ISSUE_URL)?.groups ?? {};
    const refusal = (why: string) => new Blocked("bad-issue", `${reference} ${why}.`);
    if (!/^\d+$/.test(number) || host.toLowerCase() !== own.host) throw refusal(`is not an issue on ${own.host}`);
    const repo = { ...own, owner, name };
    const issue = await this.#get(repo, `issues/${number}`, Issue).catch((error) => {
      throw isDeclined(error, 404) || isDeclined(error, 410)
        ? refusal(`is no issue of ${owner}/${name} that you can see`)
        : error;
    });
    if (issue.pull_request) throw refusal("is a pull request; use --pr");
    const { html_url: url, title, body } = issue;
    return {
      url,
      number: issue.number,
      title,
      body: body ?? "",
      comments: await this.#threadComments(repo, issue.number, "owner-only"),
    };
  }

  async say(
    repo: HostedRepo,
    number: number,
    { key, body, threadId }: Parameters<Conversations["say"]>[2],
  ): Promise<void> {
    const mark = `<!-- candyland:${key} -->`;
    const list = threadId === undefined ? `issues/${number}/comments` : `pulls/${number}/comments`;
    if ((await this.#all(repo, list, z.array(Comment))).some(({ body }) => body?.includes(mark))) return;
    const path = threadId === undefined ? list : `${list}/${threadId}/replies`;
    await this.gh.api(repo.host, "POST", `${pathOf(repo)}/${path}`, z.unknown(), { body: `${body}\n\n${mark}` });
  }

  async #threadComments(repo: HostedRepo, number: number, ifUntold?: "owner-only"): Promise<Remark[]> {
    const comments = await this.#ofWriters(
      repo,
      await this.#all(repo, `issues/${number}/comments`, z.array(Comment)),
      ifUntold,
    );
    return comments.map(({ id, author, text, at }) => ({ id: `comment-${id}`, author, text, at }));
  }

  /** The one gate between GitHub's users and an agent. */
  async #ofWriters<T extends z.infer<typeof Comment>>(repo: HostedRepo, comments: T[], ifUntold?: "owner-only") {
    const writers = new Set<string>();
    const others = comments.filter(({ body }) => !OWN_MARK.test(body ?? ""));
    for (const login of new Set(others.flatMap(({ user }) => user?.login ?? []))) {
      const association = others.find(({ user }) => user?.login === login)?.author_association;
      // Only a user who can push may ask for a permission.
      const canWrite = await this.#canWrite(repo, login).catch((error) =>
        ifUntold && isDeclined(error, 403) ? association === "OWNER" : Promise.reject(error),
      );
      if (canWrite) writers.add(login);
    }
    return others.flatMap((comment) => {
      const author = comment.user?.login ?? "";
      return writers.has(author)
        ? [{ ...comment, author, at: comment.created_at ?? comment.submitted_at, text: comment.body?.trim() ?? "" }]
        : [];
    });
  }

  #canWrite(repo: HostedRepo, login: string): Promise<boolean> {
    return this.#get(
      repo,
      `collaborators/${encodeURIComponent(login)}/permission`,
      z.object({ permission: z.string() }),
    ).then(
      ({ permission }) => ["admin", "maintain", "write"].includes(permission),
      (error) => (isDeclined(error, 404) ? false : Promise.reject(error)),
    );
  }

  #get<T>(repo: HostedRepo, path: string, answer: z.ZodType<T>): Promise<T> {
    return this.gh.getIfChanged(repo.host, `${pathOf(repo)}/${path}`, answer);
  }

  async #all<T>(repo: HostedRepo, path: string, page: z.ZodType<T[]>): Promise<T[]> {
    const items: T[] = [];
    for (let number = 1; number <= MOST_PAGES && items.length === (number - 1) * PAGE_SIZE; number++) {
      items.push(...(await this.#get(repo, `${path}?per_page=${PAGE_SIZE}&page=${number}`, page)));
    }
    return items;
  }
}
