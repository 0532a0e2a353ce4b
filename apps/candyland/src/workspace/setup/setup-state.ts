import { existsSync, readFileSync } from "node:fs";
import { z } from "zod";
import { replaceFile } from "../files/replace-file.ts";
import { statePathOf } from "../worktrees/state-folder.ts";

/** What set-up installed in a new worktree. A later user of that worktree may keep it, and skip set-up. */
export interface InstallCache {
  commit: string;
  cacheKey: string;
  paths: string[];
  /** The tool caches under `paths` that set-up itself made. */
  caches: string[];
  /** A digest of the files under `paths`, which shows whether anything has changed them. */
  digest: string;
}

/** What copying and set-up have added to a worktree. */
interface SetupState {
  /** A digest of the manifests, lockfiles and copied files with which set-up last passed. */
  fingerprint?: string;
  /** The added paths that are hidden from git by the worktree's excludes file. */
  excluded: string[];
  /** Those of `excluded` that are copies of the user's files. */
  copied: string[];
  /** The added paths that git ignores once set-up has run. */
  ignored: string[];
  /** Set while set-up runs: the untracked and ignored paths that existed before it started. */
  before?: string[];
  /** A snapshot of the files after set-up, if set-up changed tracked files and those changes were kept. */
  edits?: string;
  installCache?: InstallCache;
}

const Paths = z.array(z.string());

/**
 * The file's format. Four fields are stored under other names: `brought` holds `excluded`, `supplied` holds `ignored`,
 * `stock` holds `installCache`, and `recipe` holds its `cacheKey`.
 */
const StoredState = z.object({
  fingerprint: z.string().optional(),
  brought: Paths.default([]),
  copied: Paths.default([]),
  supplied: Paths.default([]),
  before: Paths.optional(),
  edits: z.string().optional(),
  stock: z
    .object({ commit: z.string(), recipe: z.string(), paths: Paths, caches: Paths, digest: z.string() })
    .optional(),
});

interface HasGitFolder {
  gitFolder: string;
}

export function setupStateOf({ gitFolder }: HasGitFolder): SetupState {
  const file = statePathOf(gitFolder, "setup");
  const text = existsSync(file) ? readFileSync(file, "utf8") : "";
  // A power cut, or a crash of release 0.1.0, can leave the file empty. Set-up then runs again.
  const { brought, supplied, stock, ...rest } = StoredState.parse(text ? JSON.parse(text) : {});
  const state = { ...rest, excluded: brought, ignored: supplied };
  if (!stock) return state;
  const { recipe, ...cache } = stock;
  return { ...state, installCache: { ...cache, cacheKey: recipe } };
}

export function saveSetupState({ gitFolder }: HasGitFolder, state: Partial<SetupState>): void {
  const { excluded, ignored, installCache, ...rest } = state;
  const stored: z.input<typeof StoredState> = { ...rest, brought: excluded, supplied: ignored };
  if (installCache) {
    const { cacheKey, ...cache } = installCache;
    stored.stock = { ...cache, recipe: cacheKey };
  }
  replaceFile(statePathOf(gitFolder, "setup"), JSON.stringify(stored));
}

/** Makes git ignore exactly these paths, in addition to the user's own excludes. */
export function excludeFromGit({ gitFolder }: HasGitFolder, usersExcludes: string, paths: string[]): void {
  const patterns = [...new Set(paths)].map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}`);
  replaceFile(statePathOf(gitFolder, "excludes"), [usersExcludes, ...patterns, ""].join("\n"));
}
