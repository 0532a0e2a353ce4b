import { basename, dirname } from "node:path";
import { type Logger, pino } from "pino";
import { createStream } from "rotating-file-stream";
import type { Redactor } from "./secrets.ts";

export type { Logger };

/** The sidecar's own log: the current file and three older ones, of 5 MB each. */
export function openLog(file: string, redactor: Redactor): Logger {
  const stream = createStream(basename(file), { path: dirname(file), size: "5M", rotate: 3, mode: 0o600 });
  // A log that cannot be written, as on a full disk, must not stop the work.
  stream.on("error", () => {});
  return pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redactor.certain } },
    stream,
  );
}
