import { parentPort, workerData } from "node:worker_threads";
import { graph } from "./answers/graph.ts";
import { map } from "./answers/map.ts";
import { outline } from "./answers/outline.ts";
import { answerChangeQuery } from "./changes/queries.ts";
import { createParser, createTreeReader } from "./parser.ts";
import { parseInShares } from "./parser-pool.ts";
import { Reader, SKIP_REASONS } from "./symbols/reading.ts";
import type { SourceFile } from "./symbols/symbols.ts";
import type { CodeQuery, CodeRequest, WorkerData, WorkerRequest } from "./worker-messages.ts";

const options: WorkerData = workerData;
const readTree = createTreeReader(options.grammars);
const parse = createParser(readTree);
const reader = new Reader(options.cache, (sources) => parseInShares(sources, parse, options));

function answer(query: CodeQuery, files: SourceFile[]): string {
  switch (query.kind) {
    case "outline":
      return outline(files);
    case "map":
      return map(files, query.focus, query.budget);
    case "graph":
      return graph(files, query.symbol);
  }
}

async function readCode({ query, paths, cwd }: CodeRequest): Promise<string> {
  const { files, skipped } = await reader.read(paths, cwd);
  const note = skipped > 0 && `Skipped ${skipped} of ${paths.length} files as ${SKIP_REASONS}.`;
  return [answer(query, files), note].filter(Boolean).join("\n");
}

const handle = (request: WorkerRequest) =>
  "change" in request ? answerChangeQuery(request.change, readTree) : readCode(request);

// An exception ends the thread, and reaches the caller as the worker's error.
if (options.share) parentPort?.postMessage(await parse(options.share));
else parentPort?.on("message", async (request: WorkerRequest) => parentPort?.postMessage(await handle(request)));
