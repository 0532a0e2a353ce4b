import type { Offer } from "../records/offer.ts";
import { isActive, isEnded } from "../records/status.ts";
import { whyNoRetry } from "../records/takeover.ts";
import type { WorkRecord } from "../records/work/record.ts";
import { assessmentTone } from "./assessment.ts";
import { clock, duration } from "./quantities.ts";

/** What a person can do about work as it stands, in the same words in the terminal and on the dashboard. */
export interface Advice {
  /** Left out where the reason of the work says it already. */
  text?: string;
  /** A whole command that does it. */
  command?: string;
}

export function adviceFor(work: WorkRecord): Advice | undefined {
  const resume = `detritus resume ${work.id}`;
  switch (work.status) {
    case "paused":
      return { text: "Steps that were running finish, and no new one starts until you resume.", command: resume };
    case "blocked":
      return {
        text: work.remote
          ? "Fix that, then resume. If you changed a variable, restart the worker with it, or resume from the shell that has it."
          : "Fix that, then resume. If you changed a variable, resume from the shell that has it.",
        command: resume,
      };
    case "needs-approval":
      return { text: approvalText(work) };
    default:
      return whyNoRetry(work) === undefined ? retryAdvice(work) : undefined;
  }
}

function approvalText(work: WorkRecord): string {
  const choice = "Read the changes, then approve them, send them back or reject them.";
  const fallsShort = work.kind !== "quest" && work.verdicts.length > 0 && assessmentTone(work) !== "good";
  return fallsShort
    ? `The evidence falls short of what was asked, and approving delivers the work as it is. ${choice}`
    : choice;
}

/** For an offer that lacks commits which the user has made since. */
export const takeInAdvice = ({ workId, branchesAhead }: Offer): Required<Advice> => ({
  text: `Your commits on ${branchesAhead[0]} are not in what is offered. A resume takes them in, and has them checked and reviewed.`,
  command: `detritus resume ${workId}`,
});

function retryAdvice(work: WorkRecord): Advice {
  const later = work.successor;
  if (later) return { text: `The ${later.kind} ${later.id} goes on from it.`, command: `detritus status ${later.id}` };

  const { tokenCap, costCap } = doubledCap(work) ?? {};
  const options = [tokenCap && `--token-cap ${tokenCap}`, costCap && `--cost-cap ${costCap}`].filter(Boolean);
  const text = `A retry goes on as a new ${work.kind}, with the same intent and whatever work was saved.`;
  return {
    text: work.reason?.message.includes("detritus retry") ? undefined : text,
    command: ["detritus retry", work.id, ...options].join(" "),
  };
}

/** Twice the cap that ended the work, if one did. */
export function doubledCap({
  reason,
  tokenCap,
  costCap,
}: WorkRecord): { tokenCap?: number; costCap?: number } | undefined {
  if (reason?.code === "token-cap") return { tokenCap: 2 * tokenCap };
  return reason?.code === "cost-cap" && costCap ? { costCap: 2 * costCap } : undefined;
}

/** What becomes of the commits that a person makes on the branch of a checkout. */
export function whatCommitsDo(work: WorkRecord): string {
  const { id, status } = work;
  if (isEnded(status)) {
    return whyNoRetry(work) || work.successor
      ? "The work has ended, so what you commit there stays yours."
      : `Commit there, and \`detritus retry ${id}\` goes on with your commits.`;
  }
  if (work.kind === "run" && work.role) return "A single agent's work does not take in what you commit there.";
  if (isActive(status))
    return `The work goes on, and may be delivered before you commit. \`detritus pause ${id}\` holds it.`;
  return `Commit there, and \`detritus resume ${id}\` has your commits taken in, checked and reviewed.`;
}

/** Why work has its status. The reason of a rejection is the user's own words, which need not say that it was one. */
export function reasonText({ reason }: Pick<WorkRecord, "reason">): string | undefined {
  const isUnnamed = reason?.code === "rejected" && !reason.message.startsWith("Rejected");
  return isUnnamed ? `Rejected: ${reason.message}` : reason?.message;
}

/** When waiting work goes on by itself, if that is known. */
export const resumeTime = ({ resumeAt }: WorkRecord, now: number): string | null =>
  resumeAt && `Continues by itself at ${clock(resumeAt)}, in ${duration(Date.parse(resumeAt) - now)}.`;
