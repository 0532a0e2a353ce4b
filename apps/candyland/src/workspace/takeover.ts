import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import type { Checkout } from "./checkout.ts";
import type { Git } from "./git.ts";
import { type ConfigEntry, replaceFile } from "./git-config.ts";

/** Settings that describe the checkout itself, and would be wrong or harmful in another repository. */
const ownToCheckout =
  /^(core\.(bare|worktree|repositoryformatversion|sparsecheckout\w*|fsmonitor|filemode|symlinks|ignorecase)|(extensions|branch|include|includeif|index|gc|maintenance|worktree)\..*|remote\..*\.(mirror|push|tagopt)|submodule\.(.*\.)?active)$/;

/** Nothing may run in the background, or record a resolution in one worktree and replay it in another. */
const overrides: ConfigEntry[] = [
  ["gc.auto", "0"],
  ["maintenance.auto", "false"],
  ["core.fsmonitor", "false"],
  ["core.sparseCheckout", "false"],
  ["core.splitIndex", "false"],
  ["rerere.enabled", "false"],
  ["submodule.recurse", "false"],
];

/** `git lfs install` writes these; a repo that uses LFS is not whole without them. */
const lfsFilter: ConfigEntry[] = [
  ["filter.lfs.process", "git-lfs filter-process"],
  ["filter.lfs.required", "true"],
];

export interface Takeover {
  config: ConfigEntry[];
  hooksFolder: string;
  /** The text of the user's own excludes file, which each worktree adds to. */
  excludes: string;
}

async function settingsSeenBy(git: Git) {
  const fields = (await git.read(["config", "--list", "--show-scope", "--show-origin", "-z"])).split("\0");
  return Array.from({ length: Math.floor(fields.length / 3) }, (_, n) => {
    const [scope = "", origin = "", setting = ""] = fields.slice(n * 3, n * 3 + 3);
    const [key = "", ...lines] = setting.split("\n");
    return { scope, identity: `${origin}\0${setting}`, key, value: lines.length > 0 ? lines.join("\n") : "true" };
  });
}

const isRelativePath = (url: string) => /^\.\.?([\\/]|$)/.test(url);
const readIfThere = async (file: string) => (existsSync(file) ? readFile(file, "utf8") : "");

/**
 * Reads what makes git behave as it does in the user's checkout: identity, signing, remotes, credentials, excludes and
 * hooks. That is its own config, and whatever the user's global config includes only for that folder.
 */
export async function takeOver(checkout: Checkout, clone: Git, usesLfs: boolean): Promise<Takeover> {
  const paths = ["hooks", "info", "lfs"].flatMap((path) => ["--git-path", path]);
  const [theirs, ours, located, excludesFile] = await Promise.all([
    settingsSeenBy(checkout.git),
    settingsSeenBy(clone),
    checkout.git.read(["rev-parse", "--path-format=absolute", ...paths]),
    checkout.git.readIfAny(["config", "--path", "core.excludesFile"]),
  ]);
  const [hooksFolder = "", infoFolder = "", lfsFolder = ""] = located.split("\n");
  const shared = new Set(
    ours.filter(({ scope }) => scope !== "local" && scope !== "worktree").map(({ identity }) => identity),
  );
  const taken = theirs
    .filter(({ identity, key }) => !shared.has(identity) && !ownToCheckout.test(key))
    .map(({ key, value }): ConfigEntry => {
      const isPath = /^(remote\..*\.(push)?url|user\.signingkey)$/.test(key) && isRelativePath(value);
      return [key, isPath ? resolve(checkout.path, value) : value];
    });

  await mkdir(join(clone.cwd, "info"), { recursive: true });
  for (const file of ["exclude", "attributes"]) {
    await replaceFile(join(clone.cwd, "info", file), await readIfThere(join(infoFolder, file)));
  }
  const { HOME = "", XDG_CONFIG_HOME = join(HOME, ".config") } = checkout.git.env;
  const lfs: ConfigEntry[] = usesLfs ? [...lfsFilter, ["lfs.storage", lfsFolder]] : [];
  return {
    config: [...taken, ...lfs, ...overrides, ["core.hooksPath", hooksFolder]],
    hooksFolder,
    excludes: await readIfThere(resolve(checkout.path, excludesFile ?? join(XDG_CONFIG_HOME, "git", "ignore"))),
  };
}
