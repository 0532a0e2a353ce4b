import { createHash } from "node:crypto";
import { Escalation, limits, Phase, Picture, WorkEvent } from "@candyland/contracts";
import { z } from "zod";
import { Commands } from "../../config/settings/repo-commands.ts";
import type { Store } from "../store.ts";
import {
  AgentColumns,
  CheckColumns,
  ClaimColumns,
  CommitmentColumns,
  MessageColumns,
  ProofColumns,
  RepoProgress,
  ReviewColumns,
  TaskColumns,
} from "./row-schemas.ts";
import type { Row } from "./rows.ts";
import { type TableName, tableNamed, tableNames } from "./tables.ts";

const EVENTS_PER_PAGE = 500;
const CHARACTERS_PER_PAGE = 1_000_000;

/** The events of an order. The sidecar writes all others itself, and takes none of them from a worker. */
const orderEvents: WorkEvent["kind"][] = [
  ...(["work.notice", "run.phase", "plan.made", "task.state", "message.sent", "base.tried"] as const),
  ...(["agent.started", "agent.doctrine", "agent.text", "agent.tool-call", "agent.tool-result"] as const),
  ...(["agent.report-refused", "agent.ended", "check.ended", "proof.ended", "review.ended"] as const),
  ...(["decision.made", "decision.skipped", "escalation.raised"] as const),
];

/** What the record holds of a copy. With `lastEvent` alone, it asks for all rows again. */
export const Cursor = z.object({
  lastEvent: z.int().min(0),
  /** That of the copy's store, once the record holds all of it. */
  version: z.string().optional(),
  /** How many of the user's messages the copy has. */
  heard: z.int().optional(),
  /** How many rows of each table there were, and how many pictures were sent. */
  counts: z.record(z.string(), z.int().min(0)).optional(),
  /** One for each row that can change. */
  digests: z.record(z.string(), z.array(z.string())).optional(),
});
export type Cursor = z.infer<typeof Cursor>;

/** What an order changes of the run outside the copied tables. */
const RunProgress = z.object({
  phase: Phase,
  summary: z.string().nullable(),
  sandboxed: z.boolean(),
  /** Empty unless an agent has proposed some. */
  commands: z.array(Commands.extend({ repo: z.string() })),
  /** When the user asked for each. */
  reworksDone: z.array(z.string()),
  questions: z.array(
    z.object({
      key: z.string(),
      kind: Escalation.shape.kind,
      question: z.string(),
      actions: z.record(z.string(), z.string()),
    }),
  ),
});
export type RunProgress = z.infer<typeof RunProgress>;

/** `count` is how many rows the run has now, and `index` a row's place among them. */
const changesOf = <Columns extends z.ZodType>(row: Columns) =>
  z.object({ count: z.int().min(0), changed: z.array(z.object({ index: z.int().min(0), row })) }).optional();

const SafePicture = Picture.extend({
  mediaType: z.string().regex(/^image\/[a-z+]+$/),
  base64: z.string().max(2 * limits.pictureBytes),
});

export const Changes = z.object({
  cursor: Cursor,
  /** Whether events or pictures were left for the next page. Rows never are. */
  hasMore: z.boolean(),
  run: RunProgress.optional(),
  rows: z.object({
    repos: changesOf(RepoProgress),
    tasks: changesOf(TaskColumns),
    agents: changesOf(AgentColumns.partial({ brief: true, outcome: true })),
    messages: changesOf(MessageColumns),
    checks: changesOf(CheckColumns),
    reviews: changesOf(ReviewColumns),
    commitments: changesOf(CommitmentColumns),
    claims: changesOf(ClaimColumns),
    proofs: changesOf(ProofColumns),
  }),
  pictures: z.array(SafePicture),
  events: z.array(WorkEvent.refine(({ kind }) => orderEvents.includes(kind), "is not an event of an order")),
});
export type Changes = z.infer<typeof Changes>;

export const isEmpty = ({ run, rows, pictures, events, hasMore }: Changes): boolean =>
  !run && !hasMore && Object.keys(rows).length + pictures.length + events.length === 0;

