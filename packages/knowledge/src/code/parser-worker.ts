import { parentPort, workerData } from "node:worker_threads";
import { graph } from "./graph.ts";
import { map } from "./map.ts";
import { outline } from "./outline.ts";
import { createParser } from "./parser.ts";
import { parseInShares } from "./parser-pool.ts";
import { Reader, SKIP_REASONS } from "./reading.ts";
import type { SourceFile } from "./symbols.ts";
import type { Inquiry, Question, WorkerData } from "./worker-messages.ts";

const given: WorkerData = workerData;
const parse = createParser(given.grammars);
const reader = new Reader(given.cache, (sources) => parseInShares(sources, parse, given));

function answer(question: Question, files: SourceFile[]): string {
  switch (question.kind) {
    case "outline":
      return outline(files);
    case "map":
      return map(files, question.focus, question.budget);
    case "graph":
      return graph(files, question.symbol);
  }
}

async function carryOut({ question, paths, cwd }: Inquiry): Promise<string> {
  const { files, skipped } = await reader.read(paths, cwd);
  const note = skipped > 0 && `Skipped ${skipped} of ${paths.length} files as ${SKIP_REASONS}.`;
  return [answer(question, files), note].filter(Boolean).join("\n");
}

// A fault ends the thread, and reaches the caller as the worker's error.
if (given.share) parentPort?.postMessage(await parse(given.share));
else parentPort?.on("message", async (inquiry: Inquiry) => parentPort?.postMessage(await carryOut(inquiry)));
