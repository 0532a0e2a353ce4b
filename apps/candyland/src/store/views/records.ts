import {
  type Agent,
  type Branch,
  type Brief,
  type CampaignRecord,
  type CheckRecord,
  type ChildSummary,
  type Finding,
  isEnded,
  type ProposedPr,
  type QuestRecord,
  type RunRecord,
  type Task,
  type Tick,
  type Usage,
  type WorkRecord,
} from "@candyland/contracts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import type { Store } from "../store.ts";
import type { AgentRow, LightAgentRow } from "../tables/agents.ts";
import type { CheckRow } from "../tables/checks-and-reviews.ts";
import type { FindingRow } from "../tables/findings.ts";
import type { TickRow } from "../tables/quests.ts";
import type { RepoRow } from "../tables/repos.ts";
import type { TaskRow } from "../tables/tasks.ts";
import type { WorkRow } from "../tables/work.ts";
import { assessmentOf } from "./assessment.ts";
import { successorOf } from "./continued-work.ts";
import { creditsOf } from "./credits.ts";
import { awaitingApproval, offerSummaries } from "./offers.ts";
import { providedFields } from "./provided.ts";

/** How many of an ever-growing list a record holds. */
const LATEST = 50;

export const usageOf = ({ tokens, cacheReadTokens, costUsd, unpricedTokens }: Usage): Usage => ({
  tokens,
  cacheReadTokens,
  costUsd: Math.round(costUsd * 1e6) / 1e6,
  unpricedTokens,
});

export function taskRecord(row: TaskRow): Task {
  const { id, title, kind, state, repo, files, deps, attempt, note, savedRef } = row;
  return { id, runId: row.workId, title, kind, state, repo, files, deps, attempt, note, savedRef };
}

export function agentRecord(row: LightAgentRow): Agent {
  const { id, role, job, taskId, attempt, state, worktree, doctrine, startedAt, endedAt } = row;
  const { runtime, model, earlierRuntimes, worker } = row;
  return {
    ...{ id, role, job, taskId, attempt, state, runtime, model, earlierRuntimes, worker, worktree, doctrine },
    usage: usageOf(row),
    startedAt,
    endedAt,
  };
}

/** The brief as the agent got it. A job may have had an instruction of its own. */
export function briefRecord(store: Store, { workId, brief }: AgentRow): Brief {
  const { intent, spec } = store.work.input(workId);
  return { intent, instruction: spec.instruction, ...(brief as object) } as Brief;
}

export function checkRecord({ workId, tree, conditions, baseOutput, ...check }: CheckRow): CheckRecord {
  return { ...check, baseOutput: baseOutput ?? undefined };
}

export function findingRecord({ position, workId, foldedKey, ...finding }: FindingRow): Finding {
  return finding;
}

export function tickRecord(
  store: Store,
  { workId, heads, fault, heard, isCutShort, emptyStreak, ...tick }: TickRow,
): Tick {
  return { ...tick, prs: tick.runs.flatMap((runId) => store.prs.ofWork(runId).map(({ url }) => url)) };
}

export const branchesOf = (repos: RepoRow[]): Branch[] =>
  repos.flatMap(({ name, branch, delivered }) =>
    branch && delivered ? [{ repo: name, name: branch, commit: delivered }] : [],
  );

export const proposedPrOf = ({ workId, name, offered, prText }: RepoRow): ProposedPr | undefined =>
  offered && prText ? { workId, repo: name, ...prText } : undefined;

function proposedPrsOf(store: Store, row: WorkRow): ProposedPr[] {
  const waiting = awaitingApproval(store, row);
  return waiting.flatMap(({ id }) => store.repos.ofWork(id)).flatMap((repo) => proposedPrOf(repo) ?? []);
}

const prsOf = (store: Store, { id, kind }: WorkRow) =>
  kind === "quest" ? store.prs.ofChildren(id).map(({ pr }) => pr) : store.prs.ofWork(id);

export function childSummary(store: Store, row: WorkRow): ChildSummary {
  const { id, kind, title, status, reason } = row;
  return { id, kind, title, status, reason, prs: prsOf(store, row), ...(row.worker && { worker: row.worker }) };
}

const childrenOf = (store: Store, id: string) =>
  store.work.latestChildren(id, LATEST).map((row) => childSummary(store, row));

