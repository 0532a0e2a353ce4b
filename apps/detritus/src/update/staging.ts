import { existsSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { type Launch, run } from "@candyland/process";
import { Failure, messageOf } from "../cli/exit.ts";
import { stderr } from "../cli/output.ts";
import { type InstallSource, withoutLogin } from "./source.ts";

/** Enough to compile SQLite on a slow machine. */
const TIMEOUT_MS = 30 * 60_000;
const TAIL_LINES = 20;
const OPEN_SQLITE = 'new (require("better-sqlite3"))(":memory:").close()';

type Caller = Omit<Launch, "timeoutMs">;

/** An empty npm prefix beside the installation, so that each can take the other's place by a rename. */
export function createStagingFolder(installation: string): string {
  try {
    return mkdtempSync(path.join(path.dirname(installation), ".detritus-update-"));
  } catch (cause) {
    throw new Failure(`cannot write beside ${installation}: ${messageOf(cause)}`, { cause });
  }
}

export function removeStagingFolder(staging: string): void {
  try {
    rmSync(staging, { recursive: true, force: true, maxRetries: 3 });
  } catch (error) {
    stderr.say(`${staging} is no longer needed, but could not be removed: ${messageOf(error)}`);
  }
}

/** Installs `source` into `staging`, and returns the package's folder and version after checking that it runs. */
export async function installInto(staging: string, source: InstallSource, caller: Caller) {
  // npm looks for its global settings under the prefix, and would find none in the staging folder.
  const settings = await outputOf("npm could not be run", "npm", ["config", "get", "globalconfig"], caller);
  const flags = ["--global", "--prefix", staging, "--globalconfig", settings, "--no-audit", "--no-fund"];
  // Without this flag a folder is linked, not copied.
  if (source.kind === "folder") flags.push("--install-links");
  await outputOf("npm could not install it", "npm", ["install", ...flags, "--", source.spec], caller);

  const folder = path.join(staging, process.platform === "win32" ? "" : "lib", "node_modules", "detritus");
  if (!existsSync(folder)) throw new Failure("the source holds another package than Detritus");
  const node = (...args: string[]) =>
    outputOf("the new version does not run", process.execPath, args, { ...caller, cwd: folder });
  await node("--input-type=commonjs", "--eval", OPEN_SQLITE);
  await node("dist/candyland.js", "--version");
  return { folder, version: await node("dist/detritus.js", "--version") };
}

/** Fails with `problem` and the end of what the program said. */
export async function outputOf(problem: string, program: string, args: string[], caller: Caller): Promise<string> {
  const { code, timedOut, ...output } = await run(program, args, { ...caller, timeoutMs: TIMEOUT_MS });
  if (code === 0) return output.stdout.trim();
  const detail = withoutLogin(output.stderr).trim().split("\n").slice(-TAIL_LINES).join("\n");
  throw new Failure(timedOut ? `${problem} within ${TIMEOUT_MS / 60_000} minutes` : problem, { detail });
}
