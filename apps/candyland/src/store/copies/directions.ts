import { isDeepStrictEqual } from "node:util";
import { EscalationRecord, Told, toldText } from "@candyland/contracts";
import { z } from "zod";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";
import { Time } from "./row-schemas.ts";
import { learnSpelledSecrets, SpelledSecrets, secretsSpelledIn } from "./spelled-secrets.ts";

const Words = Told.extend({
  isDue: z.boolean(),
  /** The words as the sidecar shows them, if the user typed a secret. It tells the worker what to redact. */
  redacted: z.string().optional(),
  secrets: SpelledSecrets,
});
type Words = z.infer<typeof Words>;

/** What can change for a run while a worker has it. */
export const Directions = z.object({
  /** Oldest first, less those that the worker is known to have. */
  words: z.array(Words),
  answers: z.array(z.object({ key: z.string(), answer: EscalationRecord.shape.answer.unwrap() })),
  deadline: z.object({ windDownAt: Time.nullable(), until: Time.nullable() }),
});
export type Directions = z.infer<typeof Directions>;

/** With `heard`, as the worker's last cursor has it, the words are sent only if there are more. */
export function directionsFor(store: Store, runId: string, heard?: number): Directions {
  const run = store.work.get(runId);
  const all = store.told.of(run);
  const questions = store.copies.questionsFrom(runId);
  return {
    words: all.length === heard ? [] : all.map((told) => asWords(store, run, told)),
    answers: questions.flatMap(({ key, answer }) => (answer ? { key, answer } : [])),
    deadline: { windDownAt: run.windDownAt, until: run.until },
  };
}

function asWords(store: Store, run: WorkRow, told: Told): Words {
  const isDue = store.told.dueReworks(run.id).some(({ id: _, ...due }) => isDeepStrictEqual(due, told));
  const redacted = store.copies.redactor.of(run).redactKnown(toldText(told));
  const secrets = secretsSpelledIn(store, run, [toldText(told)]);
  return { ...told, isDue, secrets, ...(redacted !== toldText(told) && { redacted }) };
}

/** Gives the worker's copy what it lacks of these. New words interrupt its agents. */
export function applyDirections(store: Store, runId: string, directions: Directions): { hasChanged: boolean } {
  const run = store.work.get(runId);
  const { deadline } = directions;
  const words = newWords(store, run, directions.words);
  const answers = store.copies.questionsFrom(runId).flatMap(({ id, key, answer: known }) => {
    const given = directions.answers.find((answered) => answered.key === key);
    return given && !known ? { id, answer: given.answer } : [];
  });
  const hasNewDeadline = run.windDownAt !== deadline.windDownAt || run.until !== deadline.until;
  if (words.length + answers.length === 0 && !hasNewDeadline) return { hasChanged: false };

  store.transactions.run(() => {
    for (const told of words) addWords(store, told);
    for (const { id, answer } of answers) store.escalations.answer(id, answer);
    if (hasNewDeadline) store.work.update(runId, deadline);
  });
  return { hasChanged: true };
}

function newWords(store: Store, run: WorkRow, words: Words[]): Words[] {
  if (words.length === 0) return [];
  const identityOf = (told: Told) => JSON.stringify([told.to, told.at, toldText(told)]);
  const known = new Set(store.told.of(run).map(identityOf));
  return words.filter((told) => !known.has(identityOf(told)));
}

function addWords(store: Store, told: Words): void {
  const { to, kind, text, findings = [], at, isDue, redacted, secrets } = told;
  const listener = store.work.get(to);
  if (redacted) store.copies.redactor.of(listener).relearn(toldText(told), redacted);
  learnSpelledSecrets(store, listener, secrets);
  store.told.add(listener, { kind, text, findings }, { at, isDue });
}
