import { createHash } from "node:crypto";
import { posix } from "node:path";
import { ForgeRepo } from "../forge/forge-repo.ts";
import { closedBy } from "./closing-pattern.ts";
import { HOST, Refusal } from "./exchange.ts";
import type { Instance } from "./instance.ts";
import { checkLengths, Issue, MergeRequest, type Note } from "./issuables.ts";
import { Pipelines } from "./pipelines.ts";
import { applyQuickAction, extractQuickActions, type QuickAction } from "./quick-actions.ts";

/** "read" is GitLab's Reporter and "push" its Developer, under the names that the fake GitHub has for them. */
export const ACCESS_LEVELS = { guest: 10, read: 20, push: 30, maintain: 40 };

type Members = Record<string, keyof typeof ACCESS_LEVELS>;

export interface ProjectSettings {
  private: boolean;
  archived: boolean;
  /** The project's own members, those of the groups above it, and those of a group that it is shared with. */
  access: Members;
  groupAccess: Members;
  sharedAccess: Members;
  /** With CI/CD turned off, its routes answer 403. */
  ci: boolean;
}

type Text = Partial<Pick<Issue, "title" | "body">>;
type NewIssue = Text & { title: string; author?: string };
type NewPull = NewIssue & Pick<MergeRequest, "head" | "base" | "fork"> & { draft?: boolean };
type NoteOptions = Partial<Omit<Note, "id" | "author" | "body">>;

/** A project with GitLab's rules. Tests may change its data directly. */
export class Project extends ForgeRepo {
  readonly host = HOST;
  readonly id: number;
  readonly formerNames: string[] = [];
  readonly issues: Issue[] = [];
  /** Its merge requests. */
  readonly pulls: MergeRequest[] = [];
  readonly pipelines: Pipelines;

  constructor(
    path: string,
    defaultBranch: string,
    public fullName: string,
    readonly settings: ProjectSettings,
    readonly instance: Instance<Project>,
  ) {
    super(path, defaultBranch);
    this.id = instance.nextId();
    this.pipelines = new Pipelines(this);
  }

  get namespace(): string {
    return posix.dirname(this.fullName);
  }

  accessLevel(login = ""): number {
    const { access, groupAccess, sharedAccess } = this.settings;
    const roles = [access, groupAccess, sharedAccess].flatMap((members) => members[login] ?? []);
    return Math.max(0, ...roles.map((role) => ACCESS_LEVELS[role]));
  }

  isVisibleTo(login?: string): boolean {
    return !this.settings.private || this.accessLevel(login) > 0;
  }

  takesPushesFrom(login?: string): boolean {
    return !this.settings.archived && this.accessLevel(login) >= ACCESS_LEVELS.push;
  }

  /** The API goes on finding it under its old path, but only for reading. */
  moveTo(fullName: string): void {
    this.formerNames.push(this.fullName);
    this.fullName = fullName;
  }

  async openIssue({ author = "colleague", title, body }: NewIssue): Promise<Issue> {
    checkLengths({ title, description: body });
    const number = this.issues.length + 1;
    const issue = new Issue(this.instance.nextId(), number, `${this.webUrl}/-/issues/${number}`, author);
    this.issues.push(issue);
    return this.edit(issue, { title, body }, author);
  }

  /** Unlike GitHub, GitLab opens one that has no commits. */
  async openPull({ author = "colleague", title, body, head, base, fork, draft }: NewPull): Promise<MergeRequest> {
    if (!fork && head === base) {
      throw new Refusal(422, { message: ["You can't use same project/branch for source and target"] });
    }
    if (!(await (fork ?? this).branches())[head]) throw Refusal.invalid("source_branch", "does not exist");
    if (!(await this.branches())[base]) throw Refusal.invalid("target_branch", "does not exist");
    const rival = this.pulls.find(
      (pull) => pull.state === "open" && pull.head === head && pull.base === base && pull.fork === fork,
    );
    if (rival) {
      const message = `Another open merge request already exists for this source branch: !${rival.number}`;
      throw new Refusal(409, { message: [message] });
    }
    checkLengths({ title, description: body });

    const number = this.pulls.length + 1;
    const url = `${this.webUrl}/-/merge_requests/${number}`;
    const pull = Object.assign(new MergeRequest(this.instance.nextId(), number, url, author), { head, base, fork });
    this.pulls.push(pull);
    // A symbolic ref follows a push that goes straight to the folder, too.
    if (fork) await this.commitOf(pull);
    else await this.git("symbolic-ref", pull.ref, `refs/heads/${head}`);
    return this.edit(pull, { title: draft ? `Draft: ${title}` : title, body }, author);
  }

