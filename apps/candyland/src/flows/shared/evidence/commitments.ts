import {
  type AssessedCommitment,
  type Assessment,
  assessedCommitments,
  CampaignRecord,
  type Commitment,
  type ReportedVerdict,
  toldText,
  type Verdict,
} from "@candyland/contracts";
import type { z } from "zod";
import { skipsPlanner } from "../../../config/settings/spec.ts";
import { misquoted, unquotedParts } from "../../../text/quoted-requirements.ts";
import { headline, normalizeKey } from "../../../text/strings.ts";
import type { Context } from "../../context.ts";
import { duplicateNames, unknownNames } from "../jobs/report-problems.ts";
import { toldTexts } from "../told.ts";

const STATEMENT_CHARACTERS = 400;

/** The Intent Brief in force, with its version. */
export const VersionedIntentBrief = CampaignRecord.shape.brief.unwrap();
export type VersionedIntentBrief = z.infer<typeof VersionedIntentBrief>;

/** The one commitment of a run whose plan lists none. It stands for the whole instruction. */
export function mainCommitment({ work, spec }: Context): Commitment {
  const isTitleCut = headline(spec.instruction) === work.title;
  return { id: "main", statement: isTitleCut ? headline(spec.instruction, STATEMENT_CHARACTERS) : work.title };
}

export const isOnlyMain = ([first, ...others]: Commitment[]): boolean =>
  first?.id === "main" && first.quote === undefined && others.length === 0;

export const binds = (commitment: Pick<Commitment, "repo">, repo: string): boolean =>
  (commitment.repo ?? repo) === repo;

/** Why a planner's or a reviewer's commitments cannot be accepted. */
export function commitmentProblems(context: Context, commitments: Partial<Commitment>[]): string[] {
  const { intent, spec, writable } = context;
  const quotes = commitments.flatMap(({ quote }) => quote ?? []);
  return [
    ...duplicateNames(commitments.flatMap(({ id }) => id ?? [])),
    ...unknownNames(
      commitments.flatMap(({ repo }) => repo ?? []),
      writable,
    ),
    ...misquoted(quotes, [spec.instruction, intent, ...toldTexts(context)]).map(
      (quote) =>
        `The quote "${headline(quote)}" is not in the instruction, the intent or told. Copy one unbroken stretch exactly.`,
    ),
    ...commitments.flatMap((commitment) => revivalProblems(context, commitment)),
  ];
}

/** What the user has withdrawn comes back only on newer words of theirs. */
function revivalProblems(context: Context, { statement = "", quote }: Partial<Commitment>): string[] {
  const withdrawn = context.store
    .withdrawnCommitments()
    .find((old) => normalizeKey(old.statement) === normalizeKey(statement));
  if (!withdrawn) return [];
  const texts = toldTexts(context);
  const since = texts.slice(texts.findIndex((text) => misquoted([withdrawn.withdrawnBy], [text]).length === 0) + 1);
  if (quote && misquoted([quote], since).length === 0) return [];
  return [`The user has withdrawn "${headline(statement)}". Leave it out, or quote later words that ask for it again.`];
}

/** What people asked for. The rest of a follow-up's instruction is Candyland's own text and the logs of CI. */
export const requestsOf = ({ spec }: Context): string =>
  spec.pr?.followsUp ? spec.pr.events.flatMap(({ request }) => request ?? []).join("\n") : spec.instruction;

/**
 * For a brief: the parts of the requests, and of what this work was told, that no commitment quotes. What a parent was
 * told is mostly for other children, so only the parent has to cover it.
 */
export function unquoted(context: Context, commitments: Commitment[]): string[] {
  const { id, work, spec, store } = context;
  const withdrawn = store.withdrawnCommitments();
  const quotes = [
    ...[...commitments, ...withdrawn].flatMap(({ quote }) => quote ?? []),
    ...withdrawn.map(({ withdrawnBy }) => withdrawnBy),
  ];
  const told = store.told.all().filter(({ to }) => to === id || work.kind === "campaign");
  const texts = [
    ...(isOnlyMain(commitments) || skipsPlanner(spec) ? [] : [requestsOf(context)]),
    ...told.map((words) => toldText(words)),
  ];
  return texts.flatMap((text) => unquotedParts(text, quotes));
}

/** A commitment with its verdict. `notes` say what is lacking, if anything is. */
export type JudgedCommitment = AssessedCommitment & { verdict: Verdict; notes: string };

const UNEXPLAINED = "The reviewer did not say what is lacking.";

const notesOf = ({ evidence }: Pick<ReportedVerdict, "evidence">) =>
  evidence
    .flatMap((item) => (item.kind === "note" ? [item.text] : []))
    .join(" ")
    .trim();

export const isUnexplained = (verdict: Pick<ReportedVerdict, "verdict" | "evidence">): boolean =>
  ["partial", "missed"].includes(verdict.verdict) && notesOf(verdict) === "";

export function judgedCommitments(assessment: Assessment): JudgedCommitment[] {
  return assessedCommitments(assessment).flatMap(({ verdict, ...commitment }) =>
    verdict ? [{ ...commitment, verdict, notes: isUnexplained(verdict) ? UNEXPLAINED : notesOf(verdict) }] : [],
  );
}

export const withVerdict = (assessment: Assessment, wanted: Verdict["verdict"]): JudgedCommitment[] =>
  judgedCommitments(assessment).filter(({ verdict }) => verdict.verdict === wanted);

export const describeCommitment = ({ id, statement, notes }: JudgedCommitment): string =>
  `${id}: ${statement}${notes ? ` (${notes})` : ""}`;
