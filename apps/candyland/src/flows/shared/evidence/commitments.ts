import {
  type AssessedCommitment,
  type Assessment,
  assessedCommitments,
  CampaignRecord,
  type Commitment,
  type ReportedVerdict,
  type Verdict,
} from "@candyland/contracts";
import type { z } from "zod";
import { misquoted, unquotedParts } from "../../../text/coverage.ts";
import { headline } from "../../../text/strings.ts";
import type { Context } from "../../context.ts";
import { duplicateNames, unknownNames } from "../jobs/report-problems.ts";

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
export function commitmentProblems({ intent, spec, writable }: Context, commitments: Partial<Commitment>[]): string[] {
  const quotes = commitments.flatMap(({ quote }) => quote ?? []);
  return [
    ...duplicateNames(commitments.flatMap(({ id }) => id ?? [])),
    ...unknownNames(
      commitments.flatMap(({ repo }) => repo ?? []),
      writable,
    ),
    ...misquoted(quotes, [spec.instruction, intent]).map(
      (quote) =>
        `The quote "${headline(quote)}" is in neither the instruction nor the intent. Copy one unbroken stretch exactly.`,
    ),
  ];
}

/** What people asked for. The rest of a follow-up's instruction is Candyland's own text and the logs of CI. */
export const requestsOf = ({ spec }: Context): string =>
  spec.pr?.followsUp ? spec.pr.events.flatMap(({ request }) => request ?? []).join("\n") : spec.instruction;

/** For a brief: the parts of the requests that no commitment quotes. */
export const unquoted = (context: Context, commitments: Commitment[]): string[] =>
  isOnlyMain(commitments)
    ? []
    : unquotedParts(
        requestsOf(context),
        commitments.flatMap(({ quote }) => quote ?? []),
      );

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
