import type { Env } from "@candyland/process";
import { type OpenedPaths, resolveOpenedPaths } from "../../../config/settings/repo-settings.ts";
import { badSetting } from "../../../config/settings/settings-file.ts";
import type { WorkSpec } from "../../../config/settings/spec.ts";
import { exposesSettings, isClosed } from "../../../sandbox/opened-paths.ts";
import type { Sandboxes } from "../../../sandbox/sandboxes.ts";

/** What the user has opened in the sandbox, for all repos and for each. It refuses a path that must stay closed. */
export function admitOpenedPaths(
  sandboxes: Sandboxes,
  { settings, repos }: Pick<WorkSpec, "settings" | "repos">,
  env: Env,
): OpenedPaths[] {
  const forAll = resolveOpenedPaths({ write: settings.sandboxWrite, read: settings.sandboxRead }, "/", env);
  const opened = [forAll, ...repos.map((repo) => repo.settings.sandbox)];
  const paths = opened.flatMap(({ write, read }) => [...write, ...read]);
  const closed = paths.find((path) => isClosed(path, sandboxes.closed));
  if (closed)
    throw badSetting("sandbox", `${closed} is in Candyland's home or store, which no setting opens. Remove it.`);
  const checkouts = repos.flatMap(({ path, gitDir }) => [path, gitDir]);
  const exposed = opened.flatMap(({ write }) => write).find((path) => exposesSettings(path, checkouts));
  if (exposed) {
    const cause = `${exposed} cannot be opened for writing, since an agent could then change what is opened`;
    throw badSetting("sandbox", `${cause}. Name the files or folders in the checkout that must be writable.`);
  }
  return opened;
}
