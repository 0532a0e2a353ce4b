import { z } from "zod";
import { limits } from "../limits.ts";
import { ShellCommand, Text, WritableRepo } from "../validation.ts";
import { Commitment } from "./commitments.ts";
import { Evidence } from "./evidence.ts";

/** What the quest lead decides before the first tick. */
export const Charter = z.object({
  objective: Text,
  scope: Text,
  strategy: Text,
  safety: Text.describe("What no run may change; every run is given this text"),
  verify: z.array(ShellCommand).describe("Shell commands that every run must pass, besides the repo's own checks"),
  stopWhen: Text,
});
export type Charter = z.infer<typeof Charter>;

export const Discovery = z.object({
  key: Text.max(200).describe("Names the problem, the same on every tick, such as dead-code:src/a.ts:parse"),
  title: Text,
  evidence: Text,
  classification: Text.max(200).describe("A short kind, such as dead-code"),
  files: z.array(z.string()).describe("All that the fix would touch, relative to its repo"),
  repo: WritableRepo,
});
export type Discovery = z.infer<typeof Discovery>;

export const ComplianceResult = z.enum(["met", "partial", "unmet", "not-applicable"]);

export const DiscoverReport = z.object({
  summary: Text.describe(
    "Where you looked, how, and what you have not searched. Later ticks see only its first line, up to 300 characters",
  ),
  findings: z.array(Discovery).max(limits.findingsPerTick),
  compliance: z
    .array(z.object({ requirement: Text, result: ComplianceResult, evidence: z.array(Evidence).min(1) }))
    .optional()
    .describe("Only when the brief has `against`: one entry for each of that document's requirements"),
});
export type DiscoverReport = z.infer<typeof DiscoverReport>;

export const TriageDecision = z.object({
  key: z.string(),
  decision: z.enum(["accept", "skip", "block"]),
  reason: Text,
  duplicateOf: z.string().optional().describe("With skip: the key of the finding that this one repeats"),
});
export type TriageDecision = z.infer<typeof TriageDecision>;

const SteeredRun = z.object({
  keys: z.array(z.string()).min(1),
  small: z
    .boolean()
    .optional()
    .describe("true: one coder can build it from the findings alone, so it needs no planner"),
  commitments: z
    .array(Commitment.pick({ id: true, statement: true, kind: true }).required())
    .max(limits.commitments)
    .optional()
    .describe("With small: all that the run must achieve. Each is proved and judged separately"),
  repo: z.string().optional().describe("Only for findings that have no repo: the one repo that the run changes"),
});
export type SteeredRun = z.infer<typeof SteeredRun>;

export const SteerReport = z.object({
  decisions: z.array(TriageDecision).optional().describe("One for each key in the brief's `toTriage`"),
  runs: z.array(SteeredRun).describe("One entry for each run, with the keys of the accepted findings that it fixes"),
  parallel: z.boolean().describe("false: these runs go one at a time"),
  next: z.enum(["continue", "finish"]).describe("What happens after these runs"),
  reason: Text.describe("Why these groups, and why go on or stop, for the user to read"),
  strategy: Text.optional().describe(
    "Only to change direction. It replaces the charter's whole strategy, from the next tick on",
  ),
});
export type SteerReport = z.infer<typeof SteerReport>;
