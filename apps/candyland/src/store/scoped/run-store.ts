import { type Assessment, type Checkpoint, noAssessment, type Phase, type Role } from "@candyland/contracts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import { isBuilder } from "../tables/agents.ts";
import type { MessageRow } from "../tables/messages.ts";
import type { NewTask, TaskRow } from "../tables/tasks.ts";
import { generationKey } from "../tables/work.ts";
import { amendedBrief, assessmentOf } from "../views/assessment.ts";
import { WorkStore } from "./work-store.ts";

/** A run's part of the store. */
export class RunStore extends WorkStore {
  setPhase(phase: Phase): void {
    this.store.work.update(this.id, { phase });
    this.emit({ kind: "run.phase", data: { phase } });
  }

  /** The current plan, with the finished tasks of earlier ones. */
  tasks(): TaskRow[] {
    return this.store.tasks.ofRun(this.id);
  }

  /** Puts `tasks` in the place of those whose ids are in `replaced`. */
  savePlan(summary: string, tasks: NewTask[], replaced: string[]): void {
    this.store.tasks.replan(this.id, replaced, tasks);
    this.store.work.update(this.id, { summary });
    this.emit({ kind: "plan.made", data: { summary, taskIds: tasks.map(({ id }) => id) } });
  }

  addTask(task: NewTask): void {
    this.store.tasks.replan(this.id, [], [task]);
  }

  /** Makes the agents that have planned so far the first builders of this task. */
  assignPlanners(taskId: string): void {
    const { agents } = this.store;
    for (const { id, job } of agents.ofWork(this.id)) if (job === "plan") agents.update(id, { taskId });
  }

  /** The outcome of the tech lead that built this task, unless a coder has taken the task over since. */
  plannersOutcome(taskId: string): unknown {
    const { agents } = this.store;
    const latest = agents.ofWork(this.id).findLast((agent) => agent.taskId === taskId && isBuilder(agent));
    return latest?.job === "plan" ? agents.get(latest.id).outcome : undefined;
  }

  updateTask(id: string, changes: Partial<TaskRow>): void {
    this.store.tasks.update(this.id, id, changes);
  }

  /** Changes a task, and logs its new state. */
  markTask(id: string, changes: Partial<TaskRow>): void {
    this.store.transactions.run(() => {
      const { title, state, attempt, note } = this.store.tasks.update(this.id, id, changes);
      this.emit({ kind: "task.state", data: { title, state, attempt, note } }, { taskId: id });
    });
  }

  /** The tasks of the user's list that this run was launched for, in their own words. */
  listedTasks(): string[] {
    const { questId } = this.work;
    if (!questId || !this.store.work.input(questId).spec.quest.tasks) return [];
    return this.store.findings.after(questId, 0).flatMap(({ runId, evidence }) => (runId === this.id ? evidence : []));
  }

  unreadMessagesTo(role: Role): MessageRow[] {
    return this.store.messages.addressedTo(this.id, [role]).filter(({ delivered }) => !delivered);
  }

  markRead(messages: { id: number }[]): void {
    this.store.messages.markDelivered(messages);
  }

  /** The newest assessment of other work, and the commits that it was made on. */
  recordedEvidence(id: string) {
    const { work, repos, results, campaigns } = this.store;
    const row = work.get(id);
    const assessment = assessmentOf(this.store, row);
    const { heads = {} } = (row.kind === "run" ? results.reviews(id).at(-1) : campaigns.reviews(id)[0]) ?? {};
    const states = repos.ofWork(id).map(({ name, baseCommit, checks }) => {
      const base = assessment.proofs.find(({ repo }) => repo === name)?.base ?? baseCommit;
      return [name, { base, head: heads[name] ?? base, checks }] as const;
    });
    return { assessment, states: Object.fromEntries(states) };
  }

  /** `key` is that of the scope that waits for the result. */
  addOrder(key: string, content: unknown): void {
    this.store.orders.insert({ workId: this.id, generation: this.work.generation, key, content });
  }

  /** The spec as it is now, with any commands that an agent has proposed since the flow started. */
  spec(): WorkSpec {
    return this.store.work.input(this.id).spec;
  }

  baseOf(repo: string): string {
    const row = this.repo(repo);
    if (!row) throw new Error(`the work has no repo named ${repo}`);
    return row.baseCommit;
  }

  resultOfOrder(key: string): unknown {
    const order = this.store.orders.latest(this.id);
    return (order?.key === key && order.result) || undefined;
  }

