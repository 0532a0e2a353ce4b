// Like the real Bash tool, this must let a background process escape.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ToolResult } from "../scenario/tool-calls.ts";
import { bashResult } from "../tools/toolbox.ts";

/** Runs a command in a session of its own, which ends when the agent exits but outlives its SIGKILL. */
export async function runBash(command: string, scratch: string): Promise<ToolResult> {
  // A file, since a background process would hold a pipe open.
  const outputFile = join(scratch, `bash-${randomUUID()}.out`);
  const output = openSync(outputFile, "w");
  const shell = spawn("bash", ["-c", command], {
    detached: true,
    windowsHide: true,
    stdio: ["ignore", output, output],
  });
  const endSession = () => shell.pid && process.kill(-shell.pid, "SIGKILL");
  process.once("exit", endSession);
  try {
    const [code] = await once(shell, "exit");
    return bashResult(code, readFileSync(outputFile, "utf8"));
  } finally {
    process.off("exit", endSession);
    closeSync(output);
    rmSync(outputFile, { force: true });
  }
}
