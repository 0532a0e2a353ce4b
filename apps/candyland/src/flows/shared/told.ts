import { Told, toldText } from "@candyland/contracts";
import { z } from "zod";
import { misquoted } from "../../text/quoted-requirements.ts";
import { headline } from "../../text/strings.ts";
import type { Context } from "../context.ts";

/* What the user says after the launch, as the flows meet it. `heard` counts the messages that a review was shown. */

/** As `heard`, for a step that no words can hold back. */
export const ALL_WORDS = Number.POSITIVE_INFINITY;

const Reworks = z.array(Told.extend({ id: z.number() }));

export const toldTexts = ({ store }: Context): string[] => store.told.all().map((told) => toldText(told));

const wordsOf = (text: string): string[] =>
  [...new Intl.Segmenter("en", { granularity: "word" }).segment(text.normalize().toLowerCase())]
    .map(({ segment }) => segment)
    .filter((segment) => /\p{L}/u.test(segment));

/** Why a quote cannot stand for the user's later words. */
export function toldQuoteProblems(context: Context, quote: string): string[] {
  const quoted = toldTexts(context).filter((text) => misquoted([quote], [text]).length === 0);
  // A few letters can be found in almost any message.
  const theirWords = new Set(quoted.flatMap(wordsOf));
  const isTheirs = wordsOf(quote).some((word) => theirWords.has(word));
  return isTheirs
    ? []
    : [`Only the user can withdraw work, and "${headline(quote)}" is not in told. Copy one unbroken stretch exactly.`];
}

export const readHeard = (context: Context): Promise<number> =>
  context.step("told", z.number(), () => context.store.told.all().length);

export const hasNewWords = (context: Context, heard: number): Promise<boolean> =>
  context.step("new-words", z.boolean(), () => context.store.told.hasMoreThan(heard));

export const readDueReworks = (context: Context) => context.step("due", Reworks, () => context.store.told.dueReworks());

/** Takes the user's words again, after a delivery that did not end the work. */
export const listen = (context: Context): Promise<void> => context.record("listen", () => context.store.told.open());

/** Takes no more words, and returns true, unless there are some that the review has not seen. */
export const stopListening = (context: Context, heard: number): Promise<boolean> =>
  context.step("stop-listening", z.boolean(), () => context.store.told.closeIfHeard("finished", heard));
