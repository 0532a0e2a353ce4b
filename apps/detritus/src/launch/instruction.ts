import { createReadStream } from "node:fs";
import { limits } from "@candyland/contracts";
import { BadInput, messageOf } from "../exit.ts";

/** The most that can still be within the limit once a BOM and the CR of each CRLF are gone. */
const MAX_FILE_BYTES = 2 * limits.instructionBytes + 3;

/** The instruction, from the command line or from `--file`, where `-` is stdin. */
export async function readInstruction(text: string | undefined, file: string | undefined): Promise<string> {
  if (text !== undefined && file !== undefined) throw new BadInput("give the instruction as text or --file, not both");
  if (text !== undefined) return text;
  if (file === undefined) throw new BadInput("say what you want done: give the instruction as text, or --file FILE");

  const bytes = await readBounded(file);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new BadInput("the instruction is not UTF-8 text; save it as UTF-8");
  }
}

async function readBounded(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_FILE_BYTES) break;
    }
  } catch (cause) {
    throw new BadInput(`cannot read --file ${file}: ${messageOf(cause)}`, { cause });
  }
  if (size > MAX_FILE_BYTES) throw new BadInput("the instruction is over the limit of 1 MB");
  return Buffer.concat(chunks);
}