  /** `key` is that of the scope that waits for the user's choice. */
  addCheckpoint(key: string, checkpoint: Checkpoint): void {
    this.store.checkpoints.raise({ workId: this.id, key: generationKey(this.work, key), ...checkpoint });
    this.emit({ kind: "checkpoint.reached", data: checkpoint }, { taskId: checkpoint.taskId });
  }

  checkpoint(key: string) {
    return this.store.checkpoints.find(this.id, generationKey(this.work, key));
  }

  /** Oldest first. */
  openCheckpoints() {
    return this.store.checkpoints.open(this.id);
  }
}

/** The part of the store of a run on a pull request, which may be a campaign's. */
export class FollowUpStore extends RunStore {
  /** The outcomes of the agents that reported, oldest first, less those whose task was not finished. */
  outcomesOfKeptWork(): unknown[] {
    const { agents } = this.store;
    const done = this.tasks().filter(({ state }) => state === "done");
    return agents
      .ofWork(this.id, "reported")
      .filter(({ taskId }) => taskId === null || done.some(({ id }) => id === taskId))
      .map(({ id }) => agents.get(id).outcome);
  }

  /** What was found of this repo's commitments when other work opened the pull request. */
  openingAssessment(repo: string): Assessment {
    const opener = this.opener(repo);
    if (!opener) return noAssessment;
    const all = opener.assessment;
    const commitments = all.commitments.filter((commitment) => (commitment.repo ?? opener.repo) === opener.repo);
    return {
      ...noAssessment,
      commitments: commitments.map((commitment) => ({ ...commitment, repo })),
      verdicts: all.verdicts.filter(({ commitmentId }) => commitments.some(({ id }) => id === commitmentId)),
      proofs: all.proofs.flatMap((proof) => (proof.repo === opener.repo ? { ...proof, repo } : [])),
    };
  }

  /** What that work has found of the commitments in its other repos. */
  verdictsInOtherRepos(repo: string): Pick<Assessment, "commitments" | "verdicts"> {
    const opener = this.opener(repo);
    if (!opener) return noAssessment;
    const { assessment } = opener;
    const commitments = assessment.commitments.filter((commitment) => (commitment.repo ?? opener.repo) !== opener.repo);
    const verdicts = assessment.verdicts.filter(({ commitmentId }) =>
      commitments.some(({ id }) => id === commitmentId),
    );
    return { commitments, verdicts };
  }

  /** The campaign that opened the pull request, if one did, with the number of its repos. */
  followedCampaign() {
    const id = this.store.work.input(this.id).spec.pr?.followsUp;
    const brief = id && amendedBrief(this.store, id);
    if (!id || !brief) return undefined;
    const assessment = assessmentOf(this.store, { id, kind: "campaign" });
    return { id, brief, assessment, repos: this.store.repos.ofWork(id).length };
  }

  /** Gives that campaign a new intent review, in which `fresh` replaces what it said of the same commitments and repo. */
  reviseCampaignAssessment(fresh: Assessment, repo: string): void {
    const { campaigns, events, work } = this.store;
    const campaign = this.followedCampaign();
    const last = campaign && campaigns.reviews(campaign.id)[0];
    if (!last) return;

    const old = campaign.assessment;
    const freshVerdictOn = (id: string) => fresh.verdicts.find(({ commitmentId }) => commitmentId === id);
    const verdicts = old.verdicts.map((verdict) => freshVerdictOn(verdict.commitmentId) ?? verdict);
    const assessment = {
      commitments: old.commitments.map(
        (commitment) => fresh.commitments.find(({ id }) => id === commitment.id) ?? commitment,
      ),
      verdicts,
      proofs: [...old.proofs.filter(({ commitmentId }) => !freshVerdictOn(commitmentId)), ...fresh.proofs],
      oldTests: [...old.oldTests.filter((tests) => tests.repo !== repo), ...fresh.oldTests],
      observations: [...new Set([...(campaign.repos > 1 ? old.observations : []), ...fresh.observations])],
    };
    for (const { id } of fresh.proofs.flatMap(({ runs }) => runs).flatMap(({ pictures }) => pictures)) {
      const picture = this.store.proofs.picture(this.id, id);
      if (picture) this.store.proofs.savePicture(campaign.id, picture);
    }
    const heads = { ...last.heads, ...this.intentReviews()[0]?.heads };
    campaigns.addReview({ ...last, id: undefined, heads, verdicts, assessment });
    events.append(work.get(campaign.id), { kind: "intent.reviewed", data: { verdicts } });
  }
}
