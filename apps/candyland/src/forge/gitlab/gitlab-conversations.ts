import { z } from "zod";
import type { HostedRepo } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import type { Conversations, JobId, PrComment, PrStatus, Reply, ReviewDecision } from "../conversations.ts";
import { noSuchPr } from "../shared/accounts.ts";
import { isDeclined, unlessDeclined } from "../shared/api-client.ts";
import { byWriters, isOnlyPraise, markFor, OWN_MARK } from "../shared/comments.ts";
import { withoutQuickActions } from "./dialect.ts";
import type { Glab } from "./glab.ts";
import { canWrite } from "./members.ts";
import { Pipelines } from "./pipelines.ts";
import { placeOf } from "./places.ts";
import {
  Approvals,
  apiPathOf,
  Discussion,
  FileDiff,
  Issue,
  isFromFork,
  MergeRequest,
  mergeRequestPath,
  Note,
  openedPr,
  Project,
  Reviewer,
  visibilityOf,
  withoutDraftMark,
} from "./shapes.ts";

/** What follows the host in the URL of an issue or a merge request. */
const ITEM_PATH =
  /^(?<owner>[\w./-]+?)\/(?<name>[\w.][\w.-]*)(?:\/-)?\/(?<kind>issues|work_items|merge_requests)\/(?<number>\d+)\/?(?:[#?].*)?$/;

const BEING_CHECKED = ["unchecked", "checking", "preparing"];

const commentOf = ({ id, author, body, created_at }: Note): PrComment => ({
  id: `comment-${id}`,
  author: author?.username ?? "",
  text: body.replace(OWN_MARK, "").trim(),
  at: created_at,
});

const isOwn = ({ body }: Note) => OWN_MARK.test(body);

export class GitLabConversations implements Conversations {
  constructor(private readonly glab: Glab) {}

  async readPr(repo: HostedRepo, number: number): Promise<PrStatus> {
    const path = mergeRequestPath(repo, number);
    const request = await this.glab.get(repo.host, path, MergeRequest).catch(unlessDeclined(404));
    if (!request) throw noSuchPr(repo, number, "merge request");
    const { state, sha, merge_commit_sha, squash_commit_sha, has_conflicts, detailed_merge_status } = request;
    return {
      ...openedPr(request),
      title: withoutDraftMark(request.title),
      description: request.description ?? "",
      branch: request.source_branch,
      base: request.target_branch,
      commit: sha ?? "",
      // A fast-forward makes no commit of its own.
      mergeCommit: state === "merged" ? (merge_commit_sha ?? squash_commit_sha ?? sha ?? null) : null,
      isInConflict: BEING_CHECKED.includes(detailed_merge_status ?? "") ? null : (has_conflicts ?? null),
      fork: isFromFork(request) ? await this.#forkOf(repo, request) : null,
    };
  }

  readChecks(repo: HostedRepo, commit: string, number?: number) {
    return new Pipelines(this.glab, repo).checksOn(commit, number);
  }

  readJobLog(repo: HostedRepo, jobId: JobId): Promise<string> {
    return new Pipelines(this.glab, repo).logOf(jobId);
  }

  /** The text of a review is a note like any other, so it comes with the comments. */
  async readReviews(repo: HostedRepo, number: number): Promise<{ decision: ReviewDecision; comments: PrComment[] }> {
    const { glab } = this;
    const path = mergeRequestPath(repo, number);
    const includesWriter = async (people: { user: { id: number } }[]) =>
      (await this.#byWriters(repo, people, ({ user }) => user.id)).length > 0;

    const reviewers = await glab.all(repo.host, `${path}/reviewers`, Reviewer);
    const objectors = reviewers.filter(({ state }) => state === "requested_changes");
    if (await includesWriter(objectors)) return { decision: "changes-requested", comments: [] };
    const { approved_by } = await glab.get(repo.host, `${path}/approvals`, Approvals);
    return { decision: (await includesWriter(approved_by)) ? "approved" : "none", comments: [] };
  }

  async readComments(repo: HostedRepo, number: number): Promise<PrComment[]> {
    const discussions = await this.glab.all(repo.host, `${mergeRequestPath(repo, number)}/discussions`, Discussion);
    const unresolved = discussions.flatMap(({ notes }) => notes).filter(({ resolved }) => !resolved);
    const trusted = new Set(await this.#trusted(repo, unresolved));
    const isOnCode = [...trusted].some(({ position }) => position);
    const current = isOnCode ? await this.#currentDiff(repo, number) : { commit: "", diffs: [] };

    return discussions.flatMap(({ id, individual_note, notes }) => {
      const quotable = notes.filter((note) => trusted.has(note));
      return quotable.flatMap((note, index): PrComment[] => {
        if (isOwn(note)) return [];
        if (individual_note) return isOnlyPraise(note.body) ? [] : [commentOf(note)];
        const earlier = quotable.slice(0, index).map(commentOf);
        const thread = { id, ...placeOf(notes[0]?.position, current) };
        return [
          { ...commentOf(note), thread: { ...thread, earlier: earlier.map(({ author, text }) => ({ author, text })) } },
        ];
      });
    });
  }

  async readIssue(own: HostedRepo, reference: string) {
    const refusal = (why: string) => new Blocked("bad-issue", `${reference} ${why}.`);
    const address = reference.replace(/^https?:\/\/(www\.)?/, "");
    const isOnHost = address.toLowerCase().startsWith(`${own.host}/`);
    const named = (isOnHost && address.slice(own.host.length + 1).match(ITEM_PATH)?.groups) || {};
    const { owner = own.owner, name = own.name, kind, number = reference.replace("#", "") } = named;
    if (kind === "merge_requests") throw refusal("is a merge request; use --pr");
    if (!/^\d+$/.test(number)) throw refusal(`is not an issue on ${own.host}`);

    const repo = { ...own, owner, name };
    const path = `${apiPathOf(repo)}/issues/${number}`;
    const issue = await this.glab.get(repo.host, path, Issue).catch(unlessDeclined(403, 404));
    if (!issue) throw refusal(`is no issue of ${owner}/${name} that you can see`);
    const project = await this.glab.get(repo.host, apiPathOf(repo), Project);
    const visibility = issue.confidential ? "private" : visibilityOf(project, "issues");

    const notes = await this.glab.all(repo.host, `${path}/notes?sort=asc&order_by=created_at`, Note);
    const comments = (await this.#trusted(repo, notes)).filter((note) => !isOwn(note)).map(commentOf);
    return {
      url: issue.web_url,
      number: issue.iid,
      title: issue.title,
      body: issue.description ?? "",
      comments,
      visibility,
    };
  }

  async say(repo: HostedRepo, number: number, { key, body, threadId }: Reply): Promise<void> {
    const [path, mark] = [mergeRequestPath(repo, number), markFor(key)];
    const post = async (list: string) => {
      const note = { body: `${withoutQuickActions(body)}\n\n${mark}` };
      await this.glab.write(repo.host, "POST", `${path}/${list}`, z.unknown(), note);
    };
    const discussions = await this.glab.all(repo.host, `${path}/discussions`, Discussion);
    if (discussions.some(({ notes }) => notes.some((note) => note.body.includes(mark)))) return;
    if (threadId === undefined) return post("notes");
    await post(`discussions/${encodeURIComponent(threadId)}/notes`).catch((error) => {
      // The discussion has been deleted.
      if (!isDeclined(error, 404)) throw error;
      return post("notes");
    });
  }

  async #forkOf(repo: HostedRepo, request: MergeRequest): Promise<PrStatus["fork"]> {
    const id = request.source_project_id;
    const fork = id && (await this.glab.get(repo.host, `projects/${id}`, Project).catch(unlessDeclined(404)));
    if (!fork) return { url: null, isOwn: false };
    const isOwnFork = fork.path_with_namespace.startsWith(`${repo.account}/`);
    const mayPush = isOwnFork || request.allow_collaboration;
    return { isOwn: isOwnFork, url: (mayPush && fork.http_url_to_repo) || null };
  }

  async #currentDiff(repo: HostedRepo, number: number) {
    const path = mergeRequestPath(repo, number);
    const { sha } = await this.glab.get(repo.host, path, MergeRequest);
    const diffs = await this.glab.all(repo.host, `${path}/diffs`, FileDiff).catch(unlessDeclined(404));
    return { commit: sha ?? "", diffs: diffs ?? [] };
  }

  /** An internal note is left out too, since what an agent reads it may repeat in public. */
  #trusted(repo: HostedRepo, notes: Note[]): Promise<Note[]> {
    const written = notes.filter(({ system, internal }) => !system && !internal);
    return this.#byWriters(repo, written, ({ author }) => author?.id);
  }

  #byWriters<T>(repo: HostedRepo, items: T[], userIdOf: (item: T) => number | undefined): Promise<T[]> {
    return byWriters(items, userIdOf, (id) => canWrite(this.glab, repo, id));
  }
}
