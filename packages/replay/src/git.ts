import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Env, run } from "@candyland/process";

/** Contents by path; `null` deletes. */
export type Files = Record<string, string | null>;

const GIT_TIMEOUT_MS = 60_000;

/** Throws if git fails. */
export async function gitOutput(cwd: string, env: Env, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await run("git", args, { cwd, env, timeoutMs: GIT_TIMEOUT_MS });
  if (code !== 0) throw new Error(`git ${args.join(" ")} failed in ${cwd}: ${stderr.trim()}`);
  return stdout;
}

/** The output without its last newline. */
export async function git(cwd: string, env: Env, ...args: string[]): Promise<string> {
  return (await gitOutput(cwd, env, ...args)).replace(/\n$/, "");
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    mkdirSync(dirname(file), { recursive: true });
    if (content === null) rmSync(file, { force: true });
    else writeFileSync(file, content, { mode: content.startsWith("#!") ? 0o755 : 0o644 });
  }
}

export async function commitFiles(repo: string, env: Env, files: Files, message: string): Promise<void> {
  writeFiles(repo, files);
  await git(repo, env, "add", "--all");
  await git(repo, env, "commit", "--quiet", "--allow-empty", "--message", message);
}
