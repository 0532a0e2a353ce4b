import spawn from "cross-spawn";
import type { Env } from "./launch.ts";

/** Gives the terminal to a program until it exits. Returns its exit code, or null if a signal ended it. */
export function runInTerminal(program: string, args: string[], options: { cwd: string; env: Env }): number | null {
  const { error, status } = spawn.sync(program, args, { ...options, stdio: "inherit" });
  if (error) throw error;
  return status;
}
