import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Env, runShell } from "@candyland/process";
import { z } from "zod";
import type { RepoSettings } from "../settings/repo-settings.ts";
import { decodeText } from "../text.ts";
import type { Checkout } from "./checkout.ts";
import { copyIn, filesToCopy, marksOf, variablesIn, withdrawExposed } from "./copies.ts";
import { discoverSetup, lockfiles, manifests } from "./ecosystems.ts";
import type { Worktree } from "./worktree.ts";

const State = z.object({
  /** Of the manifests, lockfiles and copied files for which set-up last passed. */
  fingerprint: z.string().optional(),
  /** What copying and set-up brought in, which git must not see. */
  brought: z.array(z.string()).default([]),
  /** Those of them that are copies of the user's files. */
  copied: z.array(z.string()).default([]),
  /** What set-up brought in that git ignores anyway. */
  supplied: z.array(z.string()).default([]),
  /** While set-up runs: the untracked and the ignored paths that were there before it. */
  before: z.array(z.string()).optional(),
});
type State = z.infer<typeof State>;

export interface SetupFailure {
  command: string;
  output: string;
}

interface Supplies {
  checkout: Checkout;
  settings: RepoSettings;
  excludes: string;
  timeoutMs: number;
  /** Is told the variables in the copied files, so that their secrets stay out of the record. */
  learnSecrets(env: Env): void;
}

export const excludesFileOf = (adminFolder: string) => join(adminFolder, "candyland-excludes");

const stateFileOf = ({ adminFolder }: Worktree) => join(adminFolder, "candyland-furnishing.json");

export function suppliesOf(worktree: Worktree): State {
  const file = stateFileOf(worktree);
  return State.parse(existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {});
}

export const ignoredPaths = ({ git }: Worktree): Promise<string[]> =>
  git.list(["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"]);

/** Runs a user's command in a worktree, as a CI machine would. */
export async function runCommand({ git }: Pick<Worktree, "git">, command: string, timeoutMs: number, cwd = git.cwd) {
  const result = await runShell(command, { cwd, env: { CI: "true", ...git.env }, signal: git.signal, timeoutMs });
  const ending = result.timedOut
    ? `\n[timed out after ${timeoutMs / 1000} s]`
    : `\n[exit code ${result.code ?? result.signal}]`;
  const passed = result.code === 0 && !result.timedOut;
  // Whoever reads this works in another folder.
  const output = result.output.replaceAll(`file://${git.cwd}/`, "").replaceAll(`${git.cwd}/`, "");
  return { passed, missingProgram: result.missingProgram, output: passed ? output : output + ending };
}

/** Gives a worktree its copied files and installed dependencies, again whenever what they come from has changed. */
export async function furnish(worktree: Worktree, supplies: Supplies): Promise<SetupFailure | undefined> {
  const { git } = worktree;
  const remember = (state: State) => writeFileSync(stateFileOf(worktree), JSON.stringify(state));
  const state = suppliesOf(worktree);
  const watched = [...manifests, ...Object.keys(lockfiles)].map((name) => `:(glob)**/${name}`);
  const files = await filesToCopy(supplies.checkout, supplies.settings.copy);
  supplies.learnSecrets(variablesIn(supplies.checkout, files));
  const fingerprint = createHash("sha256")
    .update(await git.read(["ls-files", "--stage", "--", ...watched]))
    .update(marksOf(supplies.checkout, files))
    .digest("hex");
  if (fingerprint === state.fingerprint) return undefined;

  const root = {
    files: readdirSync(worktree.path),
    read: (file: string) => readFile(join(worktree.path, file)).then(decodeText),
  };
  const commands = supplies.settings.setup ?? (await discoverSetup(root));
  if (files.length + commands.length === 0) return undefined;

  const untracked = () =>
    git.list(["ls-files", "--others", "--exclude-standard", "--directory", "--no-empty-directory", "-z"]);
  const before = state.before ?? [...(await untracked()), ...(await ignoredPaths(worktree))];
  const hadEdits = !(await git.holds(["diff", "--quiet", "--no-ext-diff", "HEAD", "--"]));
  remember({ ...state, fingerprint: undefined, before });
  const copied = await copyIn(worktree, supplies.checkout, files);
  await hide(worktree, supplies.excludes, [...state.brought, ...copied]);
  await withdrawExposed(worktree, copied);
  const failure = await setUp(worktree, commands, supplies.timeoutMs);
  const isNew = (path: string) => !before.includes(path);
  const brought = [...state.brought, ...copied, ...(await untracked()).filter(isNew)];
  const supplied = [...state.supplied, ...(await ignoredPaths(worktree)).filter(isNew)];
  await hide(worktree, supplies.excludes, brought);
  if (!hadEdits) await git.read(["checkout-index", "--all", "--force", "--index"]);
  remember({ brought, copied, supplied, fingerprint: failure ? undefined : fingerprint });
  return failure;
}

async function setUp(worktree: Worktree, commands: string[], timeoutMs: number): Promise<SetupFailure | undefined> {
  for (const command of commands) {
    const { passed, output } = await runCommand(worktree, command, timeoutMs);
    if (!passed) return { command, output };
  }
  return undefined;
}

function hide({ adminFolder }: Worktree, usersExcludes: string, paths: string[]): Promise<void> {
  const patterns = [...new Set(paths)].map((path) => `/${path.replace(/[\\*?[\] ]/g, "\\$&")}`);
  return writeFile(excludesFileOf(adminFolder), [usersExcludes, ...patterns, ""].join("\n"));
}
