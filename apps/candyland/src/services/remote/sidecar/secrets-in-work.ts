import { type SpelledSecrets, secretsSpelledIn } from "../../../store/copies/spelled-secrets.ts";
import type { Store } from "../../../store/store.ts";
import type { WorkRow } from "../../../store/tables/work.ts";
import { isOversized } from "../../../workspace/checks/unpublishable.ts";
import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { contentsOf, newFilesIn } from "../../../workspace/git/new-files.ts";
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
    const files = (await newFilesIn(clone, head, [base])).filter((file) => !isOversized(file));
    for await (const [{ path }, text] of contentsOf(clone, files, spec.usesLfs)) {
      // Without its NULs, a secret in UTF-16 reads as it does in UTF-8.
      found.push(...secretsSpelledIn(store, run, [path, text.replaceAll("\0", "")]));
    }
  }
  return [...new Set(found)];
}
