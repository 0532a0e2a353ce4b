import type { AgentResult, BuildReport, CheckInput, FixReport, ProofClaim } from "@candyland/contracts";
import { z } from "zod";
import type { Assignment, OverBudget } from "../../../agents/assignment.ts";
import { commitStyleOf, splitMessage, subjectProblems } from "../../../config/settings/commit-style.ts";
import type { Purpose } from "../../../engine/budget/budget.ts";
import type { EditWorkspace, Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { toldQuoteProblems } from "../told.ts";
import { usersEdits } from "../users-edits.ts";
import { checkEdits } from "./check-tool.ts";
import { attemptJob, describeFailedAttempt, type EndedByLead, type EscalationHandler, type Reported } from "./job.ts";
import { proofProblems, withNewProofs } from "./named-proofs.ts";
import type { Passed, Verification } from "./verification.ts";

type EditJobName = "build" | "fix" | "repair";

/** The last agent's summary, and the last commit message that any attempt gave. */
type EditAccount = Pick<BuildReport, "summary" | "commitMessage" | "withdrawnBy">;

/** Work for agents that edit, and the way in which Candyland finds out whether it is done. */
export interface EditJob {
  workspace: EditWorkspace;
  /** The job of the first attempt. After a failed verification it is `repair`, which a debugger does. */
  job: EditJobName;
  purpose: Purpose;
  feedback: string[];
  /** The first attempt, if an agent has made it already. Its edits are in the workspace. */
  firstAttempt?: Reported<"build">;
  extras?: object;
  validate?: Assignment<"fix">["validate"];
  /** Commits and checks the edits, once an agent reports that it is done. */
  verify(attempt: Context, account: EditAccount, hasCommitted: boolean): Promise<Verification>;
  /** The commit message that the work had before these edits. */
  messageSoFar?(context: Context): Promise<string | undefined>;
  onAttempt?(attempt: number): void;
}

/** `report` is that of the first job, not of a repair after it. */
export type Completed = Passed & { report: FixReport | undefined; commitMessage: string | undefined };

export interface Exhausted {
  kind: "exhausted";
  why: string;
}

/** What the next attempt is, and what it is told. */
interface NextAttempt {
  job: EditJobName;
  /** What the last verification found. */
  problems: string[];
  /** Why the last agent gave no report. */
  lastError?: string;
  /** The id of the agent whose conversation it continues. */
  continues?: string;
}

const results: Record<Verification["kind"], AgentResult> = {
  ok: "passed",
  red: "checks-failed",
  refused: "sent-back",
  unchanged: "changed-nothing",
};

const UNCHANGED =
  "The attempt was reported as done, but its worktree holds no change. Edit the files in your working directory and " +
  "nowhere else. If nothing needs to change, escalate and say why.";

const REFUSED =
  "Your edits are still in your worktree. Correct only that, and report again with a summary of the whole change. " +
  "Earlier commits stay private, so you need not rewrite them.";

/**
 * Runs an agent and verifies its edits, until they pass or the attempts are used up.
 * A red check makes the next attempt a `repair`: a debugger gets the same worktree, and the check's output as feedback.
 */
export async function attemptUntilGreen<Other extends EndedByLead = never>(
  context: Context,
  edit: EditJob,
  onEscalation: EscalationHandler<Other> | undefined,
): Promise<Completed | Exhausted | OverBudget | Other> {
  let next: NextAttempt = { job: edit.job, problems: [] };
  let lastSnapshot = edit.workspace.start;
  let hasCommitted = false;
  let report: FixReport | undefined;
  let proofs: ProofClaim[] = [];
  let commitMessage: string | undefined;

  for (let number = 1; number <= context.settings.agentAttempts; number++) {
    const attempt = context.scope(`${number}`);
    const assignment = assignmentFor(context, edit, next, number, commitMessage);
    const made = number === 1 ? edit.firstAttempt : undefined;
    const outcome =
      made ?? (await attemptJob<Context, EditJobName, Other>(attempt.scope(next.job), assignment, onEscalation));

    if (outcome.kind === "failed") {
      // An agent that ran out of turns goes on in its conversation, as long as it keeps changing files.
      const progress = outcome.cause === "turns" ? await progressSince(attempt, edit.workspace, lastSnapshot) : null;
      lastSnapshot = progress ?? lastSnapshot;
      next = { ...next, lastError: outcome.detail, continues: progress ? outcome.agentId : undefined };
      continue;
    }
    if (outcome.kind !== "reported") return outcome;
    if (next.job === edit.job) report = outcome.report;
    proofs = withNewProofs(context, proofs, outcome.report.proofs);
    commitMessage = outcome.report.commitMessage ?? commitMessage;

    const verification = await edit.verify(attempt, { ...outcome.report, commitMessage }, hasCommitted);
    await attempt.record("result", () => context.store.saveResult(outcome.agentId, results[verification.kind]));
    switch (verification.kind) {
      case "ok":
        if (proofs.length > 0)
          await attempt.record("proofs", () =>
            context.store.saveProofClaims(edit.workspace.repoName, proofs, edit.workspace.taskId),
          );
        return { ...verification, report, commitMessage };
      case "red":
        next = { job: "repair", problems: verification.problems };
        lastSnapshot = verification.commit ?? lastSnapshot;
        hasCommitted ||= verification.commit !== undefined;
        break;
      case "refused": {
        const notice = `A change went back to its author. ${verification.problems.slice(0, 3).join(" ")}`;
        await attempt.record("refused", () => context.store.addNotice(notice));
        next = { job: edit.job, problems: [...verification.problems, REFUSED] };
        break;
      }
      case "unchanged":
        next = { job: edit.job, problems: [UNCHANGED] };
        break;
    }
  }

  // If a repair never got as far as a verification, the failure that it was given still stands.
  const lastProblems = next.problems.length === 0 && edit.job === "repair" ? edit.feedback : next.problems;
  return { kind: "exhausted", why: [next.lastError ?? [], lastProblems].flat().join("\n") };
}

function assignmentFor(
  context: Context,
  edit: EditJob,
  next: NextAttempt,
  attempt: number,
  message: string | undefined,
) {
  const { workspace, extras, validate } = edit;
  const { job, problems, lastError, continues } = next;
  const afterError = lastError ? [describeFailedAttempt(lastError)] : [];
  const styleProblems = commitStyleCheck(context.repo(workspace.repoName));
  return {
    job,
    attempt,
    continues,
    extras,
    validate: async (report: FixReport & BuildReport) => [
      ...(report.withdrawnBy ? toldQuoteProblems(context, report.withdrawnBy) : []),
      ...proofProblems(context.store.commitments(), report.proofs),
      ...styleProblems(report.commitMessage),
      ...((await validate?.(report)) ?? []),
    ],
    taskId: workspace.taskId,
    feedback: [...edit.feedback, ...problems, ...afterError],
    // Repairing what is already written is not new work, so a cap allows it for longer.
    purpose: job === "repair" ? "finishing" : edit.purpose,
    ...editingIn(context, workspace, async () => {
      edit.onAttempt?.(attempt);
      return { commitMessage: message ?? (await edit.messageSoFar?.(context)) };
    }),
  };
}

/** The part of an assignment that lets its agent edit. `onOpen` gives further fields of the brief. */
export function editingIn(context: Context, workspace: EditWorkspace, onOpen?: () => Promise<object>) {
  return {
    async openWorkspace() {
      const extras = await onOpen?.();
      const attention = usersEdits(context);
      await context.workspaces.watchCheckouts("agent-starts");
      return {
        ...(await workspace.open()),
        extras: {
          commitments: context.store.commitments(),
          ...(attention.length > 0 && { attention }),
          ...extras,
        },
        check: (input: CheckInput) => checkEdits(context, workspace, input),
      };
    },
    onExit: () => context.workspaces.watchCheckouts("agent-ended"),
  };
}

/** An agent is told once. After that Candyland mends the subject itself, which reads worse. */
export function commitStyleCheck({ spec }: Repo): (message: string | undefined) => string[] {
  let isTold = false;
  return (message) => {
    const problems = message && !isTold ? subjectProblems(splitMessage(message).subject, commitStyleOf(spec)) : [];
    isTold ||= problems.length > 0;
    return problems.map((problem) => `commitMessage: ${problem}`);
  };
}

/** A snapshot of the worktree, if its files differ from those of `commit`. */
function progressSince(context: Context, workspace: EditWorkspace, commit: string): Promise<string | null> {
  return context.step("progress", z.string().nullable(), async () => {
    const snapshot = await workspace.snapshot();
    return (await context.repo(workspace.repoName).commits.haveSameFiles(snapshot, commit)) ? null : snapshot;
  });
}
