import { REPO_SETTINGS_FILE, type RepoSettings, settingIn } from "../../config/settings/repo-settings.ts";
import { listOf } from "../../text/strings.ts";
import type { Checkout } from "../../workspace/clone/checkout/checkout.ts";
import { type Place, readSettingsVersions } from "../../workspace/clone/checkout/settings-versions.ts";
import type { Clone } from "../../workspace/clone/clone.ts";

type OptIns = Pick<RepoSettings, "mcpServers" | "skills">;

/** The servers and skills that the user has named in `wanted`, with a notice of those that an agent may have added. */
export async function readOptIns(
  checkout: Checkout,
  clone: Clone,
  place: Place & { name: string },
  wanted: OptIns,
): Promise<{ optIns: OptIns; notices: string[] }> {
  const optIns: OptIns = { mcpServers: [], skills: [] };
  if (wanted.mcpServers.length + wanted.skills.length === 0) return { optIns, notices: [] };

  const { committed, accepted } = await (await readSettingsVersions(checkout, clone, place)).history();
  const ignored: string[] = [];
  for (const setting of ["mcpServers", "skills"] as const) {
    for (const name of wanted[setting]) {
      const isIn = (text: string | undefined) => settingIn(text, setting)?.includes(name);
      if (!isIn(committed) || accepted.some(isIn)) optIns[setting].push(name);
      else ignored.push(name);
    }
  }
  const notice =
    `${place.name}: agents do not get ${listOf(ignored)}, since an agent could have committed that. An entry of ` +
    `${REPO_SETTINGS_FILE} counts once it is on ${place.defaultBranch ?? "the default branch"}, or while it is uncommitted.`;
  return { optIns, notices: ignored.length > 0 ? [notice] : [] };
}
