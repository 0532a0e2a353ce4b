import { controlStatuses, type DecideInput, isActive, isEnded } from "@candyland/contracts";
import { warningNoticesOf } from "../../agents/warnings.ts";
import { liftPassedDeadline } from "../../engine/deadline.ts";
import { SCHEDULED } from "../../engine/lifecycle.ts";
import { badInput, Refusal } from "../../errors.ts";
import { checkpointStatus } from "../../flows/run/tasks/checkpoint.ts";
import { payersOf } from "../../lineage.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { lookUp } from "../../store/views/look-up.ts";
import { childSummary, runRecord, workRecord } from "../../store/views/records.ts";
import type { Needs } from "../dependencies.ts";
import type { Handlers } from "../handlers.ts";
import { requireSameProvider } from "../launch/same-provider.ts";
import type { RepoNeeds } from "../open-repos.ts";
import type { PrTracker } from "../pr-tracker/tracker.ts";
import { findItem, onlyPage } from "../queries/collections.ts";
import { requireCommitsTakenIn, startOverWithCommits, withNewCommits } from "../takeover/users-commits.ts";
import { renameBranch, requireRenamable } from "./resume-branch.ts";
import { adoptEnvironment, recoverValues } from "./resume-environment.ts";
import { adoptSettings, affectedBy, rereadSettings, type SettingsNeeds } from "./resume-settings.ts";
import { requireShown } from "./shown-offers.ts";
import { isRework, sendBack, tell } from "./tell.ts";

type ControlNeeds = SettingsNeeds & RepoNeeds & Needs<"rateLimits" | "disk" | "supervisor">;

/** The routes by which a person acts on work that exists. */
export function controlHandlers(
  deps: ControlNeeds,
  configFile: string,
  tracker: PrTracker,
  updateMarkerFiles: () => void,
) {
  const { store, lifecycle, environments, rateLimits, disk, supervisor } = deps;
  /** Work may share a hold, so all that waits for one tries again together. */
  const retryNow = () => {
    rateLimits.lift();
    // A parent whose status was derived from a waiting child is already running when the loop reaches it.
    for (const { id } of store.work.active().filter(waitsToRetry)) lifecycle.moveIfAllowed(id, "running");
  };
  /** A worker has the old spec, so its order is replaced. */
  const startOverWithNewSpec = (id: string) => {
    if (store.placements.current(id)) store.work.outdateJournal(id);
    supervisor.startOver(id);
  };
  return {
    tell(input, item) {
      const work = findItem(store, item);
      disk.freeReserveIfFull();
      tell(deps, work, input);
      return workRecord(store, store.work.get(work.id));
    },

    async control(input, { control, ...item }, caller) {
      const { reason, env, branch, offers } = input;
      if (isRework(input) && control !== "reject") throw badInput("rework and findings: only a reject takes them.");
      const found = findItem(store, item);
      if (branch !== undefined) await requireRenamable(deps, found, control, branch);
      if (env && control === "resume") for (const each of affectedBy(deps, found)) requireSameProvider(deps, each, env);
      const settings = control === "resume" ? await rereadSettings(deps, configFile, found, env) : undefined;
      if (control === "approve") await requireCommitsTakenIn(deps, found);
      const takenOver = control === "resume" ? await withNewCommits(deps, found) : [];
      const work = store.work.get(found.id);
      if (offers) requireShown(store, work, control, offers);
      disk.freeReserveIfFull();
      // A paused flow still has the old settings in memory.
      for (const id of settings ? adoptSettings(deps, work, settings) : []) startOverWithNewSpec(id);
      for (const id of branch === undefined ? [] : renameBranch(deps, work, branch)) startOverWithNewSpec(id);
      if (env && control === "approve") recoverValues(deps, work, env);
      if (env && (control === "resume" || control === "begin")) {
        const changed = adoptEnvironment(deps, work, controlStatuses[control], env).map(({ id }) => id);
        // A paused flow and a tracked pull request still use the old environment, so both start again.
        for (const id of changed.filter((id) => !isEnded(store.work.get(id).status))) supervisor.startOver(id);
        tracker.pollNow(changed.flatMap((id) => store.prs.ofWork(id).map(({ url }) => url)));
      }
      for (const held of takenOver) startOverWithCommits(deps, held);
      if (control === "resume" && waitsToRetry(work)) retryNow();
      if (control === "approve") lifecycle.approve(work.id, caller);
      else if (isRework(input)) sendBack(deps, work, input);
      else lifecycle.control(work.id, control, reason);
      if (control === "resume") liftPassedDeadline(store, work.id);
      return workRecord(store, store.work.get(work.id));
    },

    decide(choice, { id }) {
      const run = lookUp(store, id, "run");
      decideCheckpoint(deps, run, choice);
      liftPassedDeadline(store, run.id);
      return runRecord(store, store.work.get(run.id));
    },

    follow({ env, off = false }, item) {
      const { id, status } = findItem(store, item);
      const open = store.prs.open().filter(({ work }) => [work.id, work.questId, work.campaignId].includes(id));
      if (!off && isEnded(status) && open.length === 0) {
        throw new Refusal("wrong-status", `${id} has no open pull request to follow.`);
      }
      const ended = open.map(({ work }) => work).filter((work) => isEnded(work.status));
      if (env && !off) for (const work of ended) requireSameProvider(deps, work, env);
      store.transactions.run(() => {
        store.work.update(id, { follows: !off });
        if (off) return;
        for (const { pr, work } of open) {
          store.prs.resetStallCount(pr.url);
          liftPassedDeadline(store, work.id);
          if (env && isEnded(work.status)) environments.replace(work, env);
        }
      });
      tracker.pollNow(open.map(({ pr }) => pr.url));
      return workRecord(store, store.work.get(id));
    },

    takeNotices({ id }) {
      const within = id === undefined ? undefined : lookUp(store, id).id;
      const due = store.work.withNoticeDue().filter((row) => !within || payersOf(row).includes(within));
      store.transactions.run(() => {
        for (const row of due) store.work.markNoticed(row.id);
      });
      updateMarkerFiles();
      return onlyPage(due.map((row) => ({ ...childSummary(store, row), warnings: noticeWarnings(row) })));
    },
  } satisfies Partial<Handlers>;
}

