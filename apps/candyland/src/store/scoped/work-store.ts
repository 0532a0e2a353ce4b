import type {
  AgentResult,
  Assessment,
  Branch,
  CheckResult,
  Commitment,
  Credits,
  EventBody,
  Picture,
  Proof,
  ProofClaim,
  PullRequest,
  Review,
} from "@candyland/contracts";
import { oneLine } from "@candyland/contracts";
import { z } from "zod";
import type { Heads } from "../../config/settings/spec.ts";
import { campaignBranchOf, outermostIdOf } from "../../lineage.ts";
import type { Store } from "../store.ts";
import { isBuilder } from "../tables/agents.ts";
import type { ApprovalRequest } from "../tables/approvals.ts";
import type { ReviewRow } from "../tables/checks-and-reviews.ts";
import type { Subject } from "../tables/events.ts";
import type { RepoRow } from "../tables/repos.ts";
import type { TaskRow } from "../tables/tasks.ts";
import type { WorkRow } from "../tables/work.ts";
import { assessmentOf, commitmentsOf } from "../views/assessment.ts";
import { continuedWork } from "../views/continued-work.ts";
import { creditsOf } from "../views/credits.ts";
import { ToldStore } from "./told-store.ts";

export type { RepoRow, WorkRow };

const Fixed = z.object({ report: z.object({ summary: z.string() }) });

/** The part of the store that belongs to one piece of work. It is all of the store that a flow sees. */
export class WorkStore {
  readonly told: ToldStore;
  protected readonly id: string;

  constructor(
    protected readonly store: Store,
    protected readonly work: WorkRow,
  ) {
    this.id = work.id;
    this.told = new ToldStore(store, work);
  }

  /** The work's row as it is now. */
  row(): WorkRow {
    return this.store.work.get(this.id);
  }

  /** The earlier work that opened this repo's pull request, if there is any. `repo` is its name for this repo. */
  opener(repo: string) {
    const url = this.prOf(repo)?.url;
    const first = url && this.store.prs.firstPusherTo(url);
    if (!first || first.workId === this.id) return undefined;
    const assessment = assessmentOf(this.store, this.store.work.get(first.workId));
    return { repo: first.repo, repos: this.store.work.input(first.workId).spec.repos, assessment };
  }

  /** Who built and who reviewed this work, and all other work that has pushed to this repo's pull request. */
  credits(repo: string): Credits {
    const url = this.prOf(repo)?.url;
    const pushers = url ? this.store.prs.pushersTo(url) : [];
    return creditsOf(this.store, ...pushers.map((id) => this.store.work.get(id)), this.work);
  }

  /** The work that publishes what this work builds, as it is now: its campaign, or else itself. */
  publisher() {
    const id = this.work.campaignId ?? this.id;
    return { work: this.store.work.get(id), spec: this.store.work.input(id).spec };
  }

  emit(body: EventBody, subject?: Subject): void {
    this.store.events.append(this.work, body, subject);
  }

  /** Adds what came of an agent's edits to its outcome. */
  saveResult(agentId: string, result: AgentResult): void {
    const { outcome } = this.store.agents.get(agentId);
    this.store.agents.update(agentId, { outcome: { ...(outcome as object), result } });
  }

  /** Tells the user something that stops nothing, once. */
  addNotice(message: string): void {
    if (!this.row().notices.includes(message)) this.repeatNotice(message);
  }

  /** Like `addNotice`, but a notice that was given before is logged again and becomes the newest. */
  repeatNotice(message: string): void {
    this.store.transactions.run(() => {
      const others = this.row().notices.filter((notice) => notice !== message);
      this.store.work.update(this.id, { notices: [...others, message] });
      this.emit({ kind: "work.notice", data: { message } });
    });
  }

  repos(): RepoRow[] {
    return this.store.repos.ofWork(this.id);
  }

  /** The repos of the campaign that this work is under, if any. */
  campaignRepos(): RepoRow[] {
    return this.work.campaignId ? this.store.repos.ofWork(this.work.campaignId) : [];
  }