/** What the worker's copy holds beyond `cursor`. */
export function changesSince(store: Store, runId: string, cursor: Cursor): Changes {
  store.transactions.flush();
  const version = store.copies.version();
  if (version === cursor.version) return { cursor, hasMore: false, rows: {}, pictures: [], events: [] };

  const tables = tableNames.map((name) => ({ name, ...changedRows(store, runId, name, cursor) }));
  const run = progressOf(store, runId);
  const runDigest = digestOf(run);
  const { events, lastEvent, isCut } = eventsAfter(store, cursor.lastEvent);
  // One at a time, since each may have megabytes.
  const sentPictures = cursor.counts?.pictures ?? 0;
  const pictures = store.copies.pictures(runId, sentPictures, 1);
  const hasMore = isCut || pictures.length > 0;

  const changedTables = tables.filter(
    ({ name, count, changed }) => changed.length > 0 || (tableNamed(name).mayShrink && count !== cursor.counts?.[name]),
  );
  const counts = Object.fromEntries(tables.map(({ name, count }) => [name, count]));
  const digests = Object.fromEntries(tables.map(({ name, digests }) => [name, digests]));
  return {
    cursor: {
      lastEvent,
      ...(!hasMore && { version }),
      heard: store.told.of(store.work.get(runId)).length,
      counts: { ...counts, pictures: sentPictures + pictures.length },
      digests: { ...digests, run: [runDigest] },
    },
    hasMore,
    ...(runDigest !== cursor.digests?.run?.[0] && { run }),
    rows: Object.fromEntries(changedTables.map(({ name, count, changed }) => [name, { count, changed }])),
    pictures,
    events,
  };
}

const digestOf = (value: unknown) => createHash("sha1").update(JSON.stringify(value)).digest("base64url").slice(0, 10);

function changedRows(store: Store, runId: string, name: TableName, cursor: Cursor) {
  const { isAppendOnly, long = [] } = tableNamed(name);
  if (isAppendOnly) {
    const known = cursor.counts?.[name] ?? 0;
    const added = store.copies.read(name, runId, known).map((row, index) => ({ index: known + index, row }));
    return { count: known + added.length, changed: added, digests: [] };
  }

  const rows: Row[] = store.copies.read(name, runId);
  // A row's digest is that of its short columns, and then one for each long column.
  const digests = rows.map((row) => [without(row, long), ...long.map((column) => row[column])].map(digestOf).join(" "));
  const changed = rows.flatMap((row, index) => {
    const [before, now] = [cursor.digests?.[name]?.[index], digests[index]];
    if (before === now) return [];
    const unchanged = long.filter((_, part) => before?.split(" ")[part + 1] === now?.split(" ")[part + 1]);
    return { index, row: without(row, unchanged) };
  });
  return { count: rows.length, changed, digests };
}

const without = (row: Row, columns: string[]): Row =>
  Object.fromEntries(Object.entries(row).filter(([column]) => !columns.includes(column)));

function progressOf({ work, copies }: Store, runId: string): RunProgress {
  const { phase, summary, sandboxed } = work.get(runId);
  const revised = copies.isSpecRevised(runId) ? work.input(runId).spec.repos : [];
  return {
    phase,
    summary,
    sandboxed,
    commands: revised.map(({ name, setup, checks, proposed }) => ({ repo: name, setup, checks, proposed })),
    reworksDone: copies.reworksDone(runId),
    questions: copies
      .questionsFrom(runId)
      .map(({ key, kind, question, actions }) => ({ key, kind, question, actions })),
  };
}

/** A copy's store has one run, so all events are that run's, or notices for its ancestors. */
function eventsAfter(store: Store, after: number) {
  const page: WorkEvent[] = [];
  let characters = 0;
  for (const json of store.events.jsonReader({ output: true })({ after, limit: EVENTS_PER_PAGE })) {
    if (characters > CHARACTERS_PER_PAGE) break;
    characters += json.length;
    page.push(JSON.parse(json));
  }
  const lastEvent = page.at(-1)?.seq ?? after;
  const events = page.filter(({ kind }) => orderEvents.includes(kind));
  return { events, lastEvent, isCut: lastEvent < store.events.lastSeq() };
}
