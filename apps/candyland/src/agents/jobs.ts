import {
  BuildReport,
  CampaignPlan,
  Charter,
  CommandsReport,
  Decision,
  DiscoverReport,
  FixReport,
  GateReport,
  IntentBrief,
  IntentReviewReport,
  limits,
  PlanAndBuildReport,
  PlanReport,
  RepairReport,
  ResearchReport,
  ReviewReport,
  RewordReport,
  type Role,
  SteerReport,
} from "@candyland/contracts";
import { z } from "zod";
import type { Access } from "./runtime.ts";

const CODE_TOOLS = ["code_map", "code_outline", "code_graph"] as const;
const LESSON_TOOLS = ["skill_search", "skill_put"] as const;
const TEAM_TOOLS = ["comms_send", "comms_inbox", "graph_read", "graph_propose"] as const;

type ToolName =
  "check" | "escalate" | "kb_search" | (typeof CODE_TOOLS | typeof LESSON_TOOLS | typeof TEAM_TOOLS)[number];

interface Job {
  role: Role;
  access: Access;
  /** What to do, in a line or two. The doctrine says how to do it well. */
  directive: string;
  doctrine: string[];
  /** Further documents, each for a brief that has something in the given field. */
  doctrineIfBriefHas?: Record<string, string>;
  /** Besides kb_get, brief_get and report. An agent pays for each with every request. */
  tools: ToolName[];
  report: z.ZodObject;
}

const decide = {
  access: "read",
  directive: "Rule on the brief's `question`. Others carry out what you decide.",
  doctrine: ["core/completion", "core/coordination"],
  tools: ["graph_read", "comms_inbox"],
  report: Decision,
} satisfies Omit<Job, "role">;

