import { closeSync } from "node:fs";
import path from "node:path";
import { spawnChild } from "./child.ts";
import { type Env, type Exit, type Launch, variable } from "./launch.ts";
import { Excerpt } from "./output/excerpt.ts";
import { openFifo } from "./output/fifo.ts";
import { readPipe } from "./output/pipe.ts";

const KEEP_BYTES = 64 * 1024;

/**
 * Runs the user's own command line through the platform's shell, and ends its whole tree however it finishes.
 * An abort rejects with its reason. `output` has both streams, with the middle cut out past `keepBytes`.
 */
export async function runShell(
  commandLine: string,
  launch: Launch & { keepBytes?: number },
): Promise<Exit & { output: string; missingProgram: boolean }> {
  const shell = platformShell(launch.env);
  // With a trap, the shell outlives its command, which so has time to clean up before the sandbox ends with the shell.
  const trap = launch.sandbox?.staysAsParent ? "trap 'exit 143' TERM; " : "";
  const excerpt = new Excerpt(launch.keepBytes ?? KEEP_BYTES);
  const keep = (chunk: Buffer) => excerpt.add(chunk);
  const fifo = await openFifo();
  const drains = [readPipe(fifo?.reader ?? null, keep)];

  let exit: Exit;
  try {
    launch.signal?.throwIfAborted();
    const child = spawnChild(shell.program, shell.args(trap + commandLine), launch, {
      leftovers: "end",
      tagAsLimit: true,
      outputFd: fifo?.writeFd,
      windowsVerbatimArguments: true,
    });
    drains.push(readPipe(child.stdout, keep), readPipe(child.stderr, keep));
    exit = await child.gone;
  } finally {
    if (fifo) closeSync(fifo.writeFd);
    await Promise.all(drains.map((drain) => drain()));
  }

  launch.signal?.throwIfAborted();
  const output = excerpt.text();
  return { ...exit, output, missingProgram: shell.foundNoProgram(exit.code, output) };
}

interface Shell {
  program: string;
  args(commandLine: string): string[];
  /** Whether this exit code and output mean that the shell could not find a program. */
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
    // Only a batch file exits with 9009. `cmd /c` itself exits with 1, so its message must be matched.
    foundNoProgram: (code, output) =>
      code === 9009 || (code === 1 && output.includes("is not recognized as an internal or external command")),
  };
}
