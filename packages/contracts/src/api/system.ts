import { z } from "zod";
import { TimeText, TimeZone } from "./inputs.ts";

export const Health = z.object({ ok: z.boolean(), name: z.literal("candyland"), version: z.string(), pid: z.number() });
export type Health = z.infer<typeof Health>;

export const Diagnosis = z.object({
  name: z.string(),
  state: z.enum(["ok", "warning", "error"]).describe("A warning limits what can be done; an error stops all work."),
  detail: z.string(),
  remedy: z.string().optional(),
});
export type Diagnosis = z.infer<typeof Diagnosis>;

/** The answer of `GET /api/system`, and what `candyland --doctor` prints. */
export const System = z.object({ version: z.string(), diagnoses: z.array(Diagnosis) });
export type System = z.infer<typeof System>;

const ENDED_BEFORE =
  "of work that ended before this: a span back from now (`30d`), a clock time or an ISO date and time.";

export const GcInput = z.object({
  dryRun: z.boolean().optional(),
  transcripts: TimeText.optional().describe(`Drop the transcripts ${ENDED_BEFORE}`),
  savedRefs: TimeText.optional().describe(`Drop the saved refs ${ENDED_BEFORE}`),
  timeZone: TimeZone.optional(),
});
export type GcInput = z.infer<typeof GcInput>;

const Dropped = z.object({
  work: z.array(z.string()).describe("The ids of the work that had not lost them before."),
  bytes: z.number().describe("The space that came back. In a dry run it is an estimate."),
});

export const GcReport = z.object({
  reclaimed: z.array(z.object({ path: z.string(), bytes: z.number(), savedTo: z.string().nullable() })),
  kept: z.array(z.object({ path: z.string(), why: z.string() })),
  dropped: z
    .object({ transcripts: Dropped.optional(), savedRefs: Dropped.optional() })
    .describe("One entry for each that was asked for, or that an earlier `gc` left unfinished."),
  needed: z
    .array(z.object({ id: z.string(), why: z.string() }))
    .describe("Work that is old enough, and that keeps its transcripts and refs all the same."),
  holds: z
    .object({
      records: z.number(),
      transcripts: z.number(),
      conversations: z.number().describe("Agents' conversations, which are in their clients' own folders."),
      savedRefs: z.number().describe("The objects that only saved refs reach."),
      clones: z.number().describe("Without the packs that are hard-linked with a checkout's."),
      worktrees: z.number(),
      caches: z.number(),
      attachments: z.number(),
      backups: z.number().describe("The copies of the store from before upgrades."),
      other: z.number(),
    })
    .describe("The bytes that the home holds afterwards."),
  droppable: z
    .object({ transcripts: z.number(), savedRefs: z.number() })
    .describe("About how many of those bytes each option would free, for work of any age."),
});
export type GcReport = z.infer<typeof GcReport>;

export const ApiError = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