  repo(name: string): RepoRow | undefined {
    return this.repos().find((row) => row.name === name);
  }

  updateRepo(name: string, changes: Partial<RepoRow>): void {
    this.store.repos.update(this.id, name, changes);
  }

  markDelivered({ repo, name, commit }: Branch): void {
    this.updateRepo(repo, { branch: name, delivered: commit });
    this.emit({ kind: "branch.delivered", data: { repo, name, commit } });
  }

  /** The name under which this work has published in a repo. A campaign's local branch counts once it has a pull request. */
  publishedBranch(repo: string): string | undefined {
    const branch = this.repo(repo)?.branch ?? undefined;
    return branch === campaignBranchOf(this.work) && !this.prOf(repo) ? undefined : branch;
  }

  prs(): PullRequest[] {
    return this.store.prs.ofWork(this.id);
  }

  prOf(repo: string) {
    return this.store.prs.inRepo(this.id, repo);
  }

  savePr(pr: PullRequest & { commit?: string }): void {
    this.store.prs.save(this.id, pr);
  }

  /** Replaces the commits for which the work requests approval. */
  offerForApproval(requests: ApprovalRequest[]): void {
    this.store.approvals.request(this.id, requests);
  }

  /** The approvals that were given under the present settings. */
  approvals(repo: string) {
    const since = this.row().settingsChangedAt ?? "";
    return this.store.approvals.of(this.id, repo).filter(({ at }) => at > since);
  }

  /** Makes what was checked, reviewed or approved so far count for nothing. What was built stays. */
  outdateResults(): void {
    const { work, results, campaigns } = this.store;
    work.update(this.id, { settingsChangedAt: new Date().toISOString() });
    work.outdateJournal(this.id);
    results.outdateReviews(this.id);
    campaigns.outdateReviews(this.id);
  }

  /** Has a run make its unpublished commits again, from the same files. Its review and its approval still hold. */
  outdateCommits(): void {
    const unpublished = this.repos().filter(({ finalCommit, delivered }) => finalCommit && !delivered);
    if (this.work.kind !== "run" || unpublished.length === 0) return;
    for (const { name } of unpublished) this.updateRepo(name, { finalCommit: null });
    this.store.work.outdateJournal(this.id);
  }

  /** Has the flow go on from its rows when it next starts. Work that has built nothing takes a fresh base then. */
  startAgainOnResume(): void {
    this.store.work.outdateJournal(this.id);
    const hasBuilt = this.store.tasks.ofRun(this.id).some(({ state }) => state !== "pending");
    if (hasBuilt) return;
    for (const { name } of this.repos().filter(({ head }) => head === null)) this.updateRepo(name, { start: null });
  }

  /** The newest trials of a repo's base by the top-level work and all under it. */
  relatedTrials(repo: string) {
    return this.store.repos.trialsUnder(outermostIdOf(this.work), repo);
  }

  /** Where a checker keeps the results for one repo. */
  checkResults(repo: string, base: string, taskId: string | undefined) {
    const { results, transactions } = this.store;
    return {
      resultsFor: (tree: string) =>
        results
          .checksOfTree(this.id, repo, tree)
          .map(({ command, commit, status, output, baseOutput, conditions }) => ({
            result: { repo, command, commit, status, output, baseOutput: baseOutput ?? undefined },
            conditions,
          })),
      add: ({ result, conditions }: { result: CheckResult; conditions: string | null }, tree: string) =>
        transactions.run(() => {
          const onBase = result.commit === base;
          results.addCheck({ ...result, workId: this.id, taskId, tree, onBase, conditions });
          // A result on the base would read as one on the work.
          if (!onBase) this.emit({ kind: "check.ended", data: result }, { taskId });
        }),
    };
  }

  /** Records that a command which an agent ran through `check` passed, with no event. */
  addPassedCommand(run: { repo: string; command: string; commit: string; tree: string }): void {
    if (this.checkStatus(run.repo, run.tree, run.command)) return;
    this.store.results.addCheck({ ...run, workId: this.id, status: "green", output: "" });
  }

