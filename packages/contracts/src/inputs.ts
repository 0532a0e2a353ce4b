import { z } from "zod";
import { ShellCommand } from "./fields.ts";
import { limits } from "./limits.ts";
import { Level } from "./status.ts";

export const Instruction = z
  .string()
  .refine((text) => text.trim() !== "", "is empty; say what you want done")
  .refine((text) => new TextEncoder().encode(text).length <= limits.instructionBytes, "is over the limit of 1 MB")
  .refine((text) => !text.includes("\0"), "holds a NUL character, so it is not text; save it as UTF-8");

const Positive = z.int("must be a whole number").positive("must be above 0");

const Env = z.record(z.string().regex(/^[^\0]+$/), z.string().regex(/^[^\0]*$/));

const LaunchInput = z.object({
  /** Absolute paths, each anywhere inside a git checkout. */
  folders: z.array(z.string().min(1)).min(1).max(limits.repos),
  base: z.string().min(1).optional(),
  verify: z.array(ShellCommand).optional(),
  autonomyLevel: Level.optional(),
  tokenCap: Positive.optional(),
  costCap: z.number("must be a number").positive("must be above 0").optional(),
  /** The environment that this work's agents, checks and `gh` run in. Without it, the sidecar's. */
  env: Env.optional(),
  /** An issue's number in the first repo, or its URL. Its text joins the input, which may then be left out. */
  issue: z.coerce
    .string()
    .regex(/^(#?[1-9]\d{0,9}|https?:\/\/\S+)$/, "must be an issue's number or URL")
    .optional(),
  /** Keep answering failed checks, comments and conflicts on the pull requests, until they are merged or closed. */
  follow: z.boolean().optional(),
  /** What created the work, such as `cli`. */
  surface: z.string().max(40).optional(),
});
export type LaunchInput = z.infer<typeof LaunchInput>;

export const Deliver = z.enum(["pr", "branch"], { error: "must be pr or branch" });
export type Deliver = z.infer<typeof Deliver>;

/** Who `detritus spawn` can send. The planner is a run's tech lead. */
export const SoloRole = z.enum(["planner", "coder", "researcher", "reviewer", "debugger"], {
  error: "must be planner, coder, researcher, reviewer or debugger",
});
export type SoloRole = z.infer<typeof SoloRole>;

export const RunInput = LaunchInput.extend({
  prompt: Instruction.optional(),
  /** Work on this pull request's own branch, and push to it. */
  pr: Positive.optional(),
  deliver: Deliver.optional(),
  /** Take the instruction as the one task. */
  noPlan: z.boolean().optional(),
  /** The user, and not the tech lead, decides about a task that fails. */
  attended: z.boolean().optional(),
  /** Run this one agent in the place of the whole flow. */
  role: SoloRole.optional(),
  /** The working turns of each agent that edits, or of the one agent. */
  maxTurns: Positive.optional(),
  /** The id, or a unique prefix, of a failed or stopped run whose saved work this one starts from. */
  from: z.string().min(1).optional(),
});
export type RunInput = z.infer<typeof RunInput>;

export const QuestInput = LaunchInput.extend({
  objective: Instruction.optional(),
  deliver: Deliver.optional(),
  scope: Instruction.optional(),
  safety: Instruction.optional(),
  stopWhen: Instruction.optional(),
  /** The text of a Markdown or plain list. Its items take the place of discovery. */
  tasks: Instruction.optional(),
  /** The text of a document whose requirements the repo, or the pull request `pr`, is held against. */
  against: Instruction.optional(),
  pr: Positive.optional(),
  keepWatching: z.boolean().optional(),
  maxOpenPrs: Positive.optional(),
});
export type QuestInput = z.infer<typeof QuestInput>;

export const CampaignInput = LaunchInput.extend({
  input: Instruction.optional(),
  autonomyLevel: Level.refine(
    (level) => level !== "L1",
    "a campaign builds, so it is L2 or L3; for a report, use a quest",
  ).optional(),
});
export type CampaignInput = z.infer<typeof CampaignInput>;

export const ControlInput = z.object({
  reason: z.string().max(limits.messageCharacters).optional(),
  /** Replaces the environment of blocked work, so that a mended login or PATH takes effect. */
  env: Env.optional(),
});
export type ControlInput = z.infer<typeof ControlInput>;

export const CheckpointAction = z.enum(["retry", "edit", "skip", "abort"], {
  error: "must be retry, edit, skip or abort",
});
export type CheckpointAction = z.infer<typeof CheckpointAction>;

export const DecideInput = z
  .object({
    action: CheckpointAction,
    goal: Instruction.optional(),
    /** Left out, it is the task that has waited longest. */
    taskId: z.string().optional(),
  })
  .refine(({ action, goal }) => (action === "edit") === (goal !== undefined), {
    path: ["goal"],
    error: "edit needs the task's new goal, and no other action takes one",
  });
export type DecideInput = z.infer<typeof DecideInput>;
