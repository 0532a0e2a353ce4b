import { closeSync, mkdirSync, openSync } from "node:fs";
import path from "node:path";
import spawn from "cross-spawn";
import type { Env, Exit } from "./launch.ts";
import { locateProgram } from "./program.ts";
import { withTags } from "./tree/tag.ts";

/**
 * Starts a daemon that outlives this process and is in none of its trees, with both streams appended to `logFile`.
 * Throws if it cannot start. Waiting on `exited` does not keep this process alive.
 */
export function startDetached(
  program: string,
  args: string[],
  { cwd, env, logFile }: { cwd: string; env: Env; logFile: string },
): { pid: number; exited: Promise<Exit> } {
  const file = locateProgram(program, { cwd, env });
  mkdirSync(path.dirname(logFile), { recursive: true, mode: 0o700 });
  const log = openSync(logFile, "a", 0o600);
  try {
    const child = spawn(file, args, {
      cwd,
      env: withTags(env),
      stdio: ["ignore", log, log],
      detached: true,
      windowsHide: true,
    });
    child.on("error", () => {}).unref();
    if (child.pid === undefined) throw new Error(`Cannot start ${program}: the system could not execute ${file}`);
    const exited = new Promise<Exit>((resolve) => {
      child.once("exit", (code, signal) => resolve({ code, signal, timedOut: false }));
    });
    return { pid: child.pid, exited };
  } finally {
    closeSync(log);
  }
}