  async edit<T extends Issue>(target: T, { title, body }: Text, login: string): Promise<T> {
    checkLengths({ title, description: body });
    if (title !== undefined) target.title = title.trim();
    if (body === undefined) return target;
    const { text, actions } = extractQuickActions(body);
    target.body = text;
    await this.runQuickActions(target, actions, login);
    return target;
  }

  /** Starts a discussion, or adds to the one that `options` name. A text of only quick actions leaves no note. */
  async comment(target: Issue, body: string, author = "colleague", options: NoteOptions = {}) {
    checkLengths({ note: body });
    const { text, actions } = extractQuickActions(body);
    await this.runQuickActions(target, actions, author);
    if (!text) return undefined;
    const id = this.instance.nextId();
    const discussion = options.discussion ?? createHash("sha1").update(`${id}`).digest("hex");
    const position = target.notes.find((earlier) => earlier.discussion === discussion)?.position;
    const note: Note = {
      id,
      author,
      body: text,
      createdAt: new Date().toISOString(),
      position,
      ...options,
      discussion,
    };
    target.notes.push(note);
    return note;
  }

  /** The commit at its head; nothing once its branch is gone. */
  async commitOf({ fork, head, ref, state }: MergeRequest): Promise<string | undefined> {
    if (fork && state === "open") await this.git("fetch", "--quiet", fork.path, `+refs/heads/${head}:${ref}`);
    return this.git("rev-parse", "--verify", ref).catch(() => undefined);
  }

  /** Makes a merge commit and closes the issues that it names. Does nothing to one that cannot be merged. */
  async merge(pull: MergeRequest): Promise<void> {
    const commit = await this.commitOf(pull);
    const tree = commit && (await this.mergedTree(pull.base, commit));
    if (!commit || !tree || pull.draft || pull.state !== "open") return;
    for (const issue of await this.issuesClosedBy(pull)) issue.state = "closed";
    const message = `Merge branch '${pull.head}' into '${pull.base}'`;
    const mergeCommit = await this.git("commit-tree", tree, "-p", pull.base, "-p", commit, "-m", message);
    await this.git("update-ref", `refs/heads/${pull.base}`, mergeCommit);
    await this.git("update-ref", "--no-deref", pull.ref, commit);
    Object.assign(pull, { state: "closed", merged: true, mergeCommit });
  }

  /** By its title, its description and its commits' messages, if it goes to the default branch. */
  async issuesClosedBy({ title, body, base, ref }: MergeRequest): Promise<Issue[]> {
    if (base !== this.defaultBranch) return [];
    const messages = await this.git("log", "--format=%B", `${base}..${ref}`, "--");
    const issues = closedBy([title, body, messages].join("\n")).flatMap(({ project = this.fullName, number }) => {
      const fullName = project.includes("/") ? project : `${this.namespace}/${project}`;
      return this.instance.findProject(fullName)?.issues[number - 1] ?? [];
    });
    return [...new Set(issues)];
  }

  private async runQuickActions(target: Issue, actions: QuickAction[], login: string): Promise<void> {
    const mayPush = this.takesPushesFrom(login);
    for (const action of actions) {
      target.quickActions.push(`/${action.name} ${action.argument}`.trim());
      if (mayPush || login === target.author) applyQuickAction(target, action, login);
      if (mayPush && action.name === "merge" && target instanceof MergeRequest) await this.merge(target);
    }
  }
}
