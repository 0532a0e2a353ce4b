import { lstatSync } from "node:fs";
import { join } from "node:path";
import { REPO_SETTINGS_FILE } from "../../../config/settings/repo-settings.ts";
import { badSetting, readUserFile } from "../../../config/settings/settings-file.ts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import type { Clone } from "../clone.ts";
import type { Checkout } from "./checkout.ts";

export type Place = Pick<RepoSpec, "base" | "baseCommit" | "remote" | "defaultBranch">;

/** The checkout's refs of the default branch. Either may be missing. */
export const defaultRefsOf = ({ remote, defaultBranch }: Pick<Place, "remote" | "defaultBranch">): string[] =>
  defaultBranch ? [`refs/heads/${defaultBranch}`, `refs/remotes/${remote}/${defaultBranch}`] : [];

/**
 * The versions of a repo's `.candyland.json`. An agent can edit that file too, and the user may have checked out that
 * agent's branch or made it the base. So a value is the user's only if it is not committed, or is on the default branch.
 */
export async function readSettingsVersions(checkout: Checkout, clone: Clone, place: Place) {
  const { base, baseCommit, defaultBranch } = place;
  const file = join(checkout.path, REPO_SETTINGS_FILE);
  const own = readUserFile(file);
  const onBase = await (await clone.rootAt(baseCommit)).read(REPO_SETTINGS_FILE);
  const at = async (ref: string) =>
    (await checkout.git.tryRun(["cat-file", "blob", `${ref}:${REPO_SETTINGS_FILE}`])).stdout;
  const exists = (ref: string) => checkout.git.succeeds(["show-ref", "--verify", "--quiet", ref]);

  /** The text that is committed where the file was read, and the texts on the default branch. */
  const history = async () => {
    if (own !== undefined && lstatSync(file).isSymbolicLink())
      throw badSetting(file, "is a link, whose target an agent may be able to change. Make it a file.");
    const accepted = base === defaultBranch ? [onBase] : [];
    for (const ref of defaultRefsOf(place)) if (await exists(ref)) accepted.push(await at(ref));
    return { committed: own === undefined ? onBase : await at("HEAD"), accepted };
  };
  return { file, own, onBase, history };
}
