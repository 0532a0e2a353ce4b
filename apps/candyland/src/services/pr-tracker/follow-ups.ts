import { isDelivered, isEnded } from "@candyland/contracts";
import { type PrEvent, type RepoSpec, WorkSpec } from "../../config/settings/spec.ts";
import type { PrStatus } from "../../forge/conversations.ts";
import { payersOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { TrackedPr } from "../../store/tables/prs.ts";
import { prForBrief } from "../../text/pr-body-parts.ts";
import type { Needs } from "../dependencies.ts";
import { type ChildNeeds, createWorkFrom } from "../execution/child-work.ts";
import type { RepoNeeds } from "../open-repos.ts";
import { followUpInstruction } from "./events.ts";

export type TrackerNeeds = RepoNeeds & ChildNeeds & Needs<"budget">;

const MOST_STALLED_FOLLOW_UPS = 3;

export const isFollowed = (store: Store, { pr, work }: TrackedPr): boolean =>
  pr.followStopped === null && (work.follows || (work.parentId !== null && store.work.get(work.parentId).follows));

/** Whether the pull request is followed, and no work on it is in progress. */
export function isReadyForFollowUp(store: Store, tracked: TrackedPr): boolean {
  const workers = [tracked.work.id, ...store.prs.followUpsOf(tracked.pr.url).map(({ runId }) => runId)];
  return isFollowed(store, tracked) && workers.every((id) => isEnded(store.work.get(id).status));
}

const hasPushed = (store: Store, runId: string) => isDelivered(store.work.get(runId).status);

/** A follow-up made no progress if it pushed nothing, or if it handled a failed check and a check has failed again. */
function hasStalled(store: Store, url: string, upcoming: PrEvent[]): boolean {
  const followUps = store.prs
    .followUpsOf(url)
    .filter(({ isStallReset }) => !isStallReset)
    .slice(-MOST_STALLED_FOLLOW_UPS);
  const isRed = (events: Pick<PrEvent, "kind">[]) => events.some(({ kind }) => kind === "check");
  const stalled = followUps.filter(
    ({ runId, events }, n) =>
      !hasPushed(store, runId) || (isRed(events) && isRed(followUps[n + 1]?.events ?? upcoming)),
  );
  return stalled.length === MOST_STALLED_FOLLOW_UPS;
}

/**
 * The ids of the events that need no follow-up. Following again retries the checks and conflicts of follow-ups that
 * pushed nothing.
 */
export function handledEvents(store: Store, url: string): Set<string> {
  const handled = store.prs
    .followUpsOf(url)
    .flatMap(({ runId, events, isStallReset }) =>
      isStallReset && !hasPushed(store, runId) ? events.filter(({ kind }) => kind === "comment") : events,
    );
  return new Set(handled.map(({ id }) => id));
}

function whyStop(
  { store, budget }: TrackerNeeds,
  { pr, work }: TrackedPr,
  { fork }: PrStatus,
  events: PrEvent[],
): string | undefined {
  if (fork && !(fork.isOwn && fork.url))
    return "Its branch is in someone else's fork, so they could start work by pushing.";
  if (hasStalled(store, pr.url, events)) return `${MOST_STALLED_FOLLOW_UPS} follow-ups in a row made no progress.`;
  return events.length > 0 ? budget.capOnStarting(work, "new-work")?.message : undefined;
}

/**
 * Starts a run for these events, and marks them as handled in the same transaction. Or stops following, with the
 * reason.
 */
export function startFollowUp(deps: TrackerNeeds, tracked: TrackedPr, status: PrStatus, events: PrEvent[]): void {
  const { store, lifecycle, redactor } = deps;
  const { pr, work } = tracked;
  const { redactKnown } = redactor.of(work);
  const why = whyStop(deps, tracked, status, events);
  store.transactions.run(() => {
    if (why) {
      store.prs.update(pr.url, { followStopped: why });
      lifecycle.alertUser(work.id, `${pr.url} is no longer followed. ${why}`);
    } else if (events.length > 0) {
      // A log is output. A comment is an instruction, and stays as its author wrote it.
      const cleaned = events.map((event) =>
        event.kind === "check" ? { ...event, text: redactKnown(event.text) } : event,
      );
      const runId = createFollowUp(deps, tracked, status, cleaned);
      store.prs.addFollowUp({ url: pr.url, runId, events: events.map(({ id, kind, name }) => ({ id, kind, name })) });
    }
  });
}

/** The libraries that these repos were tested against and whose pull requests are still open, each at that commit. */
function unmergedLibraries(store: Store, workId: string, repos: RepoSpec[], consumers: RepoSpec[]): RepoSpec[] {
  const needed = new Set(consumers);
  for (const { links = [] } of needed)
    for (const library of repos.filter(({ name }) => links.some(({ repo }) => repo === name))) needed.add(library);
  const open = store.prs.ofWork(workId).filter(({ state }) => state === "open");
  return [...needed].slice(consumers.length).flatMap((library) => {
    const { delivered, baseCommit } = store.repos.ofWork(workId).find(({ name }) => name === library.name) ?? {};
    if (!delivered || !open.some(({ repo }) => repo === library.name)) return [];
    return [{ ...library, baseCommit: delivered, releasedCommit: baseCommit, destination: "nowhere; it is only read" }];
  });
}

function createFollowUp(
  deps: TrackerNeeds,
  { pr, work }: TrackedPr,
  { title, description, branch, base, fork }: PrStatus,
  events: PrEvent[],
): string {
  const { intent, spec: original } = deps.store.work.input(work.id);
  const { settings, choices, verify, demandedChecks } = original;
  const own = original.repos.filter(({ name }) => name === pr.repo);
  const spec = WorkSpec.parse({
    instruction: followUpInstruction(pr.number, events),
    repos: [
      ...own.map((repo) => ({ ...repo, base, destination: `the pull request ${pr.url}` })),
      ...unmergedLibraries(deps.store, work.id, original.repos, own),
    ],
    writable: [pr.repo],
    background: { pullRequest: prForBrief(pr.number, title, description) },
    pr: { number: pr.number, branch, forkUrl: fork?.url ?? undefined, events, followsUp: work.id },
    deliver: "pr",
    surface: "follow-up",
    settings,
    choices,
    verify,
    demandedChecks,
  });
  const fields = { kind: "run" as const, title: `Follow up: ${work.title}`, payers: payersOf(work) };
  return createWorkFrom(deps, work, fields, { intent, spec });
}
