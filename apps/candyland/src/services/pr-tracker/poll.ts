import { isDeepStrictEqual } from "node:util";
import type { PullRequest } from "@candyland/contracts";
import type { Logger } from "pino";
import { Blocked, Outage } from "../../errors.ts";
import type { PrComment, RemoteCheck } from "../../forge/conversations.ts";
import type { TrackedPr } from "../../store/tables/prs.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { newEvents, type PrSource } from "./events.ts";
import { handledEvents, isFollowed, isReadyForFollowUp, startFollowUp, type TrackerNeeds } from "./follow-ups.ts";

interface Poll extends PrSource {
  /** The pull request's rows as they are now, oldest first. There are none once it is over. */
  rows(): TrackedPr[];
  log: Logger;
  signal: AbortSignal;
}

type PrState = Pick<PullRequest, "state" | "draft" | "checks" | "review">;

const worstFirst = ["failing", "pending", "passing"] as const;

/** While some checks cannot be read, the others can show a failure, but not a pass. */
function summarise({ checks, unreadable }: { checks: RemoteCheck[]; unreadable?: string }): PrState["checks"] {
  const worst = worstFirst.find((state) => checks.some((check) => check.state === state)) ?? "none";
  return unreadable && (worst === "passing" || worst === "none") ? null : worst;
}

/** Comments from before the work began are not addressed to it. */
const isSinceStart = ({ createdAt }: WorkRow, { at }: PrComment) => !at || new Date(at) >= new Date(createdAt);

/**
 * Records a pull request's state, and starts a follow-up if one is due. Returns whether something has changed or is
 * about to.
 */
export async function pollPr(deps: TrackerNeeds, poll: Poll): Promise<boolean> {
  const { conversations, hosted, rows, log, signal } = poll;
  const before = rows();
  const [first] = before;
  if (!first) return false;

  const onReadFailure = (what: string) => (error: unknown) => {
    // A rate limit ends the poll.
    if (error instanceof Outage && error.until) throw error;
    if (error instanceof Blocked) reportUnreadable(deps, rows(), what, error.message);
    else if (!signal.aborted)
      log.warn({ err: error, url: first.pr.url }, `could not read the ${what} of a pull request`);
    return undefined;
  };

  const pr = await conversations.readPr(hosted, first.pr.number);
  const isOpen = pr.state === "open";
  const ci = isOpen
    ? await conversations.readChecks(hosted, pr.commit, pr.number).catch(onReadFailure("checks"))
    : undefined;
  const reviews = isOpen
    ? await conversations.readReviews(hosted, pr.number).catch(onReadFailure("reviews"))
    : undefined;
  signal.throwIfAborted();
  if (ci?.unreadable) reportUnreadable(deps, rows(), "checks", ci.unreadable);
  const { state, draft } = pr;
  const present: PrState = {
    state,
    draft,
    checks: ci ? summarise(ci) : null,
    review: reviews?.decision ?? null,
  };
  const hasChanged = !isDeepStrictEqual(first.pr, { ...first.pr, ...present });
  if (hasChanged) recordChange(deps, before, present);
  const isActive = hasChanged || present.checks === "pending";

  const follower = () => rows().find((tracked) => isReadyForFollowUp(deps.store, tracked));
  if (!follower()) return isActive;
  const posted = await conversations.readComments(hosted, pr.number).catch(onReadFailure("comments"));
  const comments = [...(reviews?.comments ?? []), ...(posted ?? [])].filter((comment) =>
    isSinceStart(first.work, comment),
  );
  const events = await newEvents(poll, { pr, checks: ci?.checks, comments }, handledEvents(deps.store, first.pr.url));
  signal.throwIfAborted();
  // Following may have ended while the forge was read.
  const tracked = follower();
  if (tracked) startFollowUp(deps, tracked, pr, events);
  return isActive || events.length > 0;
}

/** Tells whoever follows the pull request, once, which part of it cannot be read. */
function reportUnreadable({ store, lifecycle }: TrackerNeeds, rows: TrackedPr[], what: string, why: string): void {
  const follower = rows.find((tracked) => isFollowed(store, tracked));
  if (!follower) return;
  const notice = `Not all ${what} of ${follower.pr.url} can be read, so some may not be followed up.`;
  if (follower.work.notices.some((earlier) => earlier.startsWith(notice))) return;
  lifecycle.alertUser(follower.work.id, `${notice} ${why}`);
}

function recordChange({ store, lifecycle }: TrackerNeeds, rows: TrackedPr[], present: PrState): void {
  store.transactions.run(() => {
    for (const { pr, work } of rows) {
      const { repo, url, number } = pr;
      store.prs.update(url, present);
      store.events.append(work, { kind: "pr.changed", data: { repo, url, number, ...present } });
      if (!work.questId || present.state === "open") continue;
      if (present.state === "closed")
        store.findings.closeRun(work.questId, work.id, "A person closed its pull request.");
      lifecycle.wake(work.questId);
    }
  });
}
