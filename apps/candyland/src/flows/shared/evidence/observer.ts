import { type Commitment, type CommitmentKind, OldTests, Proof, ProofClaim } from "@candyland/contracts";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import { together } from "../../../together.ts";
import { ChangeFacts, type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { RepoChange } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { checksAffectedBy } from "../jobs/verification.ts";
import { librariesOf } from "../links.ts";
import { type CheckedChange, ownChecksOf, whyUnverified } from "./check-results.ts";
import { binds } from "./commitments.ts";
import { coverageSigns, sharedProofWarnings, showingOnlyPart, withinScope } from "./proof-scope.ts";

/** A command that is said to show a commitment. Without `files`, all of the change's test files are meant. */
export type Claim = Omit<ProofClaim, "files"> & { repo: string; files?: string[] };

export const StoredClaim = ProofClaim.extend({ repo: z.string() });

/** What a change is measured against. */
export interface Terms {
  commitments: Commitment[];
  claims: Claim[];
  /** The commitments of which a campaign's run left its part unproved. No other proof stands in for that part. */
  partlyProved?: string[];
  /** What was seen in the work of a campaign's children. */
  observations?: string[];
}

/** All that Candyland itself has seen of a change. No agent's word is in it. */
export interface Observed {
  change: CheckedChange;
  terms: Terms;
  commitments: (Commitment & { kind: CommitmentKind })[];
  proofs: Proof[];
  oldTests: OldTests[];
  observations: string[];
  /** The repos in which program source has changed. */
  withProgramChanges: string[];
  /** Whether at most strings have changed in program source. */
  mayBeWording: boolean;
  /** The repos whose own tests pass before and after. It is found out only for a `preserve` commitment. */
  held: string[];
}

const ProofResult = Proof.pick({ files: true, strength: true, explanation: true, runs: true }).extend({
  called: z.array(z.string()),
});
const OldTestsResult = OldTests.pick({ files: true, failures: true }).extend({
  warnings: z.array(z.string()),
  uncalled: z.array(z.string()),
  missesEveryEdit: z.boolean(),
});

/** Runs a change's proofs and its old tests, each as a step. It never runs the same on the same commits twice. */
export class Observer {
  readonly #changes = new Map<string, Promise<RepoChange>>();
  readonly #proofs = new Map<string, z.infer<typeof ProofResult>>();
  readonly #oldTests = new Map<string, z.infer<typeof OldTestsResult>>();

  async observe(context: Context, change: CheckedChange, terms: Terms): Promise<Observed> {
    const { states, changed } = change;
    const facts = await context.step("facts", z.record(z.string(), ChangeFacts), async () => {
      const described = changed.map(
        async (name) => [name, await (await this.#changeIn(context, states, name)).describe()] as const,
      );
      return Object.fromEntries(await together(described));
    });
    const withProgramChanges = changed.filter((name) => facts[name]?.touchesProgram);
    const commitments = terms.commitments.map((commitment) => {
      const touchesProgram = withProgramChanges.some((repo) => binds(commitment, repo));
      return { ...commitment, kind: commitment.kind ?? (touchesProgram ? "behaviour" : "text") };
    });

    const proofs: (Proof & { called: string[] })[] = [];
    for (const [n, claim] of terms.claims.entries()) {
      const kind = commitments.find(({ id }) => id === claim.commitmentId)?.kind;
      if (kind) proofs.push(await this.#prove(context.scope(`proof-${n + 1}`), states, claim, kind === "preserve"));
    }

    const observed: Observed = {
      ...{ change, terms, commitments, withProgramChanges },
      mayBeWording: Object.values(facts).every(({ mayBeWording }) => mayBeWording),
      proofs: [],
      oldTests: [],
      observations: [],
      held: [],
    };
    const coverage = new Map<string, z.infer<typeof OldTestsResult> | undefined>();
    for (const { name } of context.repos) {
      const scoped = context.scope(`repo/${name}`);
      const kinds = commitments.filter((commitment) => binds(commitment, name)).map(({ kind }) => kind);
      const called = asksWhatIsCalled(context, kinds, proofs)
        ? proofs.flatMap((proof) => (proof.repo === name ? proof.called : []))
        : undefined;
      const old = changed.includes(name) ? await this.#runOldTests(scoped, change, name, called) : undefined;
      if (old?.files.length)
        observed.oldTests.push({ repo: name, files: old.files, failures: old.failures, changedBy: [] });
      observed.observations.push(...(old?.warnings ?? []));
      coverage.set(name, old);
      const mayHold = kinds.includes("preserve") && !old?.failures.length && !old?.missesEveryEdit;
      if (mayHold && (await passesBeforeAndAfter(scoped, change, name))) observed.held.push(name);
    }

    const inScope = proofs.map(({ called, ...proof }) =>
      withinScope(proof, proofs, commitments, {
        isUnfinished: facts[proof.repo]?.isUnfinished ?? false,
        ...coverageSigns(coverage.get(proof.repo), called, stateOf(states, proof.repo).checks),
      }),
    );
    observed.proofs = inScope.map((proof) =>
      terms.partlyProved?.includes(proof.commitmentId) ? showingOnlyPart(proof) : proof,
    );
    observed.observations.unshift(
      ...sharedProofWarnings(observed.proofs),
      ...scopeWarnings(context, observed),
      ...(terms.observations ?? []),
    );
    return observed;
  }

  async #prove(context: Context, states: RepoStates, claim: Claim, isPreserving: boolean) {
    const { commitmentId, repo, command, files } = claim;
    const { base, head } = stateOf(states, repo);
    const proofOf = (result: z.infer<typeof ProofResult>) => ({ commitmentId, repo, command, base, head, ...result });
    const key = JSON.stringify([keyOf(context, states, repo), command, files, isPreserving]);
    const run = async () => (await this.#changeIn(context, states, repo)).prove({ command, files, isPreserving });
    const result =
      this.#proofs.get(key) ??
      (await context.step("run", ProofResult, run, (result) => context.store.addProof(Proof.parse(proofOf(result)))));
    this.#proofs.set(key, result);
    return proofOf(result);
  }

  async #runOldTests(context: Context, change: CheckedChange, repo: string, called?: string[]) {
    const { states } = change;
    const checks = ownChecksOf(change, repo);
    const key = JSON.stringify([keyOf(context, states, repo), called && [...new Set(called)]]);
    const run = async () => (await this.#changeIn(context, states, repo)).runOldTests({ checks, called });
    const result = this.#oldTests.get(key) ?? (await context.step("old-tests", OldTestsResult, run));
    this.#oldTests.set(key, result);
    return result;
  }

  #changeIn(context: Context, states: RepoStates, repo: string): Promise<RepoChange> {
    const key = keyOf(context, states, repo);
    const read = async () => context.changeIn(await context.workspaces.linked(repo, states), stateOf(states, repo));
    const change = this.#changes.get(key) ?? read();
    this.#changes.set(key, change);
    return change;
  }
}

/** The commits that the results in one repo depend on: its own, and those of its libraries. */
function keyOf(context: Context, states: RepoStates, repo: string): string {
  const used = [repo, ...librariesOf(context, repo)].map((name) => stateOf(states, name));
  return [repo, ...used.flatMap(({ base, head }) => [base, head])].join(" ");
}

/** Where the commitments ask for less evidence than the change, or the request, seems to call for. */
function scopeWarnings({ work, repos, writable }: Context, observed: Observed): string[] {
  const { commitments, change, withProgramChanges, mayBeWording } = observed;
  const isAllText = commitments.length > 0 && commitments.every(({ kind }) => kind === "text");
  if (isAllText && !mayBeWording)
    return [`Every commitment is text and needs no test, but code has changed in ${listOf(withProgramChanges)}.`];

  const forAll = commitments.filter(({ kind, repo }) => kind === "behaviour" && !repo).map(({ id }) => id);
  const unchanged = repos
    .map(({ name }) => name)
    .filter((name) => writable.includes(name) && !change.changed.includes(name));
  if (work.kind !== "campaign" || forAll.length === 0 || unchanged.length === 0 || change.changed.length === 0)
    return [];
  return [`Nothing has changed in ${listOf(unchanged)}, so no proof shows that ${listOf(forAll, 30)} holds there too.`];
}

/** A change of wording needs no test. In someone else's pull request, the reviewer has yet to name the proofs. */
function asksWhatIsCalled({ spec }: Context, kinds: CommitmentKind[], proofs: Proof[]): boolean {
  const awaitsProofs = spec.verifies && proofs.length === 0 && kinds.includes("behaviour");
  return !awaitsProofs && kinds.some((kind) => kind !== "text");
}

/** Whether the repo's own checks run tests on all that changed, and pass on the base and on the head. */
function passesBeforeAndAfter(context: Context, change: CheckedChange, name: string): Promise<boolean> {
  const state = stateOf(change.states, name);
  const { base, head } = state;
  const check = async (commit: string, beforeWork: boolean) => {
    const repo = await context.workspaces.linked(name, change.states, { beforeWork });
    const commands = await checksAffectedBy(context, repo, state);
    return context.checker(repo, base).check({ commit, base, commands, added: [] });
  };
  return context.step("held", z.boolean(), async () => {
    const after = await check(head, false);
    if (await whyUnverified(context, { ...change, checks: after }, name)) return false;
    const before = await check(base, true);
    return [...before, ...after].every(({ status }) => status === "green" || status === "flaky");
  });
}
