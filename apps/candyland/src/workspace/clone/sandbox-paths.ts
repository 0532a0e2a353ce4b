import { lstatSync } from "node:fs";
import { join } from "node:path";
import {
  type OpenedPaths,
  openedPathsIn,
  REPO_SETTINGS_FILE,
  RepoSettings,
  resolveOpenedPaths,
} from "../../config/settings/repo-settings.ts";
import { badSetting, parseSettingsFile, readUserFile } from "../../config/settings/settings-file.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import type { Checkout } from "./checkout.ts";
import type { Clone } from "./clone.ts";

type Place = Pick<RepoSpec, "base" | "baseCommit" | "remote" | "defaultBranch">;

/**
 * The paths that the user's `.candyland.json` opens in the sandbox. An agent can edit that file too, and the user may
 * have checked out that agent's branch or made it the base. So an entry counts only if it is not committed, or is on
 * the default branch. The others are `ignored`.
 */
export async function readSandboxPaths(checkout: Checkout, clone: Clone, place: Place) {
  const { base, baseCommit, remote, defaultBranch } = place;
  const file = join(checkout.path, REPO_SETTINGS_FILE);
  const own = readUserFile(file);
  const onBase = await (await clone.rootAt(baseCommit)).read(REPO_SETTINGS_FILE);
  const wanted = own === undefined ? openedPathsIn(onBase) : parseSettingsFile(RepoSettings, own, file).sandbox;
  if (wanted.write.length + wanted.read.length === 0) return { opened: wanted, ignored: [] };
  if (own !== undefined && lstatSync(file).isSymbolicLink())
    throw badSetting(file, "is a link, whose target an agent may be able to change. To open paths, make it a file.");

  const at = async (ref: string) =>
    openedPathsIn((await checkout.git.tryRun(["cat-file", "blob", `${ref}:${REPO_SETTINGS_FILE}`])).stdout);
  const committed = own === undefined ? wanted : await at("HEAD");
  const refs = defaultBranch ? [`refs/heads/${defaultBranch}`, `refs/remotes/${remote}/${defaultBranch}`] : [];
  const accepted = [...(base === defaultBranch ? [openedPathsIn(onBase)] : []), ...(await Promise.all(refs.map(at)))];
  const isUsers = (access: keyof OpenedPaths) => (path: string) =>
    !committed[access].includes(path) || accepted.some((entries) => entries[access].includes(path));

  const opened = { write: wanted.write.filter(isUsers("write")), read: wanted.read.filter(isUsers("read")) };
  return {
    opened: resolveOpenedPaths(opened, checkout.path, checkout.git.env),
    ignored: (["write", "read"] as const).flatMap((access) => wanted[access].filter((path) => !isUsers(access)(path))),
  };
}
