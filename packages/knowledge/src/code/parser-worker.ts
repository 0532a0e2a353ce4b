import { parentPort, workerData } from "node:worker_threads";
import { graph } from "./graph.ts";
import type { Job, Question, WorkerFolders } from "./job.ts";
import { map } from "./map.ts";
import { outline } from "./outline.ts";
import { createParser } from "./parser.ts";
import { readSources, SKIP_REASONS } from "./reading.ts";
import { SymbolCache } from "./symbol-cache.ts";
import type { SourceFile } from "./symbols.ts";

const folders: WorkerFolders = workerData;
const parse = createParser(folders.grammars);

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

// A fault ends the thread, and reaches the caller as the worker's error.
parentPort?.on("message", async ({ question, paths, cwd }: Job) => {
  const { files, skipped } = await readSources(paths, cwd, parse, new SymbolCache(folders.cache));
  const note = skipped > 0 && `Skipped ${skipped} of ${paths.length} files as ${SKIP_REASONS}.`;
  parentPort?.postMessage([answer(question, files), note].filter(Boolean).join("\n"));
});