const waitsToRetry = ({ resumeAt, reason }: WorkRow): boolean => resumeAt !== null && reason?.code !== SCHEDULED.code;

/** Work that still goes on has a notice only because of an alert, which is its newest. */
function noticeWarnings(row: WorkRow): string[] {
  const alert = isActive(row.status) ? row.notices.slice(-1) : [];
  return [...new Set([...warningNoticesOf(row), ...alert])];
}

/**
 * Records the user's decision on a task of an attended run. `abort` pauses the run, and the task is tried again on
 * resume.
 */
function decideCheckpoint({ store, lifecycle, redactor }: ControlNeeds, work: WorkRow, input: DecideInput): void {
  const { action, goal, taskId } = input;
  const checkpoint = store.checkpoints.open(work.id).find((open) => taskId === undefined || open.taskId === taskId);
  if (!checkpoint || isEnded(work.status)) {
    const message = `No task ${taskId ? `${taskId} ` : ""}of ${work.id} waits for a decision; it is ${work.status}.`;
    throw new Refusal("wrong-status", message);
  }
  const [secret] = redactor.of(work).secretsIn(goal ?? "");
  if (secret)
    throw badInput(`The goal holds the value of ${secret}, which is never stored. Name the variable instead.`);

  store.transactions.run(() => {
    const newGoal = goal ?? null;
    store.checkpoints.decide(checkpoint.id, { action, newGoal });
    const subject = { taskId: checkpoint.taskId };
    store.events.append(work, { kind: "checkpoint.decided", data: { action, goal: newGoal } }, subject);
    lifecycle.wake(work.id);

    // A run that is paused or blocked already stays so.
    if (action === "abort") {
      const message = `Aborted at task ${checkpoint.taskId}. Its worktree is ${checkpoint.worktree}\nWhat you edit there is kept when you resume.`;
      lifecycle.moveIfAllowed(work.id, "paused", { reason: { code: "aborted", message } });
      return;
    }
    const next = checkpointStatus(store.checkpoints.open(work.id));
    if (next) lifecycle.moveIfAllowed(work.id, next.status, { reason: next.reason, isDerivedStatus: true });
  });
}
