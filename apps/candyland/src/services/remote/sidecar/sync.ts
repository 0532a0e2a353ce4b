import { isActive, isEnded, type Status } from "@candyland/contracts";
import { Blocked, Outage } from "../../../errors.ts";
import { requireUnpushed } from "../../../flows/shared/delivery/base-moves.ts";
import { freshBase } from "../../../flows/shared/prepare.ts";
import { applyChanges } from "../../../store/copies/apply-changes.ts";
import type { Cursor } from "../../../store/copies/changes.ts";
import { commitsIn } from "../../../store/copies/commits.ts";
import { RunStore } from "../../../store/scoped/run-store.ts";
import type { PlacementRow } from "../../../store/tables/remote.ts";
import { type ClonedRepo, repoNamed } from "../../../workspace/clone/cloned-repo.ts";
import { signCommits } from "../../../workspace/git/publishing/signing.ts";
import { restoreSavedRefs } from "../../../workspace/transfer/saved-refs.ts";
import { openRepos } from "../../open-repos.ts";
import type { Progress, SidecarRequest, Sync } from "../protocol.ts";
import { fetchCommits, sendCommits } from "./commits.ts";
import { rememberCommands, rememberLessons } from "./remember.ts";
import { freeGrant, openOrder, type RemoteRun, supersede, termsOf } from "./remote-run.ts";
import type { WorkerClient } from "./worker-client.ts";

/** Keeps the record in step with the worker's copy, until the placement is superseded. */
export async function syncUntilDone(run: RemoteRun, placement: PlacementRow, client: WorkerClient): Promise<void> {
  const session = new SyncSession(run, placement, client);
  while (run.deps.store.placements.current(run.id)?.id === placement.id) await session.syncOnce();
}

class SyncSession {
  readonly #opened: ReturnType<typeof openRepos>;
  readonly #fetched = new Set<string>();
  #cursor: Cursor;
  #replies: Sync["replies"] = {};
  /** Whether the record was last set to show that the copy waits. */
  #showsWait = false;

  constructor(
    private readonly run: RemoteRun,
    private readonly placement: PlacementRow,
    private readonly client: WorkerClient,
  ) {
    this.#opened = openRepos(run.deps, run.deps.store.work.get(run.id), run.signal);
    this.#cursor = { lastEvent: placement.lastEvent };
  }

