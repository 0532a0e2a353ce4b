import type { CampaignPlan, GateResult, IntentBrief, PlannedChild, ReviewArea, Stage } from "@candyland/contracts";
import type { Store } from "../store.ts";
import type { ChildRow } from "../tables/campaigns.ts";
import type { RepoRow } from "../tables/repos.ts";
import { generationKey, type WorkRow } from "../tables/work.ts";
import { amendedBrief, assessmentOf } from "../views/assessment.ts";
import { WorkStore } from "./work-store.ts";

export type { ChildRow };

type CampaignChanges = Parameters<Store["campaigns"]["save"]>[1];
type NewEscalation = Parameters<Store["escalations"]["raise"]>[0];

function landedRun(store: Store, run: WorkRow) {
  const changes = store.repos
    .ofWork(run.id)
    .flatMap(({ name, baseCommit, delivered }) => (delivered ? { repo: name, base: baseCommit, head: delivered } : []));
  return {
    assessment: assessmentOf(store, run),
    reviews: store.results.reviews(run.id),
    changes,
    repos: changes.map(({ repo }) => repo),
    tasks: store.tasks.ofRun(run.id).filter(({ state }) => state === "done"),
    demandedChecks: store.work.input(run.id).spec.demandedChecks,
  };
}
export type LandedRun = ReturnType<typeof landedRun>;

/** A campaign's part of the store: its briefs, its plans and their children. */
export class CampaignStore extends WorkStore {
  setStage(stage: Stage): void {
    this.save({ stage });
    this.emit({ kind: "campaign.stage", data: { stage } });
  }

  save(changes: CampaignChanges): void {
    this.store.campaigns.save(this.id, changes);
  }

  /** What the researchers found. It is written once, so reading it needs no step. */
  understanding() {
    const { research = null, domains = [] } = this.store.campaigns.find(this.id) ?? {};
    return { research, domains };
  }

  routing(): ReviewArea[] {
    return this.store.campaigns.find(this.id)?.routing ?? [];
  }

  /** The newest version that passed its gate, with what reviewers have since added or raised. */
  intentBrief() {
    return amendedBrief(this.store, this.id);
  }

  /** The newest plan that passed its gate. */
  plan() {
    return this.store.campaigns.plan(this.id);
  }

  countBriefDrafts(): number {
    return this.store.campaigns.drafts(this.id).filter(({ gate }) => gate === "brief").length;
  }

  addDraft(content: IntentBrief | CampaignPlan, result: GateResult): void {
    this.store.campaigns.addDraft({ workId: this.id, content, ...result });
    // A new brief was written from the amended one, and takes its place whole.
    if (result.gate === "brief" && result.passed) this.store.proofs.clearCommitments(this.id);
    this.emit({ kind: "gate.ended", data: result });
  }

  addPlan(round: number, children: PlannedChild[]): void {
    for (const planned of children) this.store.campaigns.addChild({ workId: this.id, round, planned });
    this.emit({ kind: "campaign.planned", data: { round, keys: children.map(({ key }) => key) } });
  }

  /** The children of every plan, oldest first. */
  plannedChildren(): ChildRow[] {
    return this.store.campaigns.children(this.id);
  }

  updateChild(id: number, changes: Partial<ChildRow>): void {
    this.store.campaigns.updateChild(id, changes);
  }

  /** The repos of every run under the campaign, at any depth, and under those that it goes on from. */
  reposOfRuns(campaignId = this.id): RepoRow[] {
    const { from } = this.store.work.input(campaignId).spec;
    return [...(from ? this.reposOfRuns(from) : []), ...this.store.repos.ofCampaignRuns(campaignId)];
  }

  /** The children of every plan, oldest first, each with those of its runs whose work is on the campaign's branch. */
  childrenWithLandedRuns() {
    const landedIds = new Set(this.reposOfRuns().flatMap(({ workId, delivered }) => (delivered ? workId : [])));
    const landed = [...landedIds].map((id) => this.store.work.get(id));
    return this.plannedChildren().map((child) => {
      const runs = landed.filter(({ id, questId }) => child.childId !== null && [id, questId].includes(child.childId));
      return { ...child, runs: runs.map((run) => landedRun(this.store, run)) };
    });
  }

  landedRuns(): LandedRun[] {
    return this.childrenWithLandedRuns().flatMap(({ runs }) => runs);
  }

  override inheritedChecks(repo: string): string[] {
    return this.landedRuns().flatMap(({ tasks, demandedChecks }) => {
      const own = tasks.filter((task) => task.repo === repo);
      return own.length > 0 ? [...own.flatMap(({ verify }) => verify), ...demandedChecks] : [];
    });
  }

  /** Records a question from one of the campaign's leads to another, with its answer. */
  addOwnEscalation(key: string, escalation: Omit<NewEscalation, "workId" | "from" | "key">): void {
    this.store.escalations.raise({ ...escalation, workId: this.id, from: this.id, key: generationKey(this.work, key) });
  }
}
