import { z } from "zod";
import { limits } from "../limits.ts";
import { Level } from "../records/status.ts";
import { Message, ReworkFinding } from "../records/told.ts";
import { ShellCommand } from "../validation.ts";
import { BranchPattern } from "./branch-pattern.ts";
import { RuntimeChoice } from "./runtime-choice.ts";

export const Instruction = z
  .string()
  .refine((text) => text.trim() !== "", "is empty; say what you want done")
  .refine((text) => new TextEncoder().encode(text).length <= limits.instructionBytes, "is over the limit of 1 MB")
  .refine((text) => !text.includes("\0"), "holds a NUL character, so it is not text; save it as UTF-8");

const Env = z.record(z.string().regex(/^[^\0]+$/), z.string().regex(/^[^\0]*$/));

const Positive = z.int("must be a whole number").positive("must be above 0");

const Title = z
  .string()
  .trim()
  .min(1, "is empty")
  .max(200, "is longer than 200 characters")
  .regex(/^[^\p{Cc}\p{Zl}\p{Zp}]*$/u, "must be one line, with no control character");

/** The sidecar reads it, since what it means depends on the moment. */
export const TimeText = z.string().trim().min(1, "is empty").max(100, "is too long for a time");

export const TimeZone = z
  .string()
  .min(1)
  .max(100)
  .describe("The zone of a time that names none, such as `Europe/Paris` or `UTC+2`. The default is the sidecar's.");

