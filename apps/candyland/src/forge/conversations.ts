import type { PullRequest } from "@candyland/contracts";
import type { HostedRepo } from "../config/settings/spec.ts";

export interface PrStatus extends Pick<PullRequest, "url" | "number" | "draft" | "state"> {
  /** Without any mark of a draft. */
  title: string;
  description: string;
  branch: string;
  base: string;
  commit: string;
  /** The commit that brought it into its base, once it is merged. */
  mergeCommit: string | null;
  /** Null while the forge has not worked it out. */
  isInConflict: boolean | null;
  /** Set if the branch lies in a fork. `url` is null if the user cannot push to it. */
  fork: { url: string | null; isOwn: boolean } | null;
}

/** Only the forge that gave it knows what it means. */
export type JobId = number | string;

export interface RemoteCheck {
  /** Differs for each run of the check. */
  id: string;
  name: string;
  state: "passing" | "failing" | "pending";
  /** The check's own description of its result. */
  summary: string;
  /** Its job, if the forge keeps a log of it. */
  jobId?: JobId;
}

/** Comments on one place in the code. */
export interface Thread {
  id: string;
  place: string;
  /** The part of the diff that ends at that place. */
  hunk: string;
  /** What people with write access, and Candyland, said in it before. */
  earlier: { author: string; text: string }[];
}

export interface PrComment {
  id: string;
  author: string;
  text: string;
  /** When it was made, if the forge says. */
  at?: string | null;
  /** For a comment on the code: the thread in which to answer. */
  thread?: Thread;
  /** For the text of a review that approves. */
  approves?: boolean;
}

export interface Reply {
  /** Identifies the reply, so that it is posted only once. */
  key: string;
  body: string;
  threadId?: string;
}

export interface Issue {
  url: string;
  number: number;
  title: string;
  body: string;
  comments: PrComment[];
  /** A confidential issue is private, whatever its repo is. */
  visibility: HostedRepo["visibility"];
}

export type ReviewDecision = NonNullable<PullRequest["review"]>;

/** The comments, reviews and checks of issues and pull requests. */
export interface Conversations {
  readPr(repo: HostedRepo, number: number): Promise<PrStatus>;
  /**
   * The checks that count on a commit, as the tip of the pull request `number`. `unreadable` says which kinds this login
   * cannot see, and how to fix that.
   */
  readChecks(
    repo: HostedRepo,
    commit: string,
    number?: number,
  ): Promise<{ checks: RemoteCheck[]; unreadable?: string }>;
  readJobLog(repo: HostedRepo, jobId: JobId): Promise<string>;
  /** The decision, and the reviews that hold feedback. Only those of people with write access count. */
  readReviews(repo: HostedRepo, number: number): Promise<{ decision: ReviewDecision; comments: PrComment[] }>;
  /** The comments on a pull request and its code by people with write access, less Candyland's own. */
  readComments(repo: HostedRepo, number: number): Promise<PrComment[]>;
  /** An issue, with the comments of people with write access. `reference` is its number in `repo`, or its URL. */
  readIssue(repo: HostedRepo, reference: string): Promise<Issue>;
  /**
   * Posts a comment, unless the one with this `key` is already there. If its thread takes no reply, it goes on the pull
   * request.
   */
  say(repo: HostedRepo, number: number, reply: Reply): Promise<void>;
}
