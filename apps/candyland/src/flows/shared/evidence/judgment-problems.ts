import type { Judgment, ReportedVerdict } from "@candyland/contracts";
import { listOf, normalizeKey } from "../../../text/strings.ts";
import type { Context } from "../../context.ts";
import { exactlyOnce, unknownNames } from "../jobs/report-problems.ts";
import { toldQuoteProblems } from "../told.ts";
import { statementOf, uncoveredIn, withReviewersKind } from "./assessment.ts";
import { CitationVerifier } from "./citations.ts";
import { commitmentProblems, isUnexplained } from "./commitments.ts";
import type { Observed } from "./observer.ts";
import { unconfirmedKinds } from "./one-author.ts";
import { isProofRequired } from "./shortfall.ts";
import { strengthIn, uncitedRepos } from "./strength.ts";

const NONE_LEFT = "That would leave no commitment. Put what the user wants now in uncovered.";
const CONFIRM_NONE_LEFT = "Only if they want nothing at all, send this report again, and nothing will be delivered.";

interface Rules {
  /** Whether each commitment needs a verdict. */
  isComplete: boolean;
  /** Whether `satisfied` and `partial` need a citation in every repo that their commitment binds, unless a proof stands there. */
  mustCite: boolean;
  /** Whether the user's words may take back every commitment, which ends the work with nothing delivered. */
  mayWithdrawAll?: boolean;
}

/**
 * Makes the function that says why a reviewer's verdicts cannot be accepted. What is false is always refused. What is
 * only lacking is asked for once, since with no valid review nothing ships, and a lack shows in the result anyway.
 */
export function judgmentValidator(context: Context, observed: Observed) {
  const verifier = new CitationVerifier(context, observed.change.states);
  const ids = observed.commitments.map(({ id }) => id);
  const asked = new Set<string>();
  const isFirstAsk = (key: string) => !asked.has(key) && Boolean(asked.add(key));

  return async (judgment: Judgment, { isComplete, mustCite, mayWithdrawAll }: Rules): Promise<string[]> => {
    const { verdicts, oldTestsChangedBy = [], withdrawn = [] } = judgment;
    const needsVerdict = (id: string) => isComplete && !withdrawn.some(({ commitmentId }) => commitmentId === id);
    const given = verdicts.map(({ commitmentId }) => commitmentId);
    const statements = verdicts.map((verdict) => ({
      ...statementOf(verdict, observed),
      citeIn: mustCite ? reposToCite(context, verdict, observed) : [],
    }));
    const problems = [
      ...exactlyOnce(
        given,
        ids.filter((id) => needsVerdict(id) || given.includes(id)),
        "verdict",
      ),
      ...withdrawalProblems(context, judgment, observed),
      ...(isComplete ? unconfirmedKinds(context, judgment, observed) : []),
      ...unknownNames(
        oldTestsChangedBy.map(({ commitmentId }) => commitmentId),
        ids,
      ),
      ...commitmentProblems(context, uncoveredIn(judgment)),
      ...(await verifier.problemsIn(statements)),
    ];

    if (leavesNoCommitment(judgment, observed)) {
      if (!mayWithdrawAll) problems.push(NONE_LEFT);
      else if (isFirstAsk(NONE_LEFT)) problems.push(`${NONE_LEFT} ${CONFIRM_NONE_LEFT}`);
    }

    const isAsked = isComplete && problems.length === 0 && isProofRequired(context);
    const notes = verdicts.filter((verdict) => isUnexplained(verdict) && isFirstAsk(verdict.commitmentId));
    const lacks = isAsked
      ? [...(await lackingQuotes(verifier, verdicts, observed)), ...lackingTies(judgment, observed)]
      : [];
    return [...problems, ...notes.map(askForNote), ...lacks.filter(isFirstAsk)];
  };
}

function withdrawalProblems(context: Context, { withdrawn = [] }: Judgment, { commitments }: Observed) {
  return [
    ...unknownNames(
      withdrawn.map(({ commitmentId }) => commitmentId),
      commitments.map(({ id }) => id),
    ),
    ...withdrawn.flatMap(({ quote }) => toldQuoteProblems(context, quote)),
  ];
}

/** With no commitment left, nothing would need evidence, so such work must not be delivered. */
export function leavesNoCommitment(judgment: Judgment, { commitments }: Observed): boolean {
  const named = (judgment.withdrawn ?? []).map(({ commitmentId }) => commitmentId);
  const isNew = ({ statement }: { statement: string }) =>
    commitments.every((known) => normalizeKey(known.statement) !== normalizeKey(statement));
  return named.length > 0 && commitments.every(({ id }) => named.includes(id)) && !uncoveredIn(judgment).some(isNew);
}

function reposToCite({ writable }: Context, { commitmentId, verdict }: ReportedVerdict, observed: Observed): string[] {
  const commitment = observed.commitments.find(({ id }) => id === commitmentId);
  if (!commitment || (verdict !== "satisfied" && verdict !== "partial")) return [];
  const bound = commitment.repo ? [commitment.repo] : writable;
  return bound.filter((repo) => strengthIn(repo, commitment, observed) === "none");
}

const askForNote = ({ commitmentId, verdict }: ReportedVerdict) =>
  `${commitmentId} is ${verdict}, so add {kind: "note", text} to its evidence: what is lacking, where, and what would complete it.`;

async function lackingQuotes(verifier: CitationVerifier, verdicts: ReportedVerdict[], observed: Observed) {
  const lacks: string[] = [];
  for (const verdict of verdicts.filter(({ verdict }) => verdict === "satisfied")) {
    const found = observed.commitments.find(({ id }) => id === verdict.commitmentId);
    const commitment = found && withReviewersKind(found, verdict.kind, observed);
    if (commitment?.kind !== "text" || observed.change.changed.length === 0) continue;
    const citedIn = await verifier.reposWithWholeLines(await verifier.locate(statementOf(verdict, observed)));
    const repos = uncitedRepos(commitment, observed, citedIn);
    if (repos.length === 0) continue;
    lacks.push(
      `${commitment.id} is text, so it counts as met only with a quote of one or more whole lines that the change adds or removes in ${listOf(repos)}. ` +
        "For a changed file with no changed lines, such as a picture, give its path as the quote.",
    );
  }
  return lacks;
}

const lackingTies = ({ oldTestsChangedBy = [] }: Judgment, { oldTests }: Observed) =>
  oldTests
    .filter(
      ({ repo, failures }) => failures.length > 0 && !oldTestsChangedBy.some((tie) => (tie.repo ?? repo) === repo),
    )
    .map(
      ({ repo }) =>
        `The base's own tests fail on the new code in ${repo}: see oldTests. If a commitment requires that, name it in oldTestsChangedBy. ` +
        "If none does, something was broken and its test weakened: report a blocker, or if you cannot, a `missed` verdict.",
    );
