import { Decision, FixReport, PlanReport, ReviewReport, type Role, SummaryReport } from "@candyland/contracts";
import type { z } from "zod";

interface Job {
  role: Role;
  access: "read" | "edit";
  /** One or two lines. How to do the job well is the doctrine's to say. */
  charge: string;
  doctrine: string[];
  report: z.ZodObject;
}

/** Everything that an agent can be asked to do. */
export const jobs = {
  plan: {
    role: "tech-lead",
    access: "read",
    charge: "Split the brief's `instruction` into tasks for coders.",
    doctrine: ["roles/tech-lead", "core/build"],
    report: PlanReport,
  },
  build: {
    role: "coder",
    access: "edit",
    charge: "Carry out the brief's `task`, which is your share of its `instruction`, in your working directory.",
    doctrine: ["core/coder", "core/build"],
    report: SummaryReport,
  },
  repair: {
    role: "debugger",
    access: "edit",
    charge: "Mend the failure shown in the brief's `feedback`, in your working directory.",
    doctrine: ["roles/debugger"],
    report: SummaryReport,
  },
  review: {
    role: "reviewer",
    access: "read",
    charge: "Judge the brief's `diffs` against its `instruction`.",
    doctrine: ["core/review-rigor", "core/truthseeker"],
    report: ReviewReport,
  },
  fix: {
    role: "coder",
    access: "edit",
    charge: "Resolve each of the brief's `findings`, which block this change, in your working directory.",
    doctrine: ["core/coder", "core/build"],
    report: FixReport,
  },
  decide: {
    role: "tech-lead",
    access: "read",
    charge: "Settle the brief's `question`.",
    doctrine: ["core/completion", "core/coordination"],
    report: Decision,
  },
} satisfies Record<string, Job>;

export type JobName = keyof typeof jobs;
export type ReportOf<J extends JobName> = z.infer<(typeof jobs)[J]["report"]>;
