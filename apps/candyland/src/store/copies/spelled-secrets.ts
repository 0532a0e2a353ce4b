import { z } from "zod";
import { newFingerprints } from "../../config/secrets/fingerprints.ts";
import { occursIn } from "../../config/secrets/variables.ts";
import { rootIdOf } from "../../lineage.ts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";

/**
 * The user's secrets whose values a worker gets anyway, since the user's words, attachments or commits spell them out. It
 * must know them as secrets, to keep them out of commits.
 */
export const SpelledSecrets = z.array(
  z.object({ name: z.string(), value: z.string().min(1), after: z.string().optional() }),
);
export type SpelledSecrets = z.infer<typeof SpelledSecrets>;

export function secretsSpelledIn(store: Store, run: WorkRow, texts: string[]): SpelledSecrets {
  const redactor = store.copies.redactor.of(run);
  const text = texts.join("\n");
  // This also recovers a secret of which only the fingerprint is left.
  const names = redactor.secretsIn(text);
  return redactor.uncommittedSecrets.filter((secret) => names.includes(secret.name) && occursIn(text, secret));
}

/** Their fingerprints are stored, so that a worker which restarts still finds them. */
export function learnSpelledSecrets(store: Store, run: WorkRow, secrets: SpelledSecrets): void {
  if (secrets.length === 0) return;
  store.copies.redactor.of(run).learnFound({ secrets, possible: [] });
  const { env } = store.work.input(rootIdOf(run));
  const { fingerprints = [] } = env;
  const added = newFingerprints(secrets, fingerprints);
  store.work.replaceEnv(rootIdOf(run), { ...env, fingerprints: [...fingerprints, ...added] });
}
