import { Kind, Level, Phase } from "@candyland/contracts";
import { z } from "zod";
import { readAttachment } from "../../config/read-attachment.ts";
import { WorkSpec } from "../../config/settings/spec.ts";
import { payersOf } from "../../lineage.ts";
import { ObjectId } from "../../text/object-id.ts";
import { WorkStore } from "../scoped/work-store.ts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";
import { Directions, directionsFor } from "./directions.ts";
import {
  AgentColumns,
  BaseTrial,
  CheckColumns,
  ClaimColumns,
  CommitmentColumns,
  Id,
  MessageColumns,
  PathSegment,
  ProofColumns,
  RepoFacts,
  RepoProgress,
  ReviewColumns,
  TaskColumns,
  Time,
} from "./row-schemas.ts";
import { SpelledSecrets, secretsSpelledIn } from "./spelled-secrets.ts";

const WorkColumns = z.object({
  id: Id,
  kind: Kind,
  title: z.string(),
  parentId: Id.nullable(),
  questId: Id.nullable(),
  campaignId: Id.nullable(),
  autonomyLevel: Level,
  notices: z.array(z.string()),
  sandboxed: z.boolean(),
  tokenCap: z.number(),
  costCap: z.number().nullable(),
  createdAt: Time,
});

export const RunColumns = WorkColumns.extend({
  kind: z.literal("run"),
  phase: Phase,
  summary: z.string().nullable(),
  generation: z.int().min(1),
});

const Ancestor = z.object({
  row: WorkColumns,
  /** What a campaign's branch is named after. */
  naming: WorkSpec.pick({ title: true, branch: true, issue: true }),
  repos: z.array(z.object({ name: PathSegment, baseCommit: ObjectId, editedByUser: RepoFacts.shape.editedByUser })),
});
export type Ancestor = z.infer<typeof Ancestor>;

const EarlierTask = TaskColumns.pick({ repo: true, title: true, note: true, commitMessage: true }).extend({
  commit: ObjectId,
});

/** All that an order reads of the record. */
export const Snapshot = z.object({
  run: RunColumns,
  intent: z.string(),
  spec: WorkSpec.refine(
    ({ repos, attachments }) => [...repos, ...attachments].every(({ name }) => PathSegment.safeParse(name).success),
    "names a repo or an attachment by a path",
  ),
  /** The `typedTexts` as the sidecar shows them, if the user typed a secret. It tells the worker what to redact. */
  redacted: z.array(z.string()).optional(),
  secrets: SpelledSecrets,
  rows: z.object({
    repos: z.array(RepoProgress.extend(RepoFacts.shape)),
    tasks: z.array(TaskColumns),
    agents: z.array(AgentColumns),
    messages: z.array(MessageColumns),
    checks: z.array(CheckColumns),
    reviews: z.array(ReviewColumns),
    commitments: z.array(CommitmentColumns),
    claims: z.array(ClaimColumns),
    proofs: z.array(ProofColumns),
  }),
  /** Approved work is finished however late that was. */
  approvals: z.array(z.object({ repo: z.string(), commit: ObjectId, at: Time })),
  /** The top-level one first. */
  ancestors: z.array(Ancestor),
  /** How the base did for the ancestors and their other children, oldest first. */
  trials: z.array(z.object({ repo: z.string(), trial: BaseTrial })),
  /** The finished tasks of the runs that this one goes on from, oldest first, under this run's names for the repos. */
  earlierTasks: z.array(EarlierTask),
  directions: Directions,
});
export type Snapshot = z.infer<typeof Snapshot>;

/** The texts of a launch in which the user may have typed a secret. */
export const typedTexts = ({ intent, spec }: { intent: string; spec: WorkSpec }): string[] => [
  intent,
  spec.instruction,
  ...spec.verify,
];

export function snapshotOf(store: Store, runId: string, secretsInWork: SpelledSecrets = []): Snapshot {
  store.transactions.flush();
  const run = store.work.get(runId);
  const { intent, spec } = store.work.input(runId);
  const redactor = store.copies.redactor.of(run);
  const typed = typedTexts({ intent, spec });
  const redacted = typed.map(redactor.redactKnown);
  const attached = spec.attachments.map((attachment) => readAttachment(attachment).toString());
  const ancestorIds = payersOf(run).filter((id) => id !== runId);
  return {
    run: RunColumns.parse({
      ...run,
      notices: redactor.redactJson(run.notices),
      generation: freshGeneration(store, run),
    }),
    intent,
    // A runtime's arguments may hold a key, and a worker has its own.
    spec: { ...spec, settings: { ...spec.settings, runtimes: {} } },
    ...(redacted.some((text, index) => text !== typed[index]) && { redacted }),
    secrets: [...secretsSpelledIn(store, run, [...typed, ...attached]), ...secretsInWork],
    rows: rowsOf(store, runId),
    approvals: spec.repos
      .flatMap(({ name }) => store.approvals.of(runId, name))
      .map(({ repo, commit, at }) => ({ repo, commit, at })),
    ancestors: ancestorIds.toReversed().map((id) => ancestorOf(store, id)),
    trials: run.parentId ? relatedTrials(new WorkStore(store, run), spec) : [],
    earlierTasks: earlierTasks(new WorkStore(store, run), spec),
    directions: directionsFor(store, runId),
  };
}

/**
 * A generation adopts agents of the one before it. Those of another machine cannot be continued, and their edits are not
 * in this one's worktrees, so a copy leaves a gap.
 */
function freshGeneration(store: Store, { id, generation }: WorkRow): number {
  const keys = [...store.agents.ofWork(id), ...store.copies.questionsFrom(id)].map(({ key }) => key);
  return Math.max(generation, ...keys.map((key) => Number.parseInt(key, 10) || 0)) + 2;
}

function rowsOf({ copies, repos }: Store, runId: string): Snapshot["rows"] {
  return {
    repos: Snapshot.shape.rows.shape.repos.parse(repos.ofWork(runId)),
    tasks: copies.read("tasks", runId),
    agents: copies
      .read("agents", runId)
      .map((agent) => (agent.state === "running" ? { ...agent, state: "interrupted" } : agent)),
    messages: copies.read("messages", runId),
    checks: copies.read("checks", runId),
    reviews: copies.read("reviews", runId),
    commitments: copies.read("commitments", runId),
    claims: copies.read("claims", runId),
    proofs: copies.read("proofs", runId),
  };
}

function ancestorOf(store: Store, id: string): Ancestor {
  const row = store.work.get(id);
  const notices = store.copies.redactor.of(row).redactJson(row.notices);
  const repos = row.kind === "campaign" ? store.repos.ofWork(id) : [];
  return Ancestor.parse({ row: { ...row, notices }, naming: store.work.input(id).spec, repos });
}

function relatedTrials(run: WorkStore, { repos }: WorkSpec): Snapshot["trials"] {
  const newestFirst = repos.flatMap(({ name }) => run.relatedTrials(name).map((trial) => ({ repo: name, trial })));
  return [...new Map(newestFirst.map((tried) => [JSON.stringify(tried), tried])).values()].reverse();
}

function earlierTasks(run: WorkStore, { repos }: WorkSpec): Snapshot["earlierTasks"] {
  return repos.flatMap(({ name, gitDir }) =>
    run
      .earlierTasks(gitDir)
      .flatMap(({ state, title, note, commitMessage, commit }) =>
        state === "done" && commit ? { repo: name, title, note, commitMessage, commit } : [],
      ),
  );
}
