// Preloaded into the sidecar, this answers SIGUSR2 with a full collection, and writes what the process then holds.
import { renameSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector/promises";

process.on("SIGUSR2", async () => {
  const session = new Session();
  session.connect();
  await session.post("HeapProfiler.collectGarbage");
  const file = `${process.env.HOME}/memory.json`;
  writeFileSync(`${file}.new`, JSON.stringify(process.memoryUsage()));
  renameSync(`${file}.new`, file);
  setImmediate(() => session.disconnect());
});
