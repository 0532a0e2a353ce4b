import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runShell } from "@candyland/process";
import { z } from "zod";
import { isInside } from "../settings/environment.ts";
import type { RepoSettings } from "../settings/repo-settings.ts";
import { decodeText } from "../text.ts";
import type { Checkout } from "./checkout.ts";
import { discoverSetup, lockfiles, manifests } from "./ecosystems.ts";
import type { Worktree } from "./worktree.ts";

const INCLUDE_FILE = ".worktreeinclude";

const State = z.object({
  /** Of the manifests and lockfiles for which set-up last passed. */
  fingerprint: z.string().optional(),
  /** What copying and set-up brought in, which git must not see. */
  brought: z.array(z.string()),
  /** While set-up runs: the untracked files that were there before it. */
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
}

export const excludesFileOf = (adminFolder: string) => join(adminFolder, "candyland-excludes");

/** The checkout's untracked files that `.worktreeinclude` or the `copy` setting asks for. */
async function filesToCopy({ git, path }: Checkout, copy: string[]): Promise<string[]> {
  const untracked = ["ls-files", "--others", "-z"];
  const included = existsSync(join(path, INCLUDE_FILE))
    ? await git.list([...untracked, "--ignored", `--exclude-from=${INCLUDE_FILE}`])
    : [];
  const named = copy.length > 0 ? await git.list([...untracked, "--", ...copy]) : [];
  return [...new Set([...included, ...named])];
}

/** Runs a user's command in a worktree, as a CI machine would. */
export async function runCommand({ git }: Worktree, command: string, timeoutMs: number, cwd = git.cwd) {
  const result = await runShell(command, { cwd, env: { CI: "true", ...git.env }, signal: git.signal, timeoutMs });
  const ending = result.timedOut
    ? `\n[timed out after ${timeoutMs / 1000} s]`
    : `\n[exit code ${result.code ?? result.signal}]`;
  const passed = result.code === 0 && !result.timedOut;
  // Whoever reads this works in another folder.
  const output = result.output.replaceAll(`file://${git.cwd}/`, "").replaceAll(`${git.cwd}/`, "");
  return { passed, missingProgram: result.missingProgram, output: passed ? output : output + ending };
}

/** Gives a worktree its copied files and installed dependencies, again whenever a manifest or lockfile has changed. */
export async function furnish(worktree: Worktree, supplies: Supplies): Promise<SetupFailure | undefined> {
  const { git, adminFolder } = worktree;
  const stateFile = join(adminFolder, "candyland-furnishing.json");
  const remember = (state: State) => writeFileSync(stateFile, JSON.stringify(state));
  const state = existsSync(stateFile) ? State.parse(JSON.parse(readFileSync(stateFile, "utf8"))) : { brought: [] };
  const watched = [...manifests, ...Object.keys(lockfiles)].map((name) => `:(glob)**/${name}`);
  const fingerprint = createHash("sha256")
    .update(await git.read(["ls-files", "--stage", "--", ...watched]))
    .digest("hex");
  if (fingerprint === state.fingerprint) return undefined;

  const files = await filesToCopy(supplies.checkout, supplies.settings.copy);
  const root = {
    files: readdirSync(worktree.path),
    read: (file: string) => readFile(join(worktree.path, file)).then(decodeText),
  };
  const commands = supplies.settings.setup ?? (await discoverSetup(root));
  if (files.length + commands.length === 0) return undefined;

  const untracked = () =>
    git.list(["ls-files", "--others", "--exclude-standard", "--directory", "--no-empty-directory", "-z"]);
  const before = state.before ?? (await untracked());
  const hadEdits = !(await git.holds(["diff", "--quiet", "HEAD"]));
  remember({ brought: state.brought, before });
  const copied = await copyIn(worktree, supplies.checkout, files);
  await hide(worktree, supplies.excludes, [...state.brought, ...copied]);
  const failure = await setUp(worktree, commands, supplies.timeoutMs);
  const brought = [...state.brought, ...copied, ...(await untracked()).filter((path) => !before.includes(path))];
  await hide(worktree, supplies.excludes, brought);
  if (!hadEdits) await git.read(["checkout-index", "--all", "--force", "--index"]);
  remember({ brought, fingerprint: failure ? undefined : fingerprint });
  return failure;
}

async function copyIn(worktree: Worktree, checkout: Checkout, files: string[]): Promise<string[]> {
  const wanted = files.filter((file) => existsSync(join(checkout.path, file)));
  const tracked = new Set(wanted.length > 0 ? await worktree.git.list(["ls-files", "-z"]) : []);
  const copied = wanted.filter((file) => !tracked.has(file));
  for (const file of copied) {
    const source = join(checkout.path, file);
    // A relative link that leads out of the checkout would lead nowhere from the worktree.
    const links = isInside(realpathSync(source), checkout.path) ? { verbatimSymlinks: true } : { dereference: true };
    await cp(source, join(worktree.path, file), { recursive: true, force: false, ...links });
  }
  return copied;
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