/** Everything that an agent can be asked to do. A job that has several forms has a row for each, as `job:form`. */
export const jobs = {
  plan: {
    role: "tech-lead",
    access: "read",
    directive:
      "List what the brief's `instruction` asks for as commitments. Unless `feedback` says that it is built, split it into tasks for coders. When you plan again, comms_inbox has their proposals.",
    doctrine: ["roles/tech-lead", "core/build"],
    tools: ["check", "escalate", "comms_inbox", "kb_search", "skill_search", ...CODE_TOOLS],
    report: PlanReport,
  },
  "plan:build": {
    role: "tech-lead",
    access: "edit",
    directive:
      "List what the brief's `instruction` asks for as commitments. If it is one task, build it yourself in your working directory, and report it as `built`. Otherwise edit nothing, and split it into tasks for coders.",
    doctrine: ["roles/tech-lead", "core/plan-and-build", "core/coder", "core/build", "core/proof"],
    tools: ["check", "escalate", ...LESSON_TOOLS],
    report: PlanAndBuildReport,
  },
  build: {
    role: "coder",
    access: "edit",
    directive: "Carry out the brief's `task`, which is your share of its `instruction`, in your working directory.",
    doctrine: ["core/coder", "core/build", "core/proof"],
    tools: ["check", "escalate", ...TEAM_TOOLS, ...LESSON_TOOLS, ...CODE_TOOLS],
    report: BuildReport,
  },
  repair: {
    role: "debugger",
    access: "edit",
    directive: "Fix the failure shown in the brief's `feedback`, in your working directory.",
    doctrine: ["roles/debugger"],
    tools: ["check", "escalate", ...LESSON_TOOLS, ...CODE_TOOLS],
    report: RepairReport,
  },
  review: {
    role: "reviewer",
    access: "read",
    directive: "Review the brief's `diffs` against its `instruction`, and give each of its `commitments` a verdict.",
    doctrine: ["core/review-rigor", "core/verdicts", "core/truthseeker"],
    doctrineIfBriefHas: { pullRequestsToWrite: "core/pull-request" },
    tools: ["check", "escalate"],
    report: ReviewReport,
  },
  fix: {
    role: "coder",
    access: "edit",
    directive: "Resolve each of the brief's `findings`, which block this change, in your working directory.",
    doctrine: ["core/coder", "core/review-findings", "core/build", "core/proof"],
    tools: ["check", "escalate", ...LESSON_TOOLS],
    report: FixReport,
  },
  reword: {
    role: "coder",
    access: "read",
    directive:
      "Write a commit message for the brief's `diffs` that the repo's hook accepts. `feedback` has what it refused.",
    doctrine: ["core/commit-message"],
    tools: [],
    report: RewordReport,
  },
  decide: { ...decide, role: "tech-lead" },
  "decide:quest-lead": { ...decide, role: "quest-lead" },
  "decide:campaign-lead": { ...decide, role: "campaign-lead" },
  "decide:intent-lead": { ...decide, role: "intent-lead" },
  refine: {
    role: "quest-lead",
    access: "read",
    directive: "Turn the brief's `instruction` into the charter of a quest: a loop that finds work and has it built.",
    doctrine: ["core/charter"],
    tools: ["escalate"],
    report: Charter,
  },
  discover: {
    role: "discoverer",
    access: "read",
    directive: "Find work that the brief's `charter` asks for and that its `ledger` does not hold yet.",
    doctrine: ["core/loop", "core/discovery", "core/maintenance"],
    tools: ["check", "graph_read", ...CODE_TOOLS],
    report: DiscoverReport,
  },
  steer: {
    role: "quest-lead",
    access: "read",
    directive:
      "Accept, skip or block each of the brief's `findings` that is in `toTriage`, by its `charter`. Then group the accepted ones into runs, each of which builds one change, and say whether the quest, the loop that finds such work, goes on after them.",
    doctrine: ["core/loop", "core/todo-audit"],
    doctrineIfBriefHas: { toTriage: "core/maintenance" },
    tools: ["escalate", "graph_read"],
    report: SteerReport,
  },
  research: {
    role: "researcher",
    access: "browse",
    directive: "Find out what the brief's `instruction` asks you to.",
    doctrine: ["roles/researcher"],
    tools: ["kb_search", "skill_search", ...CODE_TOOLS],
    report: ResearchReport,
  },
  "find-commands": {
    role: "researcher",
    access: "read",
    directive: "Find the shell commands that set up the brief's `repo` and run its tests on this machine.",
    doctrine: ["core/repo-commands"],
    tools: [],
    report: CommandsReport,
  },
  brief: {
    role: "intent-lead",
    access: "read",
    directive:
      "Write the Intent Brief for the user's `intent`: what will be built, as commitments that can be checked.",
    doctrine: ["core/planning", "core/dream"],
    tools: [],
    report: IntentBrief,
  },
  gate: {
    role: "gatekeeper",
    access: "read",
    directive:
      "Say whether a draft is ready to build from. The draft is in the field that `gate` names: `brief` for the Intent Brief, or `plan`.",
    doctrine: ["core/planning"],
    tools: [],
    report: GateReport,
  },
  decompose: {
    role: "campaign-lead",
    access: "read",
    directive: "Split the work that delivers the brief's `commitments` into runs and quests.",
    doctrine: ["core/planning", "core/todo-audit"],
    tools: ["escalate", "code_map"],
    report: CampaignPlan,
  },
  "intent-review": {
    role: "intent-reviewer",
    access: "read",
    directive:
      "Give each of the brief's `commitments` a verdict, with evidence from the code, its `diffs` and its `proofs`. If it has `routing`, then say where a person's review is best spent.",
    doctrine: ["core/intent-review", "core/verdicts"],
    doctrineIfBriefHas: { pullRequestsToWrite: "core/pull-request", routing: "roles/review-router" },
    tools: ["check"],
    report: IntentReviewReport,
  },
} satisfies Record<string, Job>;

export type JobName = keyof typeof jobs;
export type ReportOf<J extends JobName> = z.infer<(typeof jobs)[J]["report"]>;

/** Any report may have these too. They go to the user, and no flow reads them. */
export const Warnings = z.object({
  warnings: z
    .array(z.string())
    .max(limits.warningsPerReport)
    .optional()
    .describe("Rarely: what the user must know before delivery, and Candyland cannot see. A sentence each"),
});

export const wholeReportOf = (job: JobName): z.ZodObject => jobs[job].report.extend(Warnings.shape);

export const toolsOf = (job: JobName) => ["kb_get", "brief_get", "report", ...jobs[job].tools];

export const hasContent = (field: unknown): boolean => (Array.isArray(field) ? field.length > 0 : Boolean(field));

/** The documents for an agent whose brief has these fields. */
export function doctrineOf(job: JobName, fields: Record<string, unknown>): string[] {
  const { doctrine, doctrineIfBriefHas = {} }: Job = jobs[job];
  const further = Object.entries(doctrineIfBriefHas).filter(([field]) => hasContent(fields[field]));
  return [...doctrine, ...further.map(([, name]) => name)];
}

/** An agent that edits has a shell anyway. Of those that only read, only reviewers may have `check` run a command. */
export const mayRunCommands = (job: JobName): boolean =>
  jobs[job].access === "edit" || job === "review" || job === "intent-review";

/** The job as briefs and records name it. */
export const nameOf = (job: JobName): string => job.replace(/:.*/, "");
