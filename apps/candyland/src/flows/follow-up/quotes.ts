import type { Assessment } from "@candyland/contracts";
import { misquoted } from "../../text/quoted-requirements.ts";
import type { Context } from "../context.ts";
import { requestsOf } from "../shared/evidence/commitments.ts";

/** A pull request shows a commitment's quote as what was asked for, so one from Candyland's own text or a log is dropped. */
export function withPeoplesQuotes(context: Context, assessment: Assessment): Assessment {
  const quotes = assessment.commitments.flatMap(({ quote }) => quote ?? []);
  const others = misquoted(quotes, [requestsOf(context), context.intent]);
  const commitments = assessment.commitments.map((commitment) =>
    commitment.quote && others.includes(commitment.quote) ? { ...commitment, quote: undefined } : commitment,
  );
  return { ...assessment, commitments };
}