  /** The commands that work under this one had to pass, and that the whole must pass again. */
  inheritedChecks(_repo: string): string[] {
    return [];
  }

  commitments(): Commitment[] {
    return commitmentsOf(this.store, this.work);
  }

  /** Adds these, or puts them in the place of those with the same ids. */
  saveCommitments(commitments: Commitment[]): void {
    for (const commitment of commitments) this.store.proofs.saveCommitment(this.id, commitment);
  }

  /** The commitments that the user has taken back, each with their words. */
  withdrawnCommitments() {
    return this.store.proofs.withdrawn(this.id);
  }

  withdrawCommitment(commitment: Commitment, words: string): void {
    this.store.proofs.saveCommitment(this.id, commitment, words);
    const [statement, said] = [commitment.statement, words].map((text) => oneLine(text, 300));
    this.addNotice(`The commitment "${statement}" is withdrawn, since you said: "${said}"`);
  }

  /** The proofs that agents have named, less those of tasks that are not in the work. */
  proofClaims() {
    const done = this.store.tasks.ofRun(this.id).filter(({ state }) => state === "done");
    return this.store.proofs
      .claims(this.id)
      .filter(({ taskId }) => taskId === null || done.some(({ id }) => id === taskId));
  }

  saveProofClaims(repo: string, claims: ProofClaim[], taskId: string | undefined): void {
    this.store.proofs.saveClaims(this.id, repo, claims, taskId);
  }

  addProof(proof: Proof): void {
    const { runs: _, ...data } = proof;
    this.store.proofs.addResult(this.id, proof);
    this.emit({ kind: "proof.ended", data });
  }

  savePicture(picture: Picture): void {
    this.store.proofs.savePicture(this.id, picture);
  }

  /** The newest result of a command on a tree. */
  checkStatus(repo: string, tree: string, command: string): CheckResult["status"] | undefined {
    return this.store.results.checksOfTree(this.id, repo, tree).find((check) => check.command === command)?.status;
  }

  hasPlannerBuilt(): boolean {
    return this.store.agents.ofWork(this.id).some((agent) => agent.job === "plan" && isBuilder(agent));
  }

  /** What the coders who were sent findings or a failure said, oldest first. */
  fixSummaries(): string[] {
    const { agents } = this.store;
    const fixers = agents.ofWork(this.id, "reported").filter(({ job }) => job === "fix" || job === "repair");
    const summaries = fixers.flatMap(({ id }) => Fixed.safeParse(agents.get(id).outcome).data?.report.summary ?? []);
    return [...new Set(summaries)];
  }

  /** Oldest first. */
  reviews(): ReviewRow[] {
    return this.store.results.reviews(this.id);
  }

  addReview(review: Review, heads: Heads, assessment: Assessment, heard: number): void {
    this.store.results.addReview({ ...review, workId: this.id, heads, assessment, heard });
    this.emit({ kind: "review.ended", data: review });
  }

  /** Replaces the row of that round, with no event. */
  reviseReview(review: Review, heads: Heads, assessment: Assessment): void {
    this.store.results.addReview({ ...review, workId: this.id, heads, assessment });
  }

  /** Newest first. */
  intentReviews() {
    return this.store.campaigns.reviews(this.id);
  }

  addIntentReview(
    review: { briefVersion: number; heads: Heads; assessment: Assessment; heard: number },
    agentId: string,
  ): void {
    const { verdicts } = review.assessment;
    this.store.campaigns.addReview({ ...review, verdicts, workId: this.id });
    this.emit({ kind: "intent.reviewed", data: { verdicts } }, { agentId });
  }

  continuedWork(gitDir: string) {
    return continuedWork(this.store, this.id, gitDir);
  }

  /** The tasks in that repository of the runs that this one goes on from, oldest first, less those that are merged. */
  earlierTasks(gitDir: string, id = this.id): TaskRow[] {
    const earlier = continuedWork(this.store, id, gitDir);
    if (!earlier) return [];
    if (earlier.isMerged) return earlier.row.delivered ? [] : earlier.tasks;
    return [...this.earlierTasks(gitDir, earlier.id), ...earlier.tasks];
  }
}
