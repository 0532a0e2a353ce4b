import type { Reason } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { environmentForWork } from "../config/environment/environment.ts";
import {
  type Changes,
  changesFrom,
  differ,
  type Restored,
  restore,
  type StoredEnv,
  toStored,
} from "../config/environment/stored-environment.ts";
import { isSessionVariable } from "../config/environment/variable-kinds.ts";
import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import { Blocked } from "../errors.ts";
import { type Lineage, outermostIdOf, rootIdOf } from "../lineage.ts";
import type { Store } from "../store/store.ts";
import { listOf } from "../text/strings.ts";

const MOST_NAMES = 12;

interface LoadedEnvironment extends Restored {
  work: Lineage;
  /** Whether this is still the environment of the user's launch, so that its accounts need no confirming. */
  isFromLaunch: boolean;
}

/** Says why work cannot continue. The caller adds the remedy. */
export const describeMissingValues = (missing: string[]): string =>
  `Candyland was started again from a shell that lacks this work's ${missing.length > 1 ? "values" : "value"} of ` +
  `${listOf(missing, MOST_NAMES)}, which it does not store.`;

/** The environment of each piece of work. Its values are held here, in memory, and only harmless ones are stored. */
export class WorkEnvironments {
  readonly #loaded = new Map<string, LoadedEnvironment>();

  /** `purgedEnvironments` holds the values that this start removed from an older store. */
  constructor(
    readonly sidecar: Env,
    private readonly store: Store,
    private readonly redactor: SidecarRedactor,
    purgedEnvironments = new Map<string, Env>(),
  ) {
    for (const [id, env] of purgedEnvironments) this.recover(store.work.get(id), env);
  }

  /** An environment with no PATH is taken to be partial, and is added to the sidecar's. */
  ofLaunch(given: Env = {}): Env {
    const isWhole = Object.keys(given).some((name) => name.toUpperCase() === "PATH");
    return isWhole ? given : { ...this.sidecar, ...given };
  }

  /** Holds `env` for new work, and returns what may be stored. */
  hold(work: Lineage, env: Env): StoredEnv {
    const stored = toStored(env);
    this.#keep({ work, env, missing: [], isFromLaunch: true }, stored);
    return stored;
  }

  /**
   * Gives a new child or follow-up the environment of `origin`, even if that lacks values. Returns what may be stored.
   */
  inherit(work: Lineage, origin: Lineage): StoredEnv {
    const loaded = this.#find(origin);
    const { fingerprints: _, ...stored } = this.#stored(origin);
    // Days may lie between a launch and a follow-up, and `gh` may have been logged in to another account.
    this.#keep({ ...loaded, work, isFromLaunch: loaded.isFromLaunch && !work.payers?.length }, stored);
    return stored;
  }

  /**
   * The work's environment, for reading. After a restart it may lack values, so whatever runs the work calls `require`
   * first.
   */
  of(work: Lineage): Env {
    const { env } = this.#find(work);
    if (!this.#loaded.has(work.id)) this.redactor.of(work).learnFrom(env);
    return env;
  }

  /** The same, for a caller that shows nothing of it and runs nothing in it. No secret of it is then held. */
  peek(work: Lineage): Env {
    return this.#find(work).env;
  }

  /** The variables whose values were lost in a restart. */
  missing(work: Lineage): string[] {
    return this.#find(work).missing;
  }

  /** Why the work cannot go on, if it has lost values. */
  blockReason(work: Lineage): Reason | undefined {
    const missing = this.missing(work);
    if (missing.length === 0) return undefined;
    const resume = `detritus resume ${outermostIdOf(work)}`;
    return {
      code: "environment",
      message: `${describeMissingValues(missing)} Run \`${resume}\` in the shell that it should go on in.`,
    };
  }

  /** Throws unless the work has every value that it was given. */
  require(work: Lineage): void {
    const blockReason = this.blockReason(work);
    if (blockReason) throw new Blocked(blockReason.code, blockReason.message);
    const loaded = this.#find(work);
    const stored = this.#stored(work);
    // Values that release 0.1.0 left without a hash get one, so that no later restart can swap them.
    if (stored.secretNames.some((name) => !isSessionVariable(name) && !stored.hashes?.[name])) this.#save(loaded);
    else this.#keep(loaded, stored);
  }

  /** The variables that `replace` would drop or change. */
  changesBy(work: Lineage, given: Env): Changes {
    return changesFrom(this.#stored(work), this.#forWork(work, this.ofLaunch(given)));
  }

  /** Gives work the environment of the shell that resumes or follows it. Returns whether that changes anything. */
  replace(work: Lineage, given: Env): boolean {
    const before = this.#find(work);
    const env = this.#forWork(work, this.ofLaunch(given));
    this.#save({ work, env, missing: [], isFromLaunch: false });
    return before.missing.length > 0 || differ(before.env, env);
  }

  /** Recovers from `given` the values that the work has lost, if their hashes match. Nothing else is taken. */
  recover(work: Lineage, given: Env): void {
    const loaded = this.#find(work);
    if (loaded.missing.length === 0) return;
    const stored = this.#stored(work);
    const sources = [loaded.env, given, this.#forWork(work, given)];
    this.#keep({ ...loaded, ...restore(stored, this.#forWork(work, this.sidecar), sources) }, stored);
  }

  isFromLaunch(workId: string): boolean {
    return this.#loaded.get(workId)?.isFromLaunch ?? false;
  }

  /** Forgets the work's values. Its secrets are forgotten once no work with the same top-level ancestor is loaded. */
  drop(work: Lineage): void {
    this.#loaded.delete(work.id);
    const isInUse = [...this.#loaded.values()].some((loaded) => rootIdOf(loaded.work) === rootIdOf(work));
    if (!isInUse) this.redactor.release(work);
  }

  #find(work: Lineage): LoadedEnvironment {
    const loaded = this.#loaded.get(work.id);
    return loaded ?? { work, isFromLaunch: false, ...restore(this.#stored(work), this.#forWork(work, this.sidecar)) };
  }

  #keep(loaded: LoadedEnvironment, { hashes = {} }: StoredEnv): void {
    this.#loaded.set(loaded.work.id, loaded);
    this.redactor.of(loaded.work).learnFrom(loaded.env, Object.keys(hashes));
  }

  #save(loaded: LoadedEnvironment): void {
    const stored = toStored(loaded.env);
    this.store.work.replaceEnv(loaded.work.id, { ...stored, fingerprints: this.#stored(loaded.work).fingerprints });
    this.#keep(loaded, stored);
  }

  #stored({ id }: Lineage): StoredEnv {
    return this.store.work.input(id).env;
  }

  #forWork({ id }: Lineage, env: Env): Env {
    const checkouts = this.store.work.input(id).spec.repos.map(({ path }) => path);
    return environmentForWork(env, checkouts);
  }
}
