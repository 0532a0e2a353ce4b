import { isAbsolute, resolve } from "node:path";
import { BranchPattern, ShellCommand } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { z } from "zod";

export const REPO_SETTINGS_FILE = ".candyland.json";

const oneOrMany = (item: z.ZodType<string>) =>
  z.preprocess((value) => (typeof value === "string" ? [value] : value), z.array(item));

export const PathInRepo = z
  .string()
  .min(1)
  .refine((path) => !isAbsolute(path) && !path.split(/[\\/]/).includes(".."), "must be a path inside the repo");

export const ProofSetting = z.enum(["require", "report"], { error: "must be require or report" });

export const OpenedPath = z
  .string()
  .regex(/^[^\p{Cc}]+$/u, "must be a path")
  .refine(
    (path) => !/^(~[^/]|\$)|\*/.test(path),
    "must be a plain path, with no variable or wildcard; only ~/ is expanded",
  );

/** What the user lets a sandbox write to and read, besides what it always may. */
const OpenedPaths = z.strictObject({
  write: oneOrMany(OpenedPath).default([]),
  read: oneOrMany(OpenedPath).default([]),
});
export type OpenedPaths = z.infer<typeof OpenedPaths>;

/** A relative path starts at `folder`. A slash at the end stays. */
export function resolveOpenedPaths({ write, read }: OpenedPaths, folder: string, { HOME = "~" }: Env): OpenedPaths {
  const absolute = (path: string) =>
    resolve(
      folder,
      path.replace(/^~/, () => HOME),
    ) + (/.\/$/.test(path) ? "/" : "");
  return { write: write.map(absolute), read: read.map(absolute) };
}

export const RepoSettings = z.strictObject({
  verify: oneOrMany(ShellCommand).default([]),
  /** Left out, it is the lockfile's install. An empty list means none. */
  setup: oneOrMany(ShellCommand).optional(),
  copy: oneOrMany(PathInRepo).default([]),
  /** The repos that this one depends on, by name or path. Left out, they are found from the manifests. */
  links: oneOrMany(z.string().min(1)).optional(),
  base: z.string().min(1).optional(),
  remote: z.string().min(1).optional(),
  branch: BranchPattern.optional(),
  /** Left out, it is read from the repo's history and configuration. */
  signOff: z.boolean().optional(),
  proof: ProofSetting.optional(),
  sandbox: OpenedPaths.prefault({}),
  /** The user's own MCP servers and skills that agents get, by name. */
  mcpServers: oneOrMany(z.string().min(1)).default([]),
  skills: oneOrMany(z.string().min(1)).default([]),
  parallelChecks: z.int().min(1).max(64).default(1),
});
export type RepoSettings = z.infer<typeof RepoSettings>;

/** One setting of a committed file. A fault elsewhere in the file does not hide it. */
export function settingIn<Name extends keyof RepoSettings>(
  text: string | undefined,
  name: Name,
): RepoSettings[Name] | undefined {
  try {
    return RepoSettings.parse({ [name]: JSON.parse(text?.trim() || "{}")[name] })[name];
  } catch {
    return undefined;
  }
}

export const openedPathsIn = (text: string | undefined): OpenedPaths =>
  settingIn(text, "sandbox") ?? { write: [], read: [] };

/** The repo's `proof` comes before that of `config.json`, but after the environment's. */
export const withoutOverridden = (settings: RepoSettings, env: Env): RepoSettings =>
  env.CANDYLAND_PROOF ? { ...settings, proof: undefined } : settings;
