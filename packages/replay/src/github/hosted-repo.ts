import { ForgeRepo } from "../forge/forge-repo.ts";
import { HOST, Refusal } from "./exchange.ts";

const MAX_BODY_CHARACTERS = 65_536;

export interface RepoSettings {
  private: boolean;
  /** What each login may do. */
  access: Record<string, "read" | "push">;
  drafts: boolean;
}

export interface Comment {
  id: number;
  author: string;
  body: string;
  createdAt: string;
}

interface Review {
  author: string;
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED" | "PENDING";
  body: string;
}

export interface CodeComment {
  author: string;
  body: string;
  path: string;
  /** A comment on code that has changed since has only an `originalLine`. */
  line?: number;
  originalLine?: number;
  hunk?: string;
  /** The id of the thread's first comment. Ids count from 1, in the order of the list. */
  inReplyTo?: number;
}

export type Result =
  "pending" | "success" | "failure" | "cancelled" | "skipped" | "action_required" | "startup_failure";

/** With a `run` it is a job of that workflow run, with an `app` that app's check run, and otherwise a commit status. */
export interface Check {
  commit: string;
  name: string;
  result: Result;
  run?: number;
  app?: string;
  log?: string;
}

/** Each is a check suite of its own. One whose file is broken, or that waits for approval, has no jobs. */
export interface WorkflowRun {
  commit: string;
  workflow: string;
  event: string;
  result: Result;
}

export interface Issue {
  number: number;
  url: string;
  title: string;
  body: string;
  author: string;
  state: "open" | "closed";
  createdAt: string;
  comments: Comment[];
}

export interface Pull extends Issue {
  head: string;
  base: string;
  draft: boolean;
  merged: boolean;
  mergeCommit?: string;
  reviews: Review[];
  codeComments: CodeComment[];
  /** The full name of the fork that its branch is said to lie in. */
  fork?: string;
}

type Draft = Pick<Issue, "title"> & Partial<Pick<Issue, "body" | "author">>;

/** A repository with GitHub's rules, which REST and GraphQL share. Tests may change its data directly. */
export class HostedRepo extends ForgeRepo {
  readonly host = HOST;
  readonly issues: Issue[] = [];
  readonly pulls: Pull[] = [];
  readonly checks: Check[] = [];
  readonly workflowRuns: WorkflowRun[] = [];
  private comments = 0;

  constructor(
    path: string,
    defaultBranch: string,
    readonly owner: string,
    readonly name: string,
    readonly settings: RepoSettings,
  ) {
    super(path, defaultBranch);
  }

  get fullName(): string {
    return `${this.owner}/${this.name}`;
  }

  isVisibleTo(login = ""): boolean {
    return !this.settings.private || login in this.settings.access;
  }

  takesPushesFrom(login = ""): boolean {
    return this.settings.access[login] === "push";
  }

  /** An issue or a pull request: they share their numbers. */
  thread(number: number): Issue | Pull {
    const thread = [...this.issues, ...this.pulls].find((candidate) => candidate.number === number);
    if (!thread) throw Refusal.notFound();
    return thread;
  }

  pull(number: number): Pull {
    const thread = this.thread(number);
    if (!("head" in thread)) throw Refusal.notFound();
    return thread;
  }

  openIssue(draft: Draft): Issue {
    const issue = this.newThread(draft, "issues");
    this.issues.push(issue);
    return issue;
  }

  async openPull({ draft = false, ...wanted }: Draft & { head: string; base: string; draft?: boolean }): Promise<Pull> {
    const { base } = wanted;
    const head = wanted.head.replace(`${this.owner}:`, "");
    const branches = await this.branches();
    for (const [field, branch] of Object.entries({ base, head })) {
      if (!branches[branch]) throw Refusal.invalid({ resource: "PullRequest", field, code: "invalid" });
    }
    if ((await this.git("rev-list", "--count", `${branches[base]}..${branches[head]}`)) === "0") {
      throw invalidPull(`No commits between ${base} and ${head}`);
    }
    if (this.pulls.some((pull) => pull.state === "open" && pull.head === head && pull.base === base)) {
      throw invalidPull(`A pull request already exists for ${this.owner}:${head}.`);
    }
    if (draft && !this.settings.drafts) {
      throw new Refusal(422, "Draft pull requests are not supported in this repository.");
    }
    const pull = { ...this.newThread(wanted, "pull"), head, base, draft, merged: false, reviews: [], codeComments: [] };
    this.pulls.push(pull);
    return pull;
  }

  /** Adds a run of a workflow with its jobs, and gives its id. */
  runWorkflow(
    commit: string,
    { workflow = "ci", event = "pull_request", result }: Pick<WorkflowRun, "result"> & Partial<WorkflowRun>,
    jobs: Pick<Check, "name" | "result" | "log">[] = [],
  ): number {
    const run = this.workflowRuns.push({ commit, workflow, event, result });
    this.checks.push(...jobs.map((job) => ({ ...job, commit, run })));
    return run;
  }

  async isMergeable({ head, base }: Pull): Promise<boolean> {
    return (await this.mergedTree(base, head)) !== undefined;
  }

  edit<T extends Issue>(thread: T, changes: Partial<Pick<Pull, "title" | "body" | "state" | "base">>): T {
    checkLength(changes.body ?? "", "Issue");
    return Object.assign(thread, changes);
  }

  comment(number: number, body: string, author = "colleague"): Comment {
    checkLength(body, "IssueComment");
    const comment = { id: ++this.comments, author, body, createdAt: new Date().toISOString() };
    this.thread(number).comments.push(comment);
    return comment;
  }

  private newThread({ title, body = "", author = "colleague" }: Draft, kind: "issues" | "pull"): Issue {
    checkLength(body, "Issue");
    const number = this.issues.length + this.pulls.length + 1;
    const url = `${this.webUrl}/${kind}/${number}`;
    return { number, url, title, body, author, state: "open", createdAt: new Date().toISOString(), comments: [] };
  }
}

function invalidPull(message: string): Refusal {
  return Refusal.invalid({ resource: "PullRequest", code: "custom", message });
}

function checkLength(body: string, resource: string): void {
  if ([...body].length <= MAX_BODY_CHARACTERS) return;
  const message = `body is too long (maximum is ${MAX_BODY_CHARACTERS} characters)`;
  throw Refusal.invalid({ resource, code: "custom", field: "body", message });
}