const LaunchInput = z.object({
  folders: z
    .array(z.string().min(1))
    .min(1)
    .max(limits.repos)
    .describe("The repos, as 1 to 20 absolute paths, each anywhere inside a git checkout."),
  base: z.string().min(1).optional().describe("The branch to start from and to target, in place of the repo's own."),
  title: Title.optional().describe("The title of the work and of its pull requests. A quest's runs write their own."),
  branch: BranchPattern.optional().describe(
    "The name of the branch to publish, which may have `{slug}`, `{id}` and `{issue}`. A quest's runs add their slug to a plain name.",
  ),
  draft: z.boolean().optional().describe("Open each pull request as a draft."),
  remote: z.boolean().optional().describe("Have workers carry out the run, or the runs of a quest or a campaign."),
  verify: z.array(ShellCommand).optional().describe("The checks, as shell commands, in place of the repo's own."),
  attachments: z
    .array(z.string().regex(/^[^\0]+$/, "must be a path"))
    .max(limits.attachments, `takes at most ${limits.attachments} files`)
    .optional()
    .describe(
      "Files for every agent to read, as absolute paths: at most 20, with 25 MB together. They are copied at once.",
    ),
  ...RuntimeChoice.shape,
  autonomyLevel: Level.optional().describe("The default is L3 for a run and L2 otherwise."),
  tokenCap: Positive.optional().describe("The cap in tokens, in place of the setting."),
  costCap: z.number("must be a number").positive("must be above 0").optional().describe("The cap in dollars."),
  startAt: TimeText.optional().describe(
    "Once begun, wait for this time: a clock time (`22:00`), a span from now (`90m`) or an ISO date and time.",
  ),
  until: TimeText.optional().describe(
    "Wind down so as to end by this time. A clock time is the first after the start.",
  ),
  timeZone: TimeZone.optional(),
  env: Env.optional().describe(
    "The environment of its agents, checks and `gh`. Without a `PATH`, it adds to the sidecar's.",
  ),
  issue: z.coerce
    .string()
    .regex(/^(#?[1-9]\d{0,9}|https?:\/\/\S+)$/, "must be an issue's number or URL")
    .optional()
    .describe("An issue's number in the first repo, or its URL. Its text is added to the input."),
  follow: z
    .boolean()
    .optional()
    .describe("Keep responding to failed checks, comments and conflicts on the pull requests."),
  surface: z.string().max(40).optional().describe("What created the work, such as `cli`."),
});
export type LaunchInput = z.infer<typeof LaunchInput>;

export const Deliver = z.enum(["pr", "branch"], { error: "must be pr or branch" });
export type Deliver = z.infer<typeof Deliver>;

/** The roles that `detritus spawn` can start. The planner is a run's tech lead. */
export const SoloRole = z.enum(["planner", "coder", "researcher", "reviewer", "debugger"], {
  error: "must be planner, coder, researcher, reviewer or debugger",
});
export type SoloRole = z.infer<typeof SoloRole>;

export const RunInput = LaunchInput.extend({
  prompt: Instruction.optional().describe("The instruction. Required without `issue`."),
  pr: Positive.optional().describe("Work on this pull request's own branch, and push to it."),
  deliver: Deliver.optional().describe("`branch` leaves a local branch and pushes nothing."),
  noPlan: z.boolean().optional().describe("Skip planning, and use the instruction as the only task."),
  attended: z.boolean().optional().describe("The user, and not the tech lead, decides about a task that fails."),
  role: SoloRole.optional().describe(
    "Run only this one agent. It cannot be combined with `attended` or `deliver: pr`.",
  ),
  maxTurns: Positive.optional().describe("The turn limit of each agent that edits, or of the single agent."),
  from: z
    .string()
    .min(1)
    .optional()
    .describe(
      "A failed or stopped run whose saved work this one starts from. It inherits the intent, and the level, caps, checks, base, delivery, title, branch, `draft` and `remote` that are left out.",
    ),
});
export type RunInput = z.infer<typeof RunInput>;

export const QuestInput = LaunchInput.extend({
  objective: Instruction.optional().describe("What the quest should achieve. Required without `issue`."),
  deliver: Deliver.optional().describe("`branch` leaves local branches and pushes nothing."),
  scope: Instruction.optional().describe("Where to look."),
  safety: Instruction.optional().describe("What no run may change."),
  stopWhen: Instruction.optional().describe("When to finish."),
  tasks: Instruction.optional().describe(
    "The text of a Markdown or plain list. Its items are used instead of searching for work.",
  ),
  against: Instruction.optional().describe("The text of a document whose requirements the repo is checked against."),
  pr: Positive.optional().describe("Look at this open pull request, and deliver into its branch."),
  keepWatching: z.boolean().optional().describe("With nothing left to do, wait for new commits on the base."),
  maxOpenPrs: Positive.optional().describe(
    "Wait while this many pull requests are open, under way or awaiting approval.",
  ),
});
export type QuestInput = z.infer<typeof QuestInput>;

export const CampaignInput = LaunchInput.extend({
  input: Instruction.optional().describe("A goal, a brief or a plan. Required without `issue`."),
  autonomyLevel: Level.refine(
    (level) => level !== "L1",
    "a campaign builds, so it is L2 or L3; for a report, use a quest",
  )
    .optional()
    .describe("L2, the default, or L3."),
});
export type CampaignInput = z.infer<typeof CampaignInput>;

export const VerifyPrInput = LaunchInput.pick({
  folders: true,
  attachments: true,
  verify: true,
  tokenCap: true,
  costCap: true,
  startAt: true,
  until: true,
  timeZone: true,
  runtime: true,
  model: true,
  roles: true,
  env: true,
  surface: true,
}).extend({
  pr: Positive.describe("An open pull request whose branch is in the same repository."),
  prompt: Instruction.optional().describe("What it should do. The default is its title and description."),
});
export type VerifyPrInput = z.infer<typeof VerifyPrInput>;

export const VerifyInput = LaunchInput.pick({ env: true, surface: true });
export type VerifyInput = z.infer<typeof VerifyInput>;

export const InitInput = LaunchInput.pick({
  base: true,
  tokenCap: true,
  costCap: true,
  runtime: true,
  model: true,
  roles: true,
  env: true,
  surface: true,
}).extend({
  folder: z.string().min(1).describe("The repo, as an absolute path anywhere inside its checkout."),
});
export type InitInput = z.infer<typeof InitInput>;

export const ControlInput = z.object({
  offers: z
    .array(z.string())
    .optional()
    .describe("For `approve` and `reject`, the ids of the offers that were shown. It is refused if others wait."),
  reason: z.string().max(limits.messageCharacters).optional().describe("The message of a pause, stop or reject."),
  rework: Message.optional().describe("For `reject`, what to change. The work is then reworked and offered again."),
  findings: z
    .array(ReworkFinding)
    .max(limits.findingsPerRework)
    .optional()
    .describe("For `reject`, comments on the diff. They too make it a rework."),
  branch: BranchPattern.optional().describe("For `resume`, a new name for the branch, where it is not yet published."),
  env: Env.optional().describe(
    "For `begin` and `resume`, it replaces the work's environment, so that a fixed login or `PATH` takes effect. " +
      "`approve` and a rework use it only to restore values that the work lost in a restart.",
  ),
});
export type ControlInput = z.infer<typeof ControlInput>;

export const TellInput = z.object({
  text: Message.describe("A hint, or a change of mind. Where it contradicts earlier words, it wins."),
  env: Env.optional().describe("Used only to restore values that the work lost in a restart."),
});
export type TellInput = z.infer<typeof TellInput>;

export const CheckpointAction = z.enum(["retry", "edit", "skip", "abort"], {
  error: "must be retry, edit, skip or abort",
});
export type CheckpointAction = z.infer<typeof CheckpointAction>;

export const DecideInput = z
  .object({
    action: CheckpointAction,
    goal: Instruction.optional().describe("The task's new goal. `edit` needs it, and no other action takes it."),
    taskId: z.string().optional().describe("The default is the task that has waited longest."),
  })
  .refine(({ action, goal }) => (action === "edit") === (goal !== undefined), {
    path: ["goal"],
    error: "edit needs the task's new goal, and no other action takes one",
  });
export type DecideInput = z.infer<typeof DecideInput>;
