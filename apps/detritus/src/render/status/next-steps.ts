import { adviceFor, isEnded, type Offer, takeInAdvice, type WorkRecord } from "@candyland/contracts";
import { soloRole } from "../solo.ts";
import { field, type Line, optionalField } from "../terminal/layout.ts";
import { verifiedBy } from "../verification.ts";
import { openCheckpoints } from "./checkpoints.ts";
import { runsAwaitingApproval } from "./fields.ts";

/** What a person can do now, and the commands that they are likely to want. */
export function nextSteps(work: WorkRecord, offers: Offer[] = []): Line[] {
  const outdated = offers.find(({ branchesAhead }) => branchesAhead.length > 0);
  const advice = outdated ? takeInAdvice(outdated) : adviceFor(work);
  const own = outdated ? [] : [...approveCommands(work), ...decideCommands(work), ...commandsFor(work)];
  const commands = new Set([
    ...own.map((command) => `detritus ${command}`),
    ...(advice?.command ? [advice.command] : []),
  ]);
  return [
    ...optionalField("Advice", advice?.text),
    ...[...commands].map((command, index) => field(index === 0 ? "Next" : "", command, { noWrap: true })),
  ];
}

function approveCommands(work: WorkRecord): string[] {
  const [first] = runsAwaitingApproval(work);
  const shown = work.offers.map(({ id }) => id).join(",");
  return first ? [`diff ${work.id}`, `approve ${first}`, `approve ${work.id} --offers ${shown}`] : [];
}

function decideCommands(work: WorkRecord): string[] {
  const [oldest, ...others] = openCheckpoints(work);
  if (!oldest) return [];
  const which = others.length > 0 ? ` --task ${oldest.taskId}` : "";
  return ["retry", 'edit --goal "<new goal>"', "skip", "abort"].map((action) => `decide ${work.id} ${action}${which}`);
}

function commandsFor(work: WorkRecord): string[] {
  const { id, kind, status, branches } = work;
  if (work.refsDroppedAt && kind !== "quest") return [`logs ${id}`];
  if (soloRole(work) && isEnded(status)) return branches.length > 0 ? [`diff ${id}`] : [`logs ${id}`];
  if (verifiedBy(work) && isEnded(status)) return [`logs ${id}`];
  // A quest's changes are those of its runs.
  const result = kind === "quest" ? `status ${id} --markdown` : `diff ${id}`;
  switch (status) {
    case "created":
      return [`stop ${id}`];
    case "running":
    case "waiting":
    case "needs-decision":
      return [`watch ${id}`];
    case "paused":
    case "blocked":
      return [];
    case "needs-approval":
      return [`diff ${id}`, `approve ${id}`, `reject ${id} --rework "<what to change>"`, `reject ${id}`];
    case "done":
      return [result];
    case "partial":
      return [result, `logs ${id}`];
    case "no-change":
    case "failed":
    case "stopped":
      return [`logs ${id}`];
  }
}
