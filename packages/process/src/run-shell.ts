import { closeSync } from "node:fs";
import { spawnChild } from "./child.ts";
import type { Exit, Launch } from "./launch.ts";
import { Excerpt } from "./output/excerpt.ts";
import { openFifo } from "./output/fifo.ts";
import { readPipe } from "./output/pipe.ts";
import { platformShell } from "./shell.ts";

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
  const excerpt = new Excerpt(launch.keepBytes ?? KEEP_BYTES);
  const keep = (chunk: Buffer) => excerpt.add(chunk);
  const fifo = await openFifo();
  const drains = [readPipe(fifo?.reader ?? null, keep)];

  let exit: Exit;
  try {
    launch.signal?.throwIfAborted();
    const child = spawnChild(shell.program, shell.args(commandLine), launch, {
      leftovers: "end",
      indelibleTag: true,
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
