import { isDeepStrictEqual } from "node:util";
import type { PullRequest } from "@candyland/contracts";
import { Outage } from "../../faults.ts";
import type { Conversations, RemoteCheck } from "../../forge/conversations.ts";
import type { Logger } from "../../log.ts";
import type { HostedRepo } from "../../settings/spec.ts";
import type { TrackedPr } from "../../store/pr-rows.ts";
import { openWorkplace, type Ports } from "../context.ts";
import { newEvents } from "./pr-events.ts";
import { handledEvents, isReadyForRound, startRound } from "./rounds.ts";

/** While nothing changes, the pause between two looks doubles up to this many times `PR_POLL_MS`. */
const SLOWEST = { awaited: 4, idle: 32 };

interface Watch {
  conversations: Conversations;
  hosted: HostedRepo;
  everyMs: number;
  slowdown: number;
  dueAt: number;
}

function summarise(checks: RemoteCheck[]): PullRequest["checks"] {
  return (
    (["failing", "pending", "passing"] as const).find((state) => checks.some((check) => check.state === state)) ??
    "none"
  );
}

/** Keeps the state of every open pull request current, one request at a time and with no agent, and starts follow-ups. */
export class PrTracker {
  readonly #watches = new Map<string, Watch>();
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #looking: Promise<void> | undefined;

  constructor(
    private readonly ports: Ports,
    private readonly log: Logger,
  ) {}

  /** Sets the timer for the next pull request that is due. With none open, there is no timer. */
  readonly schedule = (): void => {
    if (this.#looking || this.#closing.signal.aborted) return;
    clearTimeout(this.#timer);
    const open = this.ports.store.prs.open();
    for (const url of this.#watches.keys()) if (!open.some(({ pr }) => pr.url === url)) this.#watches.delete(url);
    const [next] = open
      .flatMap((tracked) => this.#watchOf(tracked) ?? [])
      .toSorted((a, b) => a.watch.dueAt - b.watch.dueAt);
    if (!next) return;
    this.#timer = setTimeout(() => {
      this.#looking = this.#look(next.url, next.watch).finally(() => {
        this.#looking = undefined;
        this.schedule();
      });
    }, next.watch.dueAt - Date.now());
  };

  /** Looks at these pull requests at once, in their work's present environment. */
  hurry(urls: string[]): void {
    for (const tracked of this.ports.store.prs.open().filter(({ pr }) => urls.includes(pr.url))) {
      this.#watches.delete(tracked.pr.url);
      Object.assign(this.#watchOf(tracked)?.watch ?? {}, { dueAt: 0 });
    }
    this.schedule();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    clearTimeout(this.#timer);
    await this.#looking;
  }

  #watchOf({ pr: { url, repo }, work }: TrackedPr): { url: string; watch: Watch } | undefined {
    let watch = this.#watches.get(url);
    if (!watch) {
      const { spec, forge } = openWorkplace(this.ports, work, this.#closing.signal);
      const hosted = spec.repos.find(({ name }) => name === repo)?.hosted;
      if (!hosted) return undefined;
      const everyMs = spec.settings.prPollMs;
      watch = { conversations: forge.conversations, hosted, everyMs, slowdown: 1, dueAt: Date.now() + everyMs };
      this.#watches.set(url, watch);
    }
    return { url, watch };
  }

  async #look(url: string, watch: Watch): Promise<void> {
    const rows = () => this.ports.store.prs.open().filter(({ pr }) => pr.url === url);
    let isLively = false;
    try {
      isLively = await this.#read(watch, rows);
    } catch (err) {
      if (!this.#closing.signal.aborted) this.log.warn({ err, url }, "could not read a pull request");
      this.#standBack(err);
    }
    const isAwaited = rows().some(({ work }) => work.follows || work.questId !== null);
    watch.slowdown = isLively ? 1 : Math.min(watch.slowdown * 2, isAwaited ? SLOWEST.awaited : SLOWEST.idle);
    watch.dueAt = Math.max(watch.dueAt, Date.now() + watch.everyMs * watch.slowdown);
  }

  /** A rate limit is the account's, so it holds every look. */
  #standBack(error: unknown): undefined {
    const until = error instanceof Outage ? error.until : undefined;
    for (const watch of until ? this.#watches.values() : []) watch.dueAt = Math.max(watch.dueAt, until ?? 0);
    return undefined;
  }

  /** Returns whether something has changed or is about to. */
  async #read({ conversations, hosted }: Watch, rows: () => TrackedPr[]): Promise<boolean> {
    const { store, lifecycle } = this.ports;
    const before = rows();
    const known = before[0]?.pr;
    if (!known) return false;
    const unknown = (error: unknown) => this.#standBack(error);

    const pr = await conversations.readPr(hosted, known.number);
    const isOpen = pr.state === "open";
    const checks = isOpen ? await conversations.readChecks(hosted, pr.commit).catch(unknown) : undefined;
    const reviews = isOpen ? await conversations.readReviews(hosted, pr.number).catch(unknown) : undefined;
    this.#closing.signal.throwIfAborted();
    const present = {
      state: pr.state,
      draft: pr.draft,
      checks: checks ? summarise(checks) : null,
      review: reviews?.decision ?? null,
    };
    const hasChanged = !isDeepStrictEqual(known, { ...known, ...present });
    store.transactions.run(() => {
      for (const { work } of hasChanged ? before : []) {
        store.prs.update(known.url, present);
        store.events.append(work, {
          kind: "pr.changed",
          data: { repo: known.repo, url: known.url, number: known.number, ...present },
        });
        if (work.questId && pr.state === "closed")
          store.ledger.closeRun(work.questId, work.id, "A person closed its pull request.");
        if (work.questId && !isOpen) lifecycle.rouse(work.questId);
      }
    });

    const follower = () => rows().find((tracked) => isReadyForRound(store, tracked));
    if (!follower()) return hasChanged || present.checks === "pending";
    const comments = await conversations.readComments(hosted, pr.number).catch(unknown);
    // What was said before the work began was not said to it.
    const since = Date.parse(before[0]?.work.createdAt ?? "");
    const remarks = [...(reviews?.remarks ?? []), ...(comments ?? [])].filter(
      ({ at }) => !at || Date.parse(at) >= since,
    );
    const events = await newEvents(conversations, hosted, { pr, checks, remarks }, handledEvents(store, known.url));
    this.#closing.signal.throwIfAborted();
    const tracked = follower();
    if (tracked) startRound(this.ports, tracked, pr, events);
    return hasChanged || present.checks === "pending" || events.length > 0;
  }
}
