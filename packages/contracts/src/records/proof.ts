import { z } from "zod";
import { Commitment, ReportedVerdict } from "../agents/commitments.ts";
import { Citation } from "../agents/evidence.ts";

export const Strength = z
  .enum(["none", "cited", "held", "proved"])
  .describe(
    "`proved`: a command failed without the change, passes with it, and depends on the changed code. `held`: tests pass before and after. `cited`: whole lines of the change are quoted.",
  );
export type Strength = z.infer<typeof Strength>;

/** `satisfied` is a reviewer's word together with evidence of the strength that the commitment's kind needs. */
export const Verdict = ReportedVerdict.omit({ kind: true }).extend({
  evidence: z.array(Citation),
  strength: Strength.optional().describe("What Candyland observed. Verdicts stored by 0.1.0 have none."),
});
export type Verdict = z.infer<typeof Verdict>;

/** A picture that a proof wrote to `$CANDYLAND_EVIDENCE`. Its `id` is a hash of its content. */
export const PictureRef = z.object({ name: z.string(), id: z.string() });
export type PictureRef = z.infer<typeof PictureRef>;

export const Picture = z.object({ id: z.string(), mediaType: z.string(), base64: z.string() });
export type Picture = z.infer<typeof Picture>;

export const ProofStage = z
  .enum(["head", "base", "restored", "stubbed", "control", "reverted"])
  .describe(
    "The code that it ran on. `base` has the proof's files laid over it. `restored` is the old code with the new names and text. `stubbed` has the changed code cut short, and `control` has the same edit with no effect. `reverted` is the new code with the old constants, imports and data, and with what was removed.",
  );
export type ProofStage = z.infer<typeof ProofStage>;

export const ProofRun = z.object({
  stage: ProofStage,
  passed: z.boolean(),
  output: z.string(),
  pictures: z.array(PictureRef),
});
export type ProofRun = z.infer<typeof ProofRun>;

/** What Candyland saw when it ran a command that an agent named for a commitment. */
export const Proof = z.object({
  commitmentId: z.string(),
  repo: z.string(),
  command: z.string(),
  files: z.array(z.string()),
  base: z.string(),
  head: z.string(),
  strength: Strength.exclude(["cited"]),
  explanation: z
    .string()
    .describe(
      "What the runs showed, in Candyland's words: why it counts, or why not, and any step that did not apply.",
    ),
  showsOnlyPart: z
    .boolean()
    .optional()
    .describe("It does not count, since a run of the campaign left its part of the commitment unproved."),
  runs: z.array(ProofRun).describe("In the order in which they ran."),
});
export type Proof = z.infer<typeof Proof>;

export const ProofRecord = Proof.extend({ id: z.number() });
export type ProofRecord = z.infer<typeof ProofRecord>;

/** The base's own tests and check configuration, run against the new code of one repo that changes either. */
export const OldTests = z.object({
  repo: z.string(),
  files: z.array(z.string()).describe("The test and configuration files that were put back as the base has them."),
  failures: z
    .array(z.object({ command: z.string(), output: z.string() }))
    .describe("The checks that fail this way, although they pass on the head."),
  changedBy: z
    .array(z.object({ commitmentId: z.string(), reason: z.string() }))
    .describe("A reviewer's claim: the commitments that require those failures."),
});
export type OldTests = z.infer<typeof OldTests>;

/** How a change measures up to its commitments. A record holds the newest, with each output cut short. */
export const Assessment = z.object({
  commitments: z.array(Commitment),
  verdicts: z.array(Verdict),
  proofs: z.array(Proof),
  oldTests: z.array(OldTests),
  observations: z
    .array(z.string())
    .describe(
      "What else Candyland saw that bears on the evidence, such as a skipped test or a function that no test calls.",
    ),
});
export type Assessment = z.infer<typeof Assessment>;

export const noAssessment: Assessment = { commitments: [], verdicts: [], proofs: [], oldTests: [], observations: [] };
