import { isDeepStrictEqual } from "node:util";
import { beforeAndAfter, Commitment, type ProofRun, proofRunText } from "@candyland/contracts";
import { z } from "zod";
import { excerpt } from "../../../../text/strings.ts";
import type { Context } from "../../../context.ts";
import { type Observed, type Observer, StoredClaim, type Terms } from "../../evidence/observer.ts";
import { ownChange } from "../../evidence/own-change.ts";
import { isProofRequired } from "../../evidence/shortfall.ts";
import { unprovedRepos } from "../../evidence/strength.ts";
import { leftOutOf } from "../../task-state.ts";
import type { Candidate } from "../integrate.ts";
import { fixProofs } from "./fix.ts";

const LOG_CHARACTERS = 6000;

const StoredTerms = z.object({
  commitments: z.array(Commitment),
  claims: z.array(StoredClaim),
});

/** A commitment that lacks its proof in one repo. */
interface Gap {
  commitment: Observed["commitments"][number];
  repo: string;
}

/** Runs the proofs of the work as it stands. A campaign's commitments are for its intent review, so here it has none. */
export async function observe(context: Context, observer: Observer, candidate: Candidate): Promise<Observed> {
  const { store, work } = context;
  const terms: Terms = await context.step("terms", StoredTerms, () =>
    work.kind === "run"
      ? { commitments: store.commitments(), claims: store.proofClaims() }
      : { commitments: [], claims: [] },
  );
  return observer.observe(context, { ...candidate, states: await ownChange(context, candidate.states) }, terms);
}

/**
 * Runs the proofs, and sends what is unproved back to a coder, a bounded number of times. What then remains is added to
 * `givenUp`, and is not sent back again. The work goes on to its review either way.
 */
export async function proveWithFixes(
  context: Context,
  observer: Observer,
  first: Candidate,
  givenUp: Set<string>,
): Promise<{ candidate: Candidate; observed: Observed }> {
  let candidate = first;
  let last: Observed | undefined;
  for (let number = 1; ; number++) {
    const attempt = context.scope(`${number}`);
    const observed = await observe(attempt, observer, candidate);
    const gaps = gapsIn(context, observed, candidate).filter(({ commitment }) => !givenUp.has(commitment.id));
    const isStuck = isDeepStrictEqual([last?.change.states, last?.terms], [observed.change.states, observed.terms]);
    if (gaps.length === 0 || isStuck || number >= context.settings.agentAttempts) {
      for (const { commitment } of gaps) givenUp.add(commitment.id);
      return { candidate, observed };
    }

    for (const repo of new Set(gaps.map((gap) => gap.repo))) {
      const own = gaps.filter((gap) => gap.repo === repo);
      const findings = own.map((gap) => ({
        severity: "blocker" as const,
        repo,
        file: "",
        issue: describeGap(gap, observed),
      }));
      candidate = await fixProofs(
        attempt.scope(`fix/${repo}`),
        repo,
        candidate,
        findings,
        own.flatMap((gap) => logsOf(gap, observed)),
      );
    }
    last = observed;
  }
}

/** If tasks were left out, a commitment with no proof may be one that nobody was to build any more. */
function gapsIn(context: Context, observed: Observed, { tasks }: Candidate): Gap[] {
  if (!isProofRequired(context)) return [];
  return observed.commitments
    .flatMap((commitment) => unprovedRepos(commitment, observed).map((repo) => ({ commitment, repo })))
    .filter((gap) => leftOutOf(tasks).length === 0 || proofsOf(gap, observed).length > 0);
}

const proofsOf = ({ commitment, repo }: Gap, { proofs }: Observed) =>
  proofs.filter((proof) => proof.commitmentId === commitment.id && proof.repo === repo && proof.strength === "none");

function describeGap(gap: Gap, observed: Observed): string {
  const { id, statement, kind } = gap.commitment;
  const failures = proofsOf(gap, observed).map(
    ({ command, explanation }) => `Candyland ran \`${command}\`. ${explanation}`,
  );
  const needs =
    kind === "preserve"
      ? "a command whose tests of it pass both without the change and with it"
      : "a command whose tests run the changed code and assert on the result, so that it fails without the change";
  return [
    `The commitment ${id} is unproved: ${statement}`,
    ...(failures.length > 0 ? failures : ["No proof was given for it."]),
    `Finish it if it is not built, and report in \`proofs\` ${needs}.`,
    "If it is only wording, or no honest test can show it, change nothing and say why.",
  ].join("\n");
}

function logsOf(gap: Gap, observed: Observed): string[] {
  const logOf = (command: string, run: ProofRun) =>
    `The proof \`${command}\` ${proofRunText(run)}:\n${excerpt(run.output, LOG_CHARACTERS)}`;
  return proofsOf(gap, observed).flatMap((proof) => {
    // The last run is the one that settled it.
    const shown = new Set([proof.runs.at(-1), beforeAndAfter(proof).before]);
    return [...shown].flatMap((run) => (run ? logOf(proof.command, run) : []));
  });
}
