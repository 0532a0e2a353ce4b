import { spawnChild } from "./child.ts";
import type { Exit, Launch } from "./launch.ts";
import { Head } from "./output/head.ts";
import { readPipe } from "./output/pipe.ts";

const MAX_BYTES = 64 * 1024 * 1024;

/**
 * Runs a short-lived tool, such as git. A non-zero exit or a time-out is returned as a result. An abort ends the tree
 * and rejects with its reason. After a normal exit, any daemons that the tool started keep running, unless `leftovers`
 * says otherwise. Each stream is cut at `maxBytes`.
 */
export async function run(
  program: string,
  args: string[],
  launch: Launch & { maxBytes?: number; leftovers?: "keep" | "end" },
): Promise<Exit & { stdout: string; stderr: string; truncated: boolean }> {
  launch.signal?.throwIfAborted();
  const child = spawnChild(program, args, launch, { leftovers: launch.leftovers ?? "keep" });
  const stdout = new Head(launch.maxBytes ?? MAX_BYTES);
  const stderr = new Head(launch.maxBytes ?? MAX_BYTES);
  const drainStdout = readPipe(child.stdout, (chunk) => stdout.add(chunk));
  const drainStderr = readPipe(child.stderr, (chunk) => stderr.add(chunk));

  const exit = await child.gone.finally(() => Promise.all([drainStdout(), drainStderr()]));
  launch.signal?.throwIfAborted();
  return { ...exit, stdout: stdout.text(), stderr: stderr.text(), truncated: stdout.truncated || stderr.truncated };
}
