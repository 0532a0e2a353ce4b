import {
  Agent,
  Assessment,
  CheckResult,
  Commitment,
  Proof,
  Reason,
  ReviewedFinding,
  TaskState,
  Told,
  Usage,
} from "@candyland/contracts";
import { z } from "zod";
import { ObjectId } from "../../text/object-id.ts";

/* The columns that cross between machines. Whatever may end up in a path or a git command has a strict form. */

export const Id = z.string().regex(/^[a-z]-[0-9a-z]+$/, "must be the id of a piece of work or an agent");
export const PathSegment = z.string().regex(/^(?!\.\.?$)[^/\\\0]+$/, "must be a name, and not a path");
export const Time = z.iso.datetime();

const SavedRef = z.string().regex(/^refs\/candyland(\/\w[\w-]*(\.[\w-]+)*)+$/, "must be a ref of Candyland's");
const text = z.string();
const texts = z.array(text);

export const BaseTrial = z.object({ checks: texts, problem: Reason.nullable(), tree: ObjectId, settings: text });

/** What an order changes of a repo's row. */
export const RepoProgress = z.object({
  name: PathSegment,
  start: ObjectId.nullable(),
  baseCommit: ObjectId,
  checks: texts,
  trial: BaseTrial.nullable(),
  head: ObjectId.nullable(),
  onto: ObjectId.nullable(),
  finalCommit: ObjectId.nullable(),
  writtenPr: z.object({ title: text, description: text, outdatedNotes: texts }).partial().nullable(),
  commitSubject: text.nullable(),
  commitMessage: text.nullable(),
});

/** What an order only reads of a repo's row. */
export const RepoFacts = z.object({
  branch: text.nullable(),
  delivered: ObjectId.nullable(),
  editedByUser: texts.nullable(),
});

export const TaskColumns = z.object({
  id: PathSegment,
  title: text,
  instruction: text,
  repo: text,
  files: texts,
  deps: texts,
  verify: texts,
  kind: z.enum(["change", "research"]),
  checkAt: z.enum(["task", "integration"]),
  state: TaskState,
  attempt: z.int(),
  note: text.nullable(),
  commitMessage: text.nullable(),
  start: ObjectId.nullable(),
  commit: ObjectId.nullable(),
  savedRef: SavedRef.nullable(),
  savedCommit: ObjectId.nullable(),
  ignored: texts,
  replaced: z.boolean(),
});

export const AgentColumns = z.object({
  id: Id,
  key: text,
  role: text,
  job: text,
  taskId: text.nullable(),
  attempt: z.int(),
  state: text,
  runtime: text,
  model: text.nullable(),
  earlierRuntimes: Agent.shape.earlierRuntimes,
  worktree: text,
  doctrine: Agent.shape.doctrine,
  ...Usage.shape,
  startedAt: Time,
  endedAt: Time.nullable(),
  outcome: z.looseObject({}).nullable(),
  brief: z.looseObject({}).refine(({ told }) => z.array(Told).optional().safeParse(told).success, "has a bad `told`"),
});

export const MessageColumns = z.object({ from: text, to: text, type: text, body: text, delivered: z.boolean() });

export const CheckColumns = CheckResult.extend({
  taskId: text.nullable(),
  commit: ObjectId,
  tree: ObjectId,
  baseOutput: text.nullable(),
  onBase: z.boolean(),
  conditions: text.nullable(),
});

const ProofOfCommits = Proof.extend({ base: ObjectId, head: ObjectId });

export const ReviewColumns = z.object({
  round: z.int(),
  heads: z.record(text, ObjectId),
  summary: text,
  findings: z.array(ReviewedFinding),
  assessment: Assessment.extend({ proofs: z.array(ProofOfCommits) })
    .refine(({ verdicts }) => verdicts.every(({ evidence }) => evidence.every(citesCommitById)), "cites a bad commit")
    .nullable(),
  heard: z.int(),
  isOutdated: z.boolean(),
});

const citesCommitById = (citation: object) => !("commit" in citation) || ObjectId.safeParse(citation.commit).success;

export const CommitmentColumns = z.object({ id: text, content: Commitment, withdrawnBy: text.nullable() });

export const ClaimColumns = z.object({
  repo: text,
  commitmentId: text,
  command: text,
  files: texts,
  taskId: text.nullable(),
});

export const ProofColumns = z.object({ content: ProofOfCommits });
