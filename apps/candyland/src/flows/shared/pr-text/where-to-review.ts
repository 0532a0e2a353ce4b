import { bullets, code, section } from "../../../text/markdown.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type Ownership, ownershipOf } from "./code-owners.ts";

const FILES_SHOWN = 3;

/** Who owns the changed files. The base's CODEOWNERS decides, as it does on the forge. */
export async function codeOwnersOf(context: Context, states: RepoStates, repo: string): Promise<Ownership[]> {
  const { commits, spec } = context.repo(repo);
  const { base, head } = stateOf(states, repo);
  for (const path of spec.hosted ? context.forge.dialect(spec.hosted).codeownersFiles : []) {
    const codeowners = await commits.readFile(base, path);
    if (codeowners === undefined) continue;
    const files = (await commits.changes(base, head)).map(({ file }) => file);
    return ownershipOf(codeowners, files);
  }
  return [];
}

/** Owners stand in code spans, so that nobody is notified. `areas` are Markdown. */
export function whereToReview(areas: string[], ownership: Ownership[]): string {
  const owned = ownership.map(({ owners, files }) => {
    const more = files.length > FILES_SHOWN ? ` and ${files.length - FILES_SHOWN} more` : "";
    return `CODEOWNERS suggests ${owners.map(code).join(", ")} for ${files.slice(0, FILES_SHOWN).map(code).join(", ")}${more}.`;
  });
  return section("Where to review", bullets([...areas, ...owned], 4000));
}
