import { setTimeout as sleep } from "node:timers/promises";
import type { Raw } from "../scenario/scenario.ts";
import { print, type Transcript } from "./transcript.ts";

/** Long enough for the reader to take the first write on its own. */
const BETWEEN_WRITES_MS = 100;

export async function printRaw(step: Raw, transcript: Transcript): Promise<void> {
  switch (step.raw) {
    case "line":
      return print(`${step.text}\n`);
    case "long-line":
      return print(transcript.textLine("x".repeat(step.bytes)));
    case "flood":
      for (let number = 1; number <= step.count; number++) await print(transcript.textLine(`event ${number}`));
      return;
    case "split-character": {
      const line = Buffer.from(transcript.textLine(step.text));
      const cut = line.findIndex((byte) => byte > 0x7f) + 1;
      if (cut === 0) throw new Error(`"${step.text}" has no multi-byte character to split.`);
      await print(line.subarray(0, cut));
      await sleep(BETWEEN_WRITES_MS);
      return print(line.subarray(cut));
    }
  }
}
