import {
  type OpenedPaths,
  openedPathsIn,
  RepoSettings,
  resolveOpenedPaths,
} from "../../config/settings/repo-settings.ts";
import { parseSettingsFile } from "../../config/settings/settings-file.ts";
import type { Checkout } from "./checkout/checkout.ts";
import { type Place, readSettingsVersions } from "./checkout/settings-versions.ts";
import type { Clone } from "./clone.ts";

/** The paths that the user's `.candyland.json` opens in the sandbox. Those that an agent may have added are `ignored`. */
export async function readSandboxPaths(checkout: Checkout, clone: Clone, place: Place) {
  const { file, own, onBase, history } = await readSettingsVersions(checkout, clone, place);
  const wanted = own === undefined ? openedPathsIn(onBase) : parseSettingsFile(RepoSettings, own, file).sandbox;
  if (wanted.write.length + wanted.read.length === 0) return { opened: wanted, ignored: [] };

  const { committed, accepted } = await history();
  const isUsers = (access: keyof OpenedPaths) => (path: string) => {
    const isIn = (text: string | undefined) => openedPathsIn(text)[access].includes(path);
    return !isIn(committed) || accepted.some(isIn);
  };
  const opened = { write: wanted.write.filter(isUsers("write")), read: wanted.read.filter(isUsers("read")) };
  return {
    opened: resolveOpenedPaths(opened, checkout.path, checkout.git.env),
    ignored: (["write", "read"] as const).flatMap((access) => wanted[access].filter((path) => !isUsers(access)(path))),
  };
}
