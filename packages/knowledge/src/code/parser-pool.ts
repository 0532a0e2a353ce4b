import { once } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { Parse } from "./parser.ts";
import type { Symbols } from "./symbols/symbols.ts";
import type { SourceText, WorkerData } from "./worker-messages.ts";

const MAX_THREADS = 4;
/** A thread must load the grammars first, which fewer files would not repay. */
const FILES_PER_THREAD = 500;

/** Parses many files on several cores. This thread takes one share, and a short-lived copy of it each of the others. */
export async function parseInShares(sources: SourceText[], parse: Parse, workerData: WorkerData) {
  const threads = Math.min(MAX_THREADS, availableParallelism(), Math.floor(sources.length / FILES_PER_THREAD));
  if (threads < 2) return parse(sources);

  const size = Math.ceil(sources.length / threads);
  const others = Array.from({ length: threads - 1 }, async (_, n): Promise<(Symbols | undefined)[]> => {
    const share = sources.slice((n + 1) * size, (n + 2) * size);
    const [parsed] = await once(
      new Worker(new URL(import.meta.url), { workerData: { ...workerData, share } }),
      "message",
    );
    return parsed;
  });
  return (await Promise.all([parse(sources.slice(0, size)), ...others])).flat();
}
