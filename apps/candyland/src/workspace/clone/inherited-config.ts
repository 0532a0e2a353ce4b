import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, symlink } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { realPathOf } from "../../config/paths.ts";
import { removeIn } from "../files/confined.ts";
import { removeFolder } from "../files/folders.ts";
import { replaceFile } from "../files/replace-file.ts";
import type { ConfigEntry, Setting } from "../git/config.ts";
import type { CheckoutState } from "./checkout/checkout-state.ts";
import { type Hook, readHooks, withoutConfiguredHooks } from "./hooks.ts";

/** Settings that describe the checkout itself, and would be wrong or harmful in another repository. */
const NOT_INHERITED =
  /^(core\.(bare|worktree|repositoryformatversion|sparsecheckout\w*|fsmonitor|hookspath|filemode|symlinks|ignorecase)|(extensions|branch|include|includeif|index|gc|maintenance|worktree)\..*|remote\..*\.(mirror|push|tagopt)|submodule\.(.*\.)?active)$/;

/** These stop git from running in the background, skipping files, reading from the checkout, or replaying a merge. */
const overrides: ConfigEntry[] = [
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["core.fsmonitor", "false"],
  ["core.sparseCheckout", "false"],
  ["core.ignoreStat", "false"],
  ["core.splitIndex", "false"],
  ["diff.orderFile", "/dev/null"],
  ["rerere.enabled", "false"],
  ["submodule.recurse", "false"],
];

/** The settings that `git lfs install` writes. Without them, LFS files would be checked out as pointers. */
const lfsFilter: ConfigEntry[] = [
  ["filter.lfs.process", "git-lfs filter-process"],
  ["filter.lfs.required", "true"],
];

/** Where git-crypt and transcrypt look, within the git folder. */
export const FILTER_FOLDERS = ["git-crypt", "crypt"];

export interface InheritedGitConfig {
  config: ConfigEntry[];
  /** The same as `config`, but with pushes denied. */
  guardedConfig: ConfigEntry[];
  hooks: Hook[];
  /** The folders in the checkout's git folder from which filters read their keys. */
  filterFolders: string[];
  /** Whether commits may have to be signed. */
  maySign: boolean;
  /** The text of the user's own excludes file. Each worktree appends its own patterns. */
  excludes: string;
}

const PATH_KEYS = /^(remote\..*\.(push)?url|user\.signingkey|core\.attributesfile)$/;

export const readIfThere = async (file: string) =>
  statSync(file, { throwIfNoEntry: false })?.isFile() ? readFile(file, "utf8") : "";

/**
 * Reads what makes git behave as it does in the user's checkout: identity, signing, remotes, credentials, excludes and
 * hooks. This covers the checkout's own config, and anything that the global config includes only for that folder.
 */
export async function readInheritedConfig(
  state: CheckoutState,
  clone: { path: string; lfsStorage: string; outerSettings: Setting[] },
  usesLfs: boolean,
): Promise<Omit<InheritedGitConfig, "guardedConfig">> {
  const { checkout, settings: theirs } = state;
  const namesExcludes = state.setting("core.excludesfile") !== undefined;
  const excludesFile = namesExcludes ? await checkout.git.read(["config", "--path", "core.excludesFile"]) : undefined;
  const [hooksFolder = "", infoFolder = "", lfsFolder = ""] = await state.gitPaths(["hooks", "info", "lfs"]);
  const added = settingsToAdd(theirs, clone.outerSettings)
    .filter(([key]) => !NOT_INHERITED.test(key))
    .map(([key, value]): ConfigEntry => {
      const path = resolve(checkout.path, value);
      return [key, value && PATH_KEYS.test(key) && existsSync(path) ? path : value];
    });

  // A clone made by 0.1.0 can hold an agent's files at these paths.
  await Promise.all(["hooks", "info/grafts"].map((path) => removeIn(clone.path, path)));
  await mkdir(join(clone.path, "info"), { recursive: true });
  for (const file of ["exclude", "attributes"]) {
    replaceFile(join(clone.path, "info", file), await readIfThere(join(infoFolder, file)));
  }
  const { HOME = "", XDG_CONFIG_HOME = join(HOME, ".config") } = checkout.git.env;
  if (usesLfs) await linkLfsStorage(clone.lfsStorage, lfsFolder);
  const lfs: ConfigEntry[] = [...(usesLfs ? lfsFilter : []), ["lfs.storage", clone.lfsStorage]];
  return {
    config: [...added, ...lfs, ...overrides, ...withoutConfiguredHooks(theirs)],
    hooks: await readHooks(checkout.git, hooksFolder, theirs),
    filterFolders: FILTER_FOLDERS.map((name) => join(dirname(infoFolder), name)).filter(existsSync),
    maySign: theirs.some(({ key, value }) => key === "commit.gpgsign" && value !== "false"),
    excludes: await readIfThere(resolve(checkout.path, excludesFile ?? join(XDG_CONFIG_HOME, "git", "ignore"))),
  };
}

async function linkLfsStorage(link: string, storage: string): Promise<void> {
  await mkdir(join(storage, "objects"), { recursive: true });
  if (realPathOf(link) === realPathOf(storage)) return;
  await removeFolder(link);
  await symlink(storage, link, "junction");
}

/** The settings for who commits and how commits are signed. */
const AUTHORSHIP_KEYS = /^(user|author|committer|commit|gpg)\./;

/**
 * The entries to add to `inherited` so that each key ends with the same values as in `wanted`. Inherited values are not
 * repeated, since some keys accumulate values. Authorship is always repeated, so that a script's `git config` cannot
 * change it.
 */
function settingsToAdd(wanted: Setting[], inherited: Setting[]): ConfigEntry[] {
  const valuesOf = (settings: Setting[], name: string) =>
    settings.filter(({ key }) => key === name).map(({ value }) => value);
  return [...new Set(wanted.map(({ key }) => key))].flatMap((key) => {
    const [theirs, ours] = [valuesOf(wanted, key), valuesOf(inherited, key)];
    const firstDifference = theirs.findIndex((value, n) => value !== ours[n]);
    const isEqual = firstDifference === -1 && theirs.length === ours.length && !AUTHORSHIP_KEYS.test(key);
    return isEqual ? [] : theirs.slice(firstDifference).map((value): ConfigEntry => [key, value]);
  });
}
