import { isDeepStrictEqual } from "node:util";
import { inForce, namedCommands, usersSettings } from "../../config/settings/repo-commands.ts";
import { REPO_SETTINGS_FILE, RepoSettings, settingIn, withoutOverridden } from "../../config/settings/repo-settings.ts";
import { parseSettingsFile } from "../../config/settings/settings-file.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { listOf } from "../../text/strings.ts";
import type { Checkout } from "../../workspace/clone/checkout/checkout.ts";
import { readSettingsVersions } from "../../workspace/clone/checkout/settings-versions.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import { readSandboxPaths } from "../../workspace/clone/sandbox-paths.ts";
import { chooseCommands } from "../../workspace/trial/choose-commands.ts";
import { recall } from "../../workspace/trial/remembered.ts";
import { readOptIns } from "../user-tools/opt-ins.ts";

export type SettingName = keyof RepoSettings;

const SETTING_NAMES = RepoSettings.keyof().options;

export const changedSettings = (before: RepoSettings, after: RepoSettings): SettingName[] =>
  SETTING_NAMES.filter((name) => !isDeepStrictEqual(before[name], after[name]));

interface Launched {
  verify: string[];
  isRemoteRun: boolean;
}

/** The repo with its `.candyland.json` as it is now, and why any change in that file does not count. */
export async function rereadRepo(checkout: Checkout, clone: Clone, repo: RepoSpec, { verify, isRemoteRun }: Launched) {
  const before = usersSettings(repo);
  const { file, own, onBase, history } = await readSettingsVersions(checkout, clone, repo);
  const where = own === undefined ? `${REPO_SETTINGS_FILE} on ${repo.base}` : file;
  const { opened: sandbox } = await readSandboxPaths(checkout, clone, repo);
  const written = parseSettingsFile(RepoSettings, own ?? onBase, where);
  const { optIns } = await readOptIns(checkout, clone, repo, written);
  const wanted = withoutOverridden({ ...written, ...optIns, sandbox }, checkout.git.env);
  const changed = changedSettings(before, wanted);
  if (changed.length === 0) return { repo, notices: [] };

  const { committed, accepted } = await history();
  const whyIgnored = (name: SettingName): string | undefined => {
    const isIn = (text: string | undefined) => isDeepStrictEqual(settingIn(text, name), wanted[name]);
    if (name === "base" || name === "remote") return "work keeps the one that it was launched with";
    if (name === "verify" && verify.length > 0) return "the launch's --verify comes first";
    if (name === "sandbox" || name in optIns || !isIn(committed) || accepted.some(isIn)) return undefined;
    const branch = repo.defaultBranch ?? "the default branch";
    return `an agent could have committed it. It counts once it is on ${branch}, or while it is uncommitted`;
  };
  const taken = changed.filter((name) => !whyIgnored(name));
  const settings = { ...before, ...Object.fromEntries(taken.map((name) => [name, wanted[name]])) };
  const notices = changed
    .filter(whyIgnored)
    .map(
      (name) =>
        `${repo.name}: the change to \`${name}\` in ${REPO_SETTINGS_FILE} is ignored, since ${whyIgnored(name)}.`,
    );

  const commands = taken.some((name) => name === "setup" || name === "verify")
    ? await chooseCommands(
        await clone.rootAt(repo.baseCommit),
        isRemoteRun ? undefined : checkout.git.env,
        namedCommands(verify, settings),
        recall(clone).proposal,
      )
    : repo;
  return { repo: { ...repo, ...inForce(settings, commands) }, notices };
}

/** What the user is told about the settings that a resume has taken. */
export function describeChanges(repo: RepoSpec, names: SettingName[]): string {
  const values = { ...repo.settings, setup: repo.setup, verify: repo.checks };
  const changes = names.map((name) => `\`${name}\` is now ${JSON.stringify(values[name]) ?? "unset"}`);
  return `${repo.name}: ${REPO_SETTINGS_FILE} was read again, and ${listOf(changes)}.`;
}
