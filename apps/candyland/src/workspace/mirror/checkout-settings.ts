import { join, resolve } from "node:path";
import { z } from "zod";
import { ObjectId } from "../../text/object-id.ts";
import type { Checkout } from "../clone/checkout/checkout.ts";
import type { Clone } from "../clone/clone.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { readIfThere } from "../clone/inherited-config.ts";
import type { Setting } from "../git/config.ts";
import { isSigning } from "../git/publishing/signing.ts";
import { readRef } from "../git/reading/ref-files.ts";
import { includePatterns } from "../setup/copied-files.ts";
import { boundaryOf } from "../transfer/shallow.ts";
import { GitConfig, gitConfigOf } from "./git-config.ts";
import { HookFiles, hookFilesOf } from "./hook-files.ts";
import { Tags, tagsOf } from "./tags.ts";

/** All that a build reads from the user's checkout besides its commits. It never holds a credential. */
export const CheckoutSettings = z.object({
  /** The tip of the base branch. */
  base: ObjectId,
  /** The newest commit of the default branch in the base, if there is one. No agent has written its files. */
  accepted: ObjectId.optional(),
  shallow: z.array(ObjectId),
  tags: Tags,
  config: GitConfig,
  signs: z.boolean(),
  hooks: HookFiles,
  /** The texts of the repository's `info` files, and of the user's files for all repositories. */
  excludes: z.object({ repo: z.string(), user: z.string() }),
  attributes: z.object({ repo: z.string(), user: z.string() }),
  /** Those of `.worktreeinclude`. */
  includePatterns: z.array(z.string()),
});
export type CheckoutSettings = z.infer<typeof CheckoutSettings>;

/** `base` must be among the commits that the worker gets. */
export async function checkoutSettingsOf(repo: ClonedRepo, base = repo.spec.baseCommit): Promise<CheckoutSettings> {
  const { checkout, clone } = repo;
  const inherited = await repo.inheritedConfig();
  const [settings, accepted, tags, signs, hooks] = await Promise.all([
    checkout.git.settings(),
    acceptedCommitIn(repo, base),
    tagsOf(clone, base),
    isSigning(repo),
    hookFilesOf(repo, inherited.hooks),
  ]);
  return {
    base,
    accepted,
    shallow: boundaryOf(clone),
    tags,
    config: gitConfigOf(settings, checkout.git.env),
    signs,
    hooks,
    excludes: { repo: await readIfThere(join(clone.path, "info", "exclude")), user: inherited.excludes },
    attributes: await attributesOf(checkout, clone, settings),
    includePatterns: includePatterns(checkout),
  };
}

async function acceptedCommitIn({ spec, clone }: ClonedRepo, base: string): Promise<string | undefined> {
  const { defaultBranch, remote } = spec;
  if (spec.base === defaultBranch) return base;
  const prefixes = [`refs/remotes/${remote}/`, `refs/checkout/remotes/${remote}/`, "refs/checkout/heads/"];
  const tips = defaultBranch ? prefixes.flatMap((prefix) => readRef(clone.path, prefix + defaultBranch) ?? []) : [];
  return tips.length > 0 ? clone.git.readIfAny(["merge-base", base, ...tips]) : undefined;
}

export async function attributesOf({ git, path }: Checkout, clone: Clone, settings: Setting[]) {
  const { HOME = "", XDG_CONFIG_HOME = join(HOME, ".config") } = git.env;
  const isNamed = settings.some(({ key }) => key === "core.attributesfile");
  const named = isNamed ? await git.read(["config", "--path", "core.attributesFile"]) : undefined;
  return {
    repo: await readIfThere(join(clone.path, "info", "attributes")),
    user: await readIfThere(resolve(path, named ?? join(XDG_CONFIG_HOME, "git", "attributes"))),
  };
}
