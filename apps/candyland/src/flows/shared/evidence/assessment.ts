import {
  type Assessment,
  Commitment,
  CommitmentKind,
  type Judgment,
  outputExcerpt,
  type Proof,
  type ReportedVerdict,
  Verdict,
} from "@candyland/contracts";
import { z } from "zod";
import { withoutControls } from "../../../text/plain-text.ts";
import { excerpt, normalizeKey } from "../../../text/strings.ts";
import type { Context } from "../../context.ts";
import { CitationVerifier, type Statement } from "./citations.ts";
import type { Claim, Observed, Observer } from "./observer.ts";
import { strengthOf } from "./strength.ts";

const OUTPUT_LINES = 20;
const OUTPUT_CHARACTERS = 2000;

const Located = z.array(Verdict.extend({ citedIn: z.array(z.string()) }));

/** A reviewer can raise a kind. It can lower one only to text, if no planner gave it and only strings have changed. */
export function withReviewersKind<T extends Commitment>(
  commitment: T,
  kind: CommitmentKind | undefined,
  observed: Observed,
): T {
  const isInferred = observed.terms.commitments.some(({ id, kind }) => id === commitment.id && !kind);
  if (kind === "text" && isInferred && observed.mayBeWording && commitment.kind !== kind)
    return { ...commitment, kind };
  const rank = (kind: CommitmentKind | undefined) => (kind ? CommitmentKind.options.indexOf(kind) : -1);
  return rank(kind) > rank(commitment.kind) ? { ...commitment, kind } : commitment;
}

export const statementOf = ({ commitmentId, evidence }: ReportedVerdict, { commitments }: Observed): Statement => ({
  name: commitmentId,
  evidence,
  repo: commitments.find(({ id }) => id === commitmentId)?.repo,
});

export const uncoveredIn = ({ uncovered = [] }: Judgment) =>
  uncovered.map((item) => (typeof item === "string" ? { statement: item } : item));

/** An earlier assessment's part that came from its reviewer, to be measured again. */
export const judgmentIn = ({ verdicts, oldTests }: Assessment): Judgment => ({
  verdicts,
  oldTestsChangedBy: oldTests.flatMap(({ repo, changedBy }) => changedBy.map((tie) => ({ ...tie, repo }))),
});

/**
 * Joins a reviewer's judgment to what Candyland has observed. A proof that the reviewer names is run first. `satisfied`
 * without evidence of the strength that the kind needs becomes `unverified`.
 */
export async function assess(
  context: Context,
  observer: Observer,
  before: Observed,
  judgment: Judgment,
  saveCommitments?: (commitments: Commitment[]) => void,
): Promise<Assessment> {
  const { commitments, added, withdrawn } = amend(before, judgment);
  const located = await context.step(
    "verdicts",
    Located,
    () => locate(context, before, judgment.verdicts),
    () => {
      if (!saveCommitments) return;
      saveCommitments(commitments.filter((commitment) => !before.terms.commitments.includes(commitment)));
      for (const { commitment, quote } of withdrawn) context.store.withdrawCommitment(commitment, quote);
    },
  );
  const claims = [...before.terms.claims, ...claimsIn(located, commitments, before.terms.claims)];
  const isSame =
    withdrawn.length === 0 &&
    claims.length === before.terms.claims.length &&
    commitments.every((one) => before.terms.commitments.includes(one));
  const observed = isSame
    ? before
    : await observer.observe(context.scope("again"), before.change, { ...before.terms, commitments, claims });

  const verdicts = observed.commitments.flatMap((commitment): Verdict[] => {
    const { id: commitmentId } = commitment;
    const note = { kind: "note", text: "It was asked for, and no commitment covered it." } as const;
    if (added.includes(commitmentId)) return [{ commitmentId, verdict: "missed", evidence: [note], strength: "none" }];
    const given = located.find((verdict) => verdict.commitmentId === commitmentId);
    if (!given) return [];
    const strength = strengthOf(commitment, observed, given.citedIn);
    const verdict = given.verdict === "satisfied" && strength === "none" ? "unverified" : given.verdict;
    return [{ commitmentId, verdict, evidence: given.evidence, strength }];
  });
  const oldTests = observed.oldTests.map(({ repo, files, failures }) => ({
    repo,
    files,
    failures: failures.map(({ command, output }) => ({ command, output: mainLinesOf(output, false) })),
    changedBy: (judgment.oldTestsChangedBy ?? [])
      .filter((tie) => failures.length > 0 && (tie.repo ?? repo) === repo)
      .map(({ commitmentId, reason }) => ({ commitmentId, reason })),
  }));
  return {
    commitments: observed.commitments,
    verdicts,
    proofs: observed.proofs.map(shortened),
    oldTests,
    observations: observed.observations,
  };
}

