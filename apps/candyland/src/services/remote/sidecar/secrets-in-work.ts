import { type SpelledSecrets, secretsSpelledIn } from "../../../store/copies/spelled-secrets.ts";
import type { Store } from "../../../store/store.ts";
import type { WorkRow } from "../../../store/tables/work.ts";
import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { contentsOf, newFilesIn, searchableText } from "../../../workspace/git/new-files.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";

/**
 * The user's secrets in the files that an order starts from. Saved work and the user's own commits may hold one, and only
 * a worker that knows it as a secret will have it taken out.
 */
export async function secretsInWork(
  store: Store,
  run: WorkRow,
  repos: ClonedRepo[],
  states: RepoStates,
): Promise<SpelledSecrets> {
  const found: SpelledSecrets = [];
  for (const { name, clone, spec } of repos) {
    const { base, head } = stateOf(states, name);
    if (head === base) continue;
    const files = await newFilesIn(clone, head, [base]);
    for await (const [file, text] of contentsOf(clone, files, spec.usesLfs))
      found.push(...secretsSpelledIn(store, run, [searchableText(file, text)]));
  }
  return [...new Set(found)];
}
