import { Blocked } from "../../errors.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "./commits.ts";
import { LOCAL_TRANSPORT } from "./config.ts";
import { outputOf } from "./git.ts";
import { push } from "./publishing/push.ts";

/** Fetches and writes the branches of one repo: those of its remote, and those of the user's checkout. */
export class Branches {
  constructor(private readonly repo: ClonedRepo) {}

  /** Fetches the base branch and returns its tip. */
  async fetchBase(branch = this.repo.spec.base): Promise<string> {
    await this.repo.inheritedConfig();
    return this.fetch(branch);
  }

  /** Fetches a branch and returns its tip. It comes from the remote, or from the checkout if the repo has no remote. */
  fetch(branch: string): Promise<string> {
    return this.repo.clone.fetchBase({ ...this.repo.spec, base: branch });
  }

  /** Fetches a branch from any remote, which may be the URL of a fork, and returns its tip. */
  fetchFrom(remote: string, branch: string): Promise<string> {
    return this.#fetchRef(remote, `refs/heads/${branch}`, this.#ownRef("pull"), branch);
  }

  /** `ref` is where the forge keeps that pull request's commit. */
  fetchPull(number: number, ref: string): Promise<string> {
    return this.#fetchRef(this.repo.spec.remote ?? "", ref, ref, `Pull request ${number}`);
  }

  /** Fetches the commit that the user has checked out, and returns it. */
  async fetchCheckoutHead(): Promise<string> {
    const { clone, spec } = this.repo;
    const ref = this.#ownRef("checkout");
    const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", spec.path, `+HEAD:${ref}`];
    await clone.queues.maintenance.add(() => clone.git.read(fetch, { config: [LOCAL_TRANSPORT] }));
    return clone.resolveRef(ref);
  }

  /** Fetches a branch from the repo's remote and returns its tip. Undefined if there is no such remote or branch. */
  async remoteTip(branch: string): Promise<string | undefined> {
    const { clone, spec } = this.repo;
    if (!spec.remote) return undefined;
    const listed = await clone.git.online(["ls-remote", "--", spec.remote, `refs/heads/${branch}`]);
    if (listed.code !== 0) throw new Blocked("fetch-failed", `${spec.remote} could not be read: ${outputOf(listed)}`);
    return listed.stdout ? this.fetch(branch) : undefined;
  }

  /** The tip of a branch in the checkout. A missing branch is restored to its last known tip, or created at `start`. */
  async ensureLocal(branch: string, start: string): Promise<string> {
    const { checkout, clone, spec } = this.repo;
    if (!(await checkout.hasBranch(branch))) await this.writeLocal((await this.#lastKnownTip(branch)) ?? start, branch);
    return clone.fetchBase({ ...spec, remote: null, base: branch });
  }

  /** Points a branch of the user's checkout at `commit`. That must be a fast-forward, unless `replace` is set. */
  async writeLocal(commit: string, branch: string, { replace = false } = {}): Promise<void> {
    const { checkout, clone } = this.repo;
    const ref = this.#ownRef("delivered");
    await clone.git.read(["update-ref", ref, commit]);
    await checkout.receiveBranch(clone.path, ref, branch, replace);
  }

  /** Returns false, and pushes nothing, if `isOutdated` says so once the push is due. */
  push(remote: string, commit: string, branch: string, isOutdated = async () => false): Promise<boolean> {
    return push(this.repo, { remote, commit, branch }, isOutdated);
  }

  /** The remote's tip, unless the one that Candyland last saw in the checkout is ahead of it. */
  async #lastKnownTip(branch: string): Promise<string | undefined> {
    const { clone, spec } = this.repo;
    const lastSeen = await clone.git.readIfAny(["rev-parse", "--verify", "--quiet", `refs/remotes/checkout/${branch}`]);
    const listed =
      spec.remote && (await clone.git.online(["ls-remote", "--", spec.remote, `refs/heads/${branch}`])).stdout;
    if (!listed) return lastSeen;
    const pushed = await this.fetch(branch);
    return lastSeen && (await new Commits(clone).contains(lastSeen, pushed)) ? lastSeen : pushed;
  }

  /** `what` names the ref in the error message. */
  async #fetchRef(remote: string, from: string, to: string, what: string): Promise<string> {
    const { clone } = this.repo;
    const fetch = ["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--", remote, `+${from}:${to}`];
    const result = await clone.queues.maintenance.add(() => clone.git.online(fetch));
    if (result.code !== 0) throw new Blocked("fetch-failed", `${what} could not be fetched: ${outputOf(result)}`);
    return clone.resolveRef(to);
  }

  #ownRef(name: string): string {
    return `refs/candyland/${this.repo.context.workId}/${name}`;
  }
}
