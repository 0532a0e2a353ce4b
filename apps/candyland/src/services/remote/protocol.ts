import { QueuedRun, Reason, Status } from "@candyland/contracts";
import { PutInput, UsersKnowledge } from "@candyland/knowledge";
import { z } from "zod";
import { RepoSpec, WorkSpec } from "../../config/settings/spec.ts";
import { Grant, Spend } from "../../engine/budget/grants.ts";
import { Order } from "../../flows/run/remote-executor.ts";
import { Changes, Cursor } from "../../store/copies/changes.ts";
import { Directions } from "../../store/copies/directions.ts";
import { Snapshot } from "../../store/copies/snapshot.ts";
import { ObjectId } from "../../text/object-id.ts";
import { CheckoutSettings } from "../../workspace/mirror/checkout-settings.ts";
import { AttachedFiles } from "./attachments.ts";
import { Requirements } from "./requirements.ts";

/* All that a sidecar asks of a worker. The sidecar makes every call, so it needs no open port. */

/** How long a worker holds a `sync` for which it has no news. The user's commands wait at most this long. */
export const SYNC_HOLD_MS = 1000;
export const MOST_MESSAGE_BYTES = 256 * 1024 * 1024;
/** A worker deletes a copy that no sidecar has asked about for this long. */
export const COPY_LIFE_MS = 14 * 86_400_000;

const Run = z.object({ runId: QueuedRun.shape.runId });
const Placement = Run.extend({ placementId: z.int().positive() });
export type Placement = z.infer<typeof Placement>;

/** Commits of one repo of a run. */
export const Wanted = Run.extend({ repo: z.string(), wants: z.array(ObjectId) });
export type Wanted = z.infer<typeof Wanted>;

/** What only the user's machine can do. Each is answered with a commit. */
const SidecarRequest = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("base"), repo: z.string() }),
  z.object({ kind: z.literal("signature"), repo: z.string(), head: ObjectId, known: z.array(ObjectId) }),
]);
export type SidecarRequest = z.infer<typeof SidecarRequest>;

/** What goes down, at first and with each sync. */
const Terms = z.object({ directions: Directions, grant: Grant });

const Sync = Placement.extend({
  version: z.string(),
  /** `retry` also ends a wait for a usage limit. */
  command: z.enum(["go-on", "retry", "pause", "stop"]),
  terms: Terms,
  cursor: Cursor,
  /** The commit that answers each request, by the request's id. */
  replies: z.record(z.string(), ObjectId),
});
export type Sync = z.infer<typeof Sync>;

const Progress = z.object({
  changes: Changes,
  spent: Spend,
  status: Status,
  reason: Reason.nullable(),
  resumeAt: z.iso.datetime().nullable(),
  /** Whether what blocks the run calls for a fresh start from its rows. */
  startsAgain: z.boolean(),
  /** By their ids. */
  requests: z.record(z.string(), SidecarRequest),
  result: z.unknown().optional(),
  /** What the agents have saved, once the copy has ended. */
  lessons: z.array(PutInput),
  /** Whether nothing more will come: the copy has ended and its edits are saved, or the worker can no longer run it. */
  isFinal: z.boolean(),
});
export type Progress = z.infer<typeof Progress>;

const Nothing = z.object({});

/** In the order of their use. A worker refuses with the code `declined`, or `not-found` for what it does not have. */
export const calls = {
  offer: {
    input: Run.extend({
      version: z.string(),
      repos: z.array(z.object({ spec: RepoSpec, checkout: CheckoutSettings })),
    }),
    output: Nothing,
  },
  compare: { input: Wanted, output: z.object({ missing: z.array(ObjectId), tips: z.array(ObjectId) }) },
  admit: {
    input: Run.extend({ spec: WorkSpec, requirements: Requirements, knowledge: UsersKnowledge }),
    output: Nothing,
  },
  place: {
    input: Placement.extend({ snapshot: Snapshot, order: Order, attachments: AttachedFiles, terms: Terms }),
    output: Nothing,
  },
  sync: { input: Sync, output: Progress },
  savedRefs: { input: Run.extend({ repo: z.string() }), output: z.record(z.string(), ObjectId) },
  /** Stops the copy, and gives its final totals. */
  settle: { input: Placement, output: Spend },
  remove: { input: Placement, output: Nothing },
  ping: { input: Nothing, output: Nothing },
};

export type CallName = keyof typeof calls;
export type InputOf<Name extends CallName> = z.infer<(typeof calls)[Name]["input"]>;
export type OutputOf<Name extends CallName> = z.infer<(typeof calls)[Name]["output"]>;

/** These two stream a git pack. The first has its `Wanted` in the query, and the second a `PackRequest` as its body. */
export const SEND_PACK = "send-pack";
export const FETCH_PACK = "fetch-pack";
export const PackRequest = Wanted.extend({ haves: z.array(ObjectId) });
export type PackRequest = z.infer<typeof PackRequest>;
