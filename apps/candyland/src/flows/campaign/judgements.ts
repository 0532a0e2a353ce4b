import type { Commitment, ReportedVerdict, Verdict } from "@candyland/contracts";
import type { Candidate } from "../run/integrate.ts";
import type { Brief } from "./stage.ts";

/** The campaign's work, checked, with a verdict on each commitment of the brief. */
export interface Judged extends Omit<Candidate, "kind"> {
  kind: "judged";
  brief: Brief;
  verdicts: Verdict[];
}

/** A commitment with its verdict. `notes` say what is lacking, if anything is. */
export type Judgement = Commitment & Pick<Verdict, "verdict" | "evidence"> & { notes: string };

const UNEXPLAINED = "The reviewer did not say what is lacking.";

const notesOf = ({ evidence }: ReportedVerdict) =>
  evidence
    .flatMap((item) => (item.kind === "note" ? [item.text] : []))
    .join(" ")
    .trim();

export const isUnexplained = (verdict: ReportedVerdict): boolean =>
  verdict.verdict !== "satisfied" && notesOf(verdict) === "";

/** In the order of the brief. */
export function judgementsOf({ brief, verdicts }: Pick<Judged, "brief" | "verdicts">): Judgement[] {
  return brief.commitments.flatMap((commitment) => {
    const given = verdicts.find(({ commitmentId }) => commitmentId === commitment.id);
    if (!given) return [];
    const notes = isUnexplained(given) ? UNEXPLAINED : notesOf(given);
    return [{ ...commitment, verdict: given.verdict, evidence: given.evidence, notes }];
  });
}

export const judgedAs = (judged: Pick<Judged, "brief" | "verdicts">, wanted: Verdict["verdict"]): Judgement[] =>
  judgementsOf(judged).filter(({ verdict }) => verdict === wanted);

export const describeJudgement = ({ id, statement, notes }: Judgement): string => `${id}: ${statement} ${notes}`.trim();
