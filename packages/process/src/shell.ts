import path from "node:path";
import { type Env, variable } from "./launch.ts";

interface Shell {
  program: string;
  args(commandLine: string): string[];
  /** Whether this is how the shell ends when it cannot find a program. */
  foundNoProgram(code: number | null, output: string): boolean;
}

export function platformShell(env: Env, platform = process.platform): Shell {
  if (platform !== "win32") {
    return {
      program: "/bin/sh",
      // Two streams keep their order only when they share a descriptor.
      args: (commandLine) => ["-c", `exec 2>&1; ${commandLine}`],
      foundNoProgram: (code) => code === 127,
    };
  }
  const systemRoot = variable(env, "SYSTEMROOT", platform) ?? "C:\\Windows";
  return {
    program: variable(env, "COMSPEC", platform) ?? path.win32.join(systemRoot, "System32", "cmd.exe"),
    args: (commandLine) => ["/d", "/s", "/c", `"${commandLine}"`],
    // Only a batch file passes on 9009. `cmd /c` itself exits with 1, which leaves its message to go by.
    foundNoProgram: (code, output) =>
      code === 9009 || (code === 1 && output.includes("is not recognized as an internal or external command")),
  };
}
