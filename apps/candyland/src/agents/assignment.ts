import { type CheckInput, type CheckResult, Escalation, Reason } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";
import type { Settings } from "../config/settings/settings.ts";
import type { AttachmentSpec } from "../config/settings/spec.ts";
import type { ToolSources, UserTools } from "../config/settings/user-tools.ts";
import type { Purpose } from "../engine/budget/budget.ts";
import type { Execution } from "../engine/execution.ts";
import type { InSandbox } from "../sandbox/worktree-sandbox.ts";
import { type JobName, jobs, type ReportOf } from "./jobs.ts";

/** What an agent needs to know about the run, quest or campaign that it works for. */
export interface AgentContext {
  execution: Execution;
  intent: string;
  instruction: string;
  /** Fields for the brief of every agent. */
  background: object;
  settings: Settings;
  /** The work's environment. */
  env: Env;
  attachments(): AttachmentSpec[];
  /** The servers and skills for an agent that works in this repo. */
  userTools(sources: ToolSources, repo: string | undefined): Promise<UserTools>;
  worktreeAt(path: string): AgentWorktree;
  /** Tells the user of something that an agent was not allowed to do. */
  reportDenial(message: string): void;
}

export interface AgentWorktree {
  /** The work's environment, with what this worktree adds to it. */
  env: Env;
  path: string;
  gitFolder: string;
  inSandbox: InSandbox;
  /** Whether a file is missing or is the user's own, so that no agent has written it. */
  isUnedited(file: string): Promise<boolean>;
}

/** What the `check` tool shows of one command. `logFile` has all of an output that was cut. */
export interface CheckOutcome extends Pick<CheckResult, "repo" | "command" | "status"> {
  output?: string;
  logFile?: string;
}

/** Where an agent works. */
export interface AgentWorkspace {
  cwd: string;
  repos: { name: string; path: string }[];
  /** Other folders that it may read. */
  readable?: string[];
  /** Fields of the brief that are known only once the workspace is open. */
  extras?: object;
  /** Runs the checks, or the given command, on the files as they are now or on the base. */
  check(input: CheckInput): Promise<CheckOutcome[]>;
}

/** What a flow asks of one agent. */
export interface Assignment<J extends JobName> {
  job: J;
  purpose: Purpose;
  attempt: number;
  feedback: string[];
  taskId?: string;
  /** The job's own fields of the brief. */
  extras?: object;
  /** The id of the agent whose conversation this one continues. */
  continues?: string;
  /** Whether there is a lead who can answer a question. */
  mayEscalate: boolean;
  /** Called only when the agent is about to start, and again after an interruption. */
  openWorkspace(): Promise<AgentWorkspace>;
  /** Called whenever a process of the agent has ended, unless the work itself is being ended. */
  onExit?(): Promise<void>;
  /** Lists what is wrong with a report that fits its schema, and how to fix each problem. */
  validate?(report: ReportOf<J>): string[] | Promise<string[]>;
}

export const Failure = z.object({
  kind: z.literal("failed"),
  agentId: z.string(),
  cause: z.enum(["turns", "stall", "timeout", "crash", "no-report", "tools-down", "prompt-too-long"]),
  detail: z.string(),
});
export type Failure = z.infer<typeof Failure>;

export const OverBudget = z.object({ kind: z.literal("over-budget"), reason: Reason });
export type OverBudget = z.infer<typeof OverBudget>;

/** How an attempt ended. */
export type Outcome<J extends JobName> =
  | { kind: "reported"; agentId: string; report: ReportOf<J> }
  | { kind: "escalated"; agentId: string; escalation: Escalation }
  | Failure
  | OverBudget;

export const outcomeSchema = <J extends JobName>(job: J) =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("reported"), agentId: z.string(), report: jobs[job].report }),
    z.object({ kind: z.literal("escalated"), agentId: z.string(), escalation: Escalation }),
    Failure,
    OverBudget,
  ]) as z.ZodType<Outcome<J>>;
