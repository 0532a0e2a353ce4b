import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { QueuedRun } from "@candyland/contracts";
import type { RepoSpec, WorkSpec } from "../../config/settings/spec.ts";
import { messageOf, Refusal } from "../../errors.ts";
import { restoreSnapshot } from "../../store/copies/restore.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import { repoNamed } from "../../workspace/clone/cloned-repo.ts";
import { foldersIn } from "../../workspace/files/folders.ts";
import { withUsersIdentity } from "../../workspace/mirror/git-config.ts";
import { placeAttachments } from "../remote/attachments.ts";
import { COPY_LIFE_MS, type InputOf, type Placement } from "../remote/protocol.ts";
import { admit, specOnWorker } from "./admission.ts";
import { Copy, folderNameOf } from "./copy.ts";
import { type Admitted, lastUsed, readAdmitted, writeAdmitted } from "./copy-file.ts";
import { Offer } from "./offer.ts";
import type { TenantParts } from "./tenant-parts.ts";

const notFound = (runId: string) => new Refusal("not-found", `This worker does not have ${runId}.`);

/** All that a worker has of one sidecar: the runs that it is being offered, and its copies. */
export class Tenant {
  readonly #offers = new Map<string, Offer>();
  readonly #copies = new Map<string, Copy>();

  constructor(readonly parts: TenantParts) {}

  get copies(): Copy[] {
    return [...this.#copies.values()];
  }

  /** Keeps a slot while the sidecar hands the run over, and then for as long as a copy of it is at work. */
  async hold({ runId, timeoutMs }: QueuedRun, claim: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const offer = new Offer(timeoutMs);
    this.#offers.set(runId, offer);
    try {
      await claim();
      await offer.ended(signal);
    } finally {
      offer.end();
      if (this.#offers.get(runId) === offer) this.#offers.delete(runId);
    }
    for (const copy of this.#copiesOf(runId)) if (copy.needsSlot) await once(copy, "idle", { signal });
  }

  offerOf(runId: string): Offer {
    const offer = this.#offers.get(runId);
    if (!offer) throw notFound(runId);
    return offer;
  }

  copyOf(placement: Placement): Copy {
    const copy = this.#copies.get(folderNameOf(placement));
    if (!copy) throw notFound(placement.runId);
    return copy;
  }

  /** Runs `task` on the clone of one of the run's repos. */
  withClone<T>(runId: string, repo: string, task: (clone: Clone) => Promise<T>): Promise<T> {
    const { clones, git } = this.parts;
    const inRepos = (repos: RepoSpec[]) => task(clones.of(repoNamed(repos, repo).gitDir, git));
    const offer = this.#offers.get(runId);
    if (offer?.repos.length) return offer.during(() => inRepos(offer.repos));
    const copy = this.#copiesOf(runId).at(-1);
    if (!copy) throw notFound(runId);
    return inRepos(copy.deps.store.work.input(runId).spec.repos);
  }

  /** Throws if this worker cannot do the run. */
  async admit(spec: WorkSpec, admitted: Admitted) {
    const verdict = await admit(this.parts, { spec, requirements: admitted.requirements });
    if ("refusal" in verdict) throw new Refusal("declined", verdict.refusal);
    const env = admitted.checkouts.reduce((env, { config }) => withUsersIdentity(env, config), verdict.env);
    return { ...admitted, env, notices: verdict.notices };
  }

  /** The user's spec, with this machine's paths and settings. */
  localize(spec: WorkSpec, { repos }: Offer): WorkSpec {
    return specOnWorker({ ...spec, repos }, this.parts.settings);
  }

  /** Makes the copy of an admitted run, and starts it. */
  async place({ snapshot, order, attachments, terms, ...placement }: InputOf<"place">): Promise<void> {
    const { runId } = placement;
    const offer = this.offerOf(runId);
    const { admitted } = offer;
    if (!admitted || snapshot.run.id !== runId || this.#copies.has(folderNameOf(placement))) throw notFound(runId);

    const copy = new Copy(this.parts, placement);
    const { store, environments, budget } = copy.deps;
    try {
      const run = restoreSnapshot(store, snapshot, {
        localize: (spec) => placeAttachments(join(copy.folder, "attachments"), this.localize(spec, offer), attachments),
        envOf: (work) => environments.hold(work, admitted.env),
      });
      store.orders.insert({ workId: runId, generation: run.generation, key: "", content: order });
      budget.accept(runId, terms.grant);
      for (const notice of admitted.notices) new WorkStore(store, run).addNotice(notice);
      writeAdmitted(copy.folder, admitted);
    } catch (error) {
      await copy.delete();
      throw error;
    }
    this.#copies.set(folderNameOf(placement), copy);
    copy.start(admitted.env, signedRepos(admitted), admitted.knowledge);
    offer.end();
    this.parts.say(`Took ${runId}.`);
  }

  async remove(copy: Copy): Promise<void> {
    await copy.settle();
    if (this.#copies.delete(folderNameOf(copy.placement))) await copy.delete();
  }

  /** Goes on with the copies from before a restart, without waiting for the sidecar. */
  async reopen(): Promise<void> {
    const { home, log, say } = this.parts;
    for (const name of foldersIn(home.store)) {
      const [runId = "", placementId] = name.split(".");
      if (lastUsed(join(home.store, name)) === 0) {
        rmSync(join(home.store, name), { recursive: true });
        continue;
      }
      try {
        await this.#reopen(new Copy(this.parts, { runId, placementId: Number(placementId) }));
      } catch (err) {
        log.warn({ err, id: runId }, "could not go on with a run");
        say(`Cannot go on with ${runId}. ${messageOf(err)}`);
      }
    }
  }

  async dropUnused(): Promise<void> {
    for (const copy of this.copies) if (Date.now() - lastUsed(copy.folder) > COPY_LIFE_MS) await this.remove(copy);
    await this.parts.mirrors.dropUnused();
  }

  async #reopen(copy: Copy): Promise<void> {
    const { work } = copy.deps.store;
    const { runId } = copy.placement;
    this.#copies.set(folderNameOf(copy.placement), copy);
    try {
      const spec = specOnWorker(work.input(runId).spec, this.parts.settings);
      const admitted = await this.admit(spec, readAdmitted(copy.folder));
      work.reviseSpec(runId, spec);
      copy.start(admitted.env, signedRepos(admitted), admitted.knowledge);
    } catch (error) {
      copy.giveUp();
      throw error;
    }
  }

  #copiesOf(runId: string): Copy[] {
    return this.copies.filter(({ placement }) => placement.runId === runId);
  }
}

const signedRepos = ({ checkouts }: Admitted) => checkouts.filter(({ signs }) => signs).map(({ name }) => name);