function sharedFields(store: Store, row: WorkRow, spec: WorkSpec) {
  const {
    position,
    parentId,
    phase,
    isDerivedStatus,
    mode,
    isNoticeDue,
    payers,
    flowVersion,
    generation,
    settingsChangedAt,
    released,
    worker,
    tokens,
    cacheReadTokens,
    costUsd,
    unpricedTokens,
    ...shown
  } = row;
  const progress = store.repos.ofWork(row.id);
  const told = store.told.of(row);
  const successor = isEnded(row.status) && successorOf(store, row);
  return {
    ...shown,
    ...providedFields(spec, told),
    issue: spec.issue ?? null,
    successor: successor ? { id: successor.id, kind: successor.kind } : null,
    told,
    usage: usageOf(row),
    ...creditsOf(store, row),
    repos: spec.repos.map(({ name, path, base, setup, proposed, destination, ...atLaunch }) => {
      const { baseCommit, checks } = progress.find((repo) => repo.name === name) ?? atLaunch;
      return { name, path, base, baseCommit, setup, checks, proposed, destination };
    }),
    prs: prsOf(store, row),
    proposedPrs: proposedPrsOf(store, row),
    offers: offerSummaries(store, row),
    branches: branchesOf(row.kind === "quest" ? store.repos.ofChildren(row.id) : progress),
    activeAgents: store.agents.runningIn(row.id).map(agentRecord),
  };
}

export function runRecord(store: Store, row: WorkRow): RunRecord {
  const { spec } = store.work.input(row.id);
  return {
    ...sharedFields(store, row, spec),
    kind: "run",
    prompt: spec.instruction,
    deliver: spec.deliver,
    attended: spec.attended,
    worker: row.worker,
    followsUp: spec.pr?.followsUp ?? null,
    role: spec.role ?? null,
    checkpoints: (isEnded(row.status) ? [] : store.checkpoints.open(row.id)).map(
      ({ taskId, title, goal, failure, worktree }) => ({ taskId, title, goal, failure, worktree }),
    ),
    phase: row.phase,
    tasks: store.tasks.ofRun(row.id).map(taskRecord),
    reviews: store.results.reviews(row.id).map(({ round, summary, findings }) => ({ round, summary, findings })),
    ...assessmentOf(store, row),
    verifies: spec.verifies ?? null,
  };
}

export function questRecord(store: Store, row: WorkRow): QuestRecord {
  const { spec } = store.work.input(row.id);
  const { charter = null, compliance = [] } = store.quests.find(row.id) ?? {};
  return {
    ...sharedFields(store, row, spec),
    kind: "quest",
    objective: spec.instruction,
    charter,
    ticks: store.quests.latestTicks(row.id, LATEST).map((tick) => tickRecord(store, tick)),
    findings: store.findings.counts(row.id),
    compliance,
    runs: childrenOf(store, row.id),
    escalations: store.escalations.latest(row.id, LATEST),
  };
}

export function campaignRecord(store: Store, row: WorkRow): CampaignRecord {
  const { campaigns } = store;
  const { intent, spec } = store.work.input(row.id);
  const { stage = "Understand", domains = [], routing = [] } = campaigns.find(row.id) ?? {};
  return {
    ...sharedFields(store, row, spec),
    kind: "campaign",
    input: intent,
    stage,
    domains,
    brief: campaigns.brief(row.id) ?? null,
    gates: campaigns.drafts(row.id).map(({ gate, version, passed, reasons }) => ({ gate, version, passed, reasons })),
    children: campaigns.children(row.id).map(({ planned, round, state, childId }) => ({
      ...planned,
      round,
      state,
      work: childId === null ? null : childSummary(store, store.work.get(childId)),
      runs: childId === null ? [] : childrenOf(store, childId),
    })),
    deferred: campaigns.plan(row.id)?.deferred ?? [],
    escalations: store.escalations.latest(row.id, LATEST),
    ...assessmentOf(store, row),
    routing,
  };
}

const recordOf = { run: runRecord, quest: questRecord, campaign: campaignRecord };

/** The public record of a piece of work, read from its rows. */
export const workRecord = (store: Store, row: WorkRow): WorkRecord => recordOf[row.kind](store, row);
