import { z } from "zod";
import { ReviewFinding, TaskKind } from "../../agents/run-reports.ts";
import { Deliver, SoloRole } from "../../api/inputs.ts";
import { Assessment } from "../proof.ts";
import { isEnded } from "../status.ts";
import { WorkFields } from "./fields.ts";

export const Phase = z.enum(["Build", "Integrate", "Review", "PR"]);
export type Phase = z.infer<typeof Phase>;

export const TaskState = z.enum(["pending", "running", "done", "failed", "skipped", "blocked"]);
export type TaskState = z.infer<typeof TaskState>;

export const Task = z.object({
  id: z.string(),
  runId: z.string(),
  title: z.string(),
  kind: TaskKind,
  state: TaskState,
  repo: z.string(),
  files: z.array(z.string()),
  deps: z.array(z.string()),
  attempt: z.number().describe("From 1; 0 before it starts."),
  note: z.string().nullable().describe("What was done, or why it was not."),
  savedRef: z.string().nullable().describe("The ref that keeps an attempt that was rolled back."),
});
export type Task = z.infer<typeof Task>;

export const ReviewedFinding = ReviewFinding.extend({
  fix: z.string().optional().describe("For a blocker: what the coder who was sent it said of the fix."),
});
export type ReviewedFinding = z.infer<typeof ReviewedFinding>;

export const Review = z.object({ round: z.number(), summary: z.string(), findings: z.array(ReviewedFinding) });
export type Review = z.infer<typeof Review>;

/** A task of an attended run that has failed, has been rolled back, and waits for the user's decision. */
export const Checkpoint = z.object({
  taskId: z.string(),
  title: z.string(),
  goal: z.string(),
  failure: z.string().describe("The end of its log."),
  worktree: z
    .string()
    .describe(
      "A worktree at the commit where the task started. What the user edits here is kept when the task is tried again.",
    ),
});
export type Checkpoint = z.infer<typeof Checkpoint>;

export const Verifies = z.union([
  z.object({ id: z.string() }),
  z.object({ pr: z.number(), branch: z.string() }),
  z.object({ commands: z.literal(true) }),
]);

export const RunRecord = WorkFields.extend({
  kind: z.literal("run"),
  prompt: z.string(),
  deliver: Deliver,
  attended: z.boolean(),
  worker: z.string().nullable().default(null).describe("The worker that has the run, or had it last."),
  followsUp: z.string().nullable().describe("The work whose pull request this run follows up."),
  role: SoloRole.nullable().describe("Set for a run of a single agent, whose answer is the `summary`."),
  checkpoints: z.array(Checkpoint).describe("Oldest first."),
  phase: Phase,
  tasks: z.array(Task),
  reviews: z.array(Review),
  ...Assessment.shape,
  verifies: Verifies.nullable().describe(
    "Set for a run that changes nothing, and only verifies that work, that pull request, or the repo's set-up and checks.",
  ),
});
export type RunRecord = z.infer<typeof RunRecord>;

/** The last phase is named for what the run delivers, since a finished "PR" would claim one that does not exist. */
export function phaseName(phase: Phase, { deliver, prs, branches, status }: RunRecord): string {
  const endsOnBranch = deliver === "branch" || (isEnded(status) && prs.length === 0 && branches.length > 0);
  return phase === "PR" && endsOnBranch ? "Branch" : phase;
}
