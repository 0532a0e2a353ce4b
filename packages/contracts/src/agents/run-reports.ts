import { z } from "zod";
import { limits } from "../limits.ts";
import { RepoName, ShellCommand, Slug, Text, WritableRepo } from "../validation.ts";
import { Judgment, PlannedCommitment, ProofClaim } from "./commitments.ts";
import { TestFiles } from "./evidence.ts";

export const TaskKind = z.enum(["change", "research"]);
export const CheckAt = z.enum(["task", "integration"]);

export const PlannedTask = z.object({
  id: Slug,
  title: Text.describe("One line that says what changes"),
  instruction: Text,
  files: z
    .array(Text)
    .describe("Files, folders or globs, relative to its repo, for all that it creates, edits or deletes"),
  deps: z.array(z.string()).describe("Ids of the tasks whose work it starts from"),
  repo: WritableRepo,
  verify: z
    .array(ShellCommand)
    .optional()
    .describe("Shell commands that must pass besides the repo's checks, on this task and again on the merged work"),
  kind: TaskKind.optional().describe(
    "research: a question, with no files. Its answer goes to the tasks that depend on it",
  ),
  checkAt: CheckAt.optional().describe(
    "integration: only for a task that cannot pass its checks alone, such as half of a rename",
  ),
});
export type PlannedTask = z.infer<typeof PlannedTask>;

export const SummaryReport = z.object({ summary: Text });

export const CommandsReport = z.object({
  summary: Text.describe("Where the commands come from and what of the CI they leave out, or why there are none"),
  setup: z
    .array(ShellCommand)
    .max(10)
    .describe("Shell commands that install what the checks need, from the repo's root"),
  checks: z
    .array(ShellCommand)
    .max(10)
    .describe("Shell commands that build and test the repo, from its root. Empty if you found none that can pass"),
});
export type CommandsReport = z.infer<typeof CommandsReport>;

const replies = z
  .array(z.object({ commentId: z.string().describe("The id that follows the word Comment"), text: Text }))
  .optional()
  .describe(
    "Only if the instruction quotes pull request comments: what changed for each that you dealt with, or why nothing did. Posted as written, in Markdown",
  );

const CommitMessage = Text.max(limits.messageCharacters);

export const RewordReport = z.object({
  commitMessage: CommitMessage.describe("A subject, a blank line and a body, with no sign-off"),
});

export const RepairReport = SummaryReport.extend({
  commitMessage: CommitMessage.optional().describe(
    "For all of your task's change: a subject, a blank line, and what changes and why, with no sign-off",
  ),
  proofs: z
    .array(ProofClaim)
    .max(limits.proofsPerReport)
    .optional()
    .describe("For each behaviour commitment that you built"),
});

export const BuildReport = RepairReport.extend({
  replies,
  withdrawnBy: Text.optional().describe("The exact words of told that take back all of your task, if any do"),
});
export type BuildReport = z.infer<typeof BuildReport>;

export const PlanReport = z.object({
  summary: Text.describe("The change as a whole and your assumptions, in a few sentences"),
  commitSubject: Text.max(200)
    .optional()
    .describe("One line for a commit of the whole change, in the repo's conventions. Its first words name the branch"),
  replies,
  commitments: z
    .array(PlannedCommitment)
    .max(limits.commitments)
    .optional()
    .describe("Everything that the instruction asks for, one requirement each"),
  tasks: z.array(PlannedTask).max(limits.tasksPerPlan),
  research: z
    .array(Text)
    .max(5)
    .optional()
    .describe(
      "Questions for a researcher, each complete in itself. Give no tasks with them; you are continued with the answers, at most twice",
    ),
});
export type PlanReport = z.infer<typeof PlanReport>;

/** The first plan of a run, whose tech lead may build its one task. */
export const PlanAndBuildReport = PlanReport.extend({
  built: z
    .object({
      summary: Text,
      commitMessage: CommitMessage.optional().describe("A subject, a blank line and a body, with no sign-off"),
      proofs: z.array(ProofClaim).max(limits.proofsPerReport).optional().describe("For each behaviour commitment"),
    })
    .optional()
    .describe("Your report as the coder, if you built the plan's one task. Without it your edits are thrown away"),
});
export type PlanAndBuildReport = z.infer<typeof PlanAndBuildReport>;

export const ReviewFinding = z.object({
  severity: z.enum(["blocker", "note"]),
  file: z.string().describe("Relative to its repo. For something missing, where it belongs"),
  line: z.int().min(0).optional(),
  issue: Text,
  repo: RepoName,
});
export type ReviewFinding = z.infer<typeof ReviewFinding>;

export const ReviewReport = SummaryReport.extend({
  findings: z.array(ReviewFinding),
  ...Judgment.shape,
  verdicts: Judgment.shape.verdicts.optional(),
  outdatedNotes: z.array(z.int().min(0)).optional().describe("Indexes into the brief's openNotes, from 0"),
});
export type ReviewReport = z.infer<typeof ReviewReport>;

export const FixReport = BuildReport.omit({ withdrawnBy: true }).extend({
  disputed: z
    .array(z.object({ finding: z.int().min(0).describe("Its index in the brief's findings, from 0"), reason: Text }))
    .optional()
    .describe("Findings that you showed to be wrong and did not act on"),
});
export type FixReport = z.infer<typeof FixReport>;

/** What the `check` tool takes. */
export const CheckInput = z.object({
  command: ShellCommand.optional().describe("Any shell command, run from the repo's root"),
  at: z.enum(["head", "base"]).optional().describe("base is without the change"),
  files: TestFiles.optional().describe("With at: base, the test files of the change to lay over it"),
  repo: RepoName,
});
export type CheckInput = z.infer<typeof CheckInput>;

export const Decision = z.object({
  action: z.enum(["answer", "replan", "drop", "escalate", "hard-blocker"]),
  text: Text,
});
export type Decision = z.infer<typeof Decision>;

export const Escalation = z.object({
  kind: z.enum(["technical", "definition"]).describe("technical: how to do it. definition: what is wanted"),
  question: Text.max(limits.messageCharacters).describe(
    "What you found, the options and your choice. The lead cannot see your conversation or your edits",
  ),
});
export type Escalation = z.infer<typeof Escalation>;