  async syncOnce(): Promise<void> {
    const { run, placement } = this;
    const { store } = run.deps;
    if (this.#isOutdated) return store.transactions.run(() => supersede(run, placement));
    const command = this.#command;
    const progress = await this.client.call("sync", {
      runId: run.id,
      placementId: placement.id,
      version: run.version,
      command,
      terms: termsOf(run.deps, placement, this.#cursor.heard),
      cursor: this.#cursor,
      replies: this.#replies,
    });
    if (command === "retry") this.#showsWait = false;

    // The commits come first, so that the record never names one that only the worker has.
    await this.#fetchCommitsOf(progress);
    if (!this.#isOutdated) {
      rememberCommands(this.#opened.repos, progress.changes);
      await rememberLessons(run, progress.lessons);
    }
    store.transactions.run(() => this.#record(progress));
    this.#cursor = progress.changes.cursor;

    this.#replies = {};
    for (const [id, request] of Object.entries(progress.requests)) {
      const commit = isActive(this.#status) && (await this.#answer(request));
      if (commit) this.#replies[id] = commit;
    }
  }

  get #isOutdated(): boolean {
    return openOrder(this.run.deps.store, this.run.id)?.id !== this.placement.orderId;
  }

  get #status(): Status {
    return this.run.deps.store.work.get(this.run.id).status;
  }

  get #command(): Sync["command"] {
    const status = this.#status;
    if (isEnded(status)) return "stop";
    if (!isActive(status)) return "pause";
    return this.#showsWait && status === "running" ? "retry" : "go-on";
  }

  async #fetchCommitsOf({ changes, isFinal, result }: Progress): Promise<void> {
    const named = commitsIn(changes);
    for (const repo of this.#opened.repos) {
      const commits = (named[repo.name] ?? []).filter((commit) => !this.#fetched.has(`${repo.name} ${commit}`));
      const isLast = (isFinal || result !== undefined) && !changes.hasMore;
      if (commits.length === 0 && !isLast) continue;
      const refs = await this.client.call("savedRefs", { runId: this.run.id, repo: repo.name });
      await fetchCommits(this.client, repo, [...commits, ...Object.values(refs)], [this.#store.baseOf(repo.name)]);
      await restoreSavedRefs(repo.clone, this.run.id, refs);
      for (const commit of commits) this.#fetched.add(`${repo.name} ${commit}`);
    }
  }

  #record(progress: Progress): void {
    const { run, placement } = this;
    const { store, lifecycle, budget } = run.deps;
    const { changes, spent, result, isFinal } = progress;
    budget.recordSpend(placement, spent);
    if (this.#isOutdated) return;

    const work = store.work.get(run.id);
    const { hasNewQuestion, alerts } = applyChanges(store, work, changes, placement.worker.name);
    const { lastEvent } = changes.cursor;
    if (lastEvent !== this.#cursor.lastEvent) store.placements.update(placement.id, { lastEvent });
    if (hasNewQuestion && work.parentId) lifecycle.wake(work.parentId);
    for (const alert of alerts) store.transactions.onCommit(() => lifecycle.emit("alert", alert.work, alert.message));
    if (changes.hasMore) return;
    if (result === undefined && !isFinal) this.#showStatus(progress);
    else this.#finish(progress);
  }

  #finish({ spent, result }: Progress): void {
    const { run, placement } = this;
    const { store, lifecycle } = run.deps;
    freeGrant(store, placement.id, spent);
    supersede(run, placement);
    if (result === undefined || isEnded(this.#status)) return;
    store.orders.saveResult(placement.orderId, result);
    lifecycle.wake(run.id);
  }

  /** A pause, a stop or a resume that the worker has yet to hear of comes first. */
  #showStatus({ status, reason, resumeAt, startsAgain }: Progress): void {
    if (this.#command !== "go-on") return;
    const { id } = this.run;
    const { lifecycle } = this.run.deps;
    this.#showsWait = status === "waiting";
    if (!reason || (status !== "waiting" && status !== "blocked")) return void lifecycle.moveIfAllowed(id, "running");

    const message = `On the worker ${this.placement.worker.name}: ${reason.message}`;
    lifecycle.move(id, status, { reason: { ...reason, message }, resumeAt: resumeAt ? Date.parse(resumeAt) : null });
    if (status === "blocked" && startsAgain) this.#store.startAgainOnResume();
  }

  /** Returns nothing, and blocks the run, if the user must fix something first. */
  async #answer(request: SidecarRequest): Promise<string | undefined> {
    const { id, deps } = this.run;
    const repo = repoNamed(this.#opened.repos, request.repo);
    try {
      const commit = await (request.kind === "base" ? this.#freshBase(repo.name) : this.#sign(repo, request));
      await sendCommits(this.client, repo, [commit]);
      return commit;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      deps.lifecycle.moveIfAllowed(id, "blocked", { reason: error.reason });
      return undefined;
    }
  }

  /** During an outage of the remote, the run stays on its base. Its delivery then waits. */
  async #freshBase(name: string): Promise<string> {
    const { spec, workspaces } = this.#opened;
    const store = this.#store;
    const [repo, old] = [workspaces.repo(name), store.baseOf(name)];
    const fetching = freshBase({ work: store.row(), workspaces }, repo);
    const base = await fetching.catch((error) => (error instanceof Outage ? old : Promise.reject(error)));
    // The worker cannot see what has been pushed.
    if (base !== old && !(await repo.commits.contains(base, old))) await requireUnpushed({ spec, store }, repo, old);
    return base;
  }

  async #sign(repo: ClonedRepo, { head, known }: { head: string; known: string[] }): Promise<string> {
    await fetchCommits(this.client, repo, [head, ...known], [this.#store.baseOf(repo.name)]);
    return signCommits(repo, head, known);
  }

  get #store(): RunStore {
    const { store } = this.run.deps;
    return new RunStore(store, store.work.get(this.run.id));
  }
}