/** The commitments with the kinds that the reviewer raised, with those that it found uncovered, and without those withdrawn. */
function amend(before: Observed, judgment: Judgment) {
  const { verdicts, withdrawn: named = [] } = judgment;
  const { terms, commitments: observed } = before;
  const commitments = terms.commitments.map((commitment, n) => {
    const asObserved = observed[n] ?? commitment;
    const raised = withReviewersKind(
      asObserved,
      verdicts.find(({ commitmentId }) => commitmentId === commitment.id)?.kind,
      before,
    );
    return raised === asObserved ? commitment : raised;
  });
  const added: string[] = [];
  for (const item of uncoveredIn(judgment)) {
    if (commitments.some(({ statement }) => normalizeKey(statement) === normalizeKey(item.statement))) continue;
    let number = 1;
    while (commitments.some(({ id }) => id === `uncovered-${number}`)) number++;
    commitments.push(Commitment.parse({ ...item, id: `uncovered-${number}` }));
    added.push(`uncovered-${number}`);
  }
  const withdrawn = terms.commitments.flatMap((commitment) => {
    const quote = named.find(({ commitmentId }) => commitmentId === commitment.id)?.quote;
    return quote ? { commitment, quote } : [];
  });
  const kept = commitments.filter(({ id }) => !withdrawn.some(({ commitment }) => commitment.id === id));
  return { commitments: kept, added, withdrawn };
}

function locate(context: Context, observed: Observed, verdicts: ReportedVerdict[]): Promise<z.infer<typeof Located>> {
  const verifier = new CitationVerifier(context, observed.change.states);
  const located = verdicts.map(async (given) => {
    const evidence = await verifier.locate(statementOf(given, observed));
    const { commitmentId, verdict } = given;
    return { commitmentId, verdict, evidence, citedIn: await verifier.reposWithWholeLines(evidence) };
  });
  return Promise.all(located);
}

/** The commands that a reviewer cites and no coder has named. A check that it cites may show that something still works. */
function claimsIn(verdicts: Verdict[], commitments: Commitment[], known: Claim[]): Claim[] {
  const cited = verdicts.flatMap(({ commitmentId, evidence }) => {
    const isPreserving = commitments.find(({ id }) => id === commitmentId)?.kind === "preserve";
    return evidence.flatMap((citation): Claim[] => {
      if (citation.kind === "proof")
        return [{ commitmentId, repo: citation.repo, command: citation.command, files: citation.files }];
      return citation.kind === "check" && isPreserving
        ? [{ commitmentId, repo: citation.repo, command: citation.command, files: [] }]
        : [];
    });
  });
  const isSame = (a: Claim, b: Claim) =>
    a.commitmentId === b.commitmentId && a.repo === b.repo && a.command === b.command;
  return cited.filter((claim, n) => ![...known, ...cited.slice(0, n)].some((other) => isSame(claim, other)));
}

const shortened = (proof: Proof): Proof => ({
  ...proof,
  runs: proof.runs.map((run) => ({ ...run, output: mainLinesOf(run.output, run.passed) })),
});

/** To cut the middle out of a long output could lose its first failure. */
function mainLinesOf(output: string, passed: boolean): string {
  if (output.length <= OUTPUT_CHARACTERS) return output;
  const lines = outputExcerpt(withoutControls(output), passed, OUTPUT_LINES);
  return excerpt([`[… the main lines of ${output.length} characters …]`, ...lines].join("\n"), OUTPUT_CHARACTERS);
}
