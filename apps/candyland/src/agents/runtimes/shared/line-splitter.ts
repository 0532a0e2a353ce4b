const NEWLINE = 0x0a;
const EXCERPT_BYTES = 2000;

export type Line = { kind: "whole"; text: string } | { kind: "cut"; start: string; bytes: number };

/** Splits bytes into lines, holding at most `limit` bytes. Of a longer line only the start is kept. */
export class LineSplitter {
  #parts: Buffer[] = [];
  #bytes = 0;

  constructor(
    private readonly limit: number,
    private readonly onLine: (line: Line) => void,
  ) {}

  write(chunk: Buffer): void {
    let from = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, from)) {
      this.#keep(chunk.subarray(from, end));
      this.end();
      from = end + 1;
    }
    this.#keep(chunk.subarray(from));
  }

  /** Ends the present line, as a newline or the end of the stream does. */
  end(): void {
    const [first, second] = this.#parts;
    const text = (first && !second ? first : Buffer.concat(this.#parts)).toString();
    const bytes = this.#bytes;
    this.#parts = [];
    this.#bytes = 0;
    if (bytes > this.limit) this.onLine({ kind: "cut", start: text, bytes });
    else if (text.trim() !== "") this.onLine({ kind: "whole", text });
  }

  #keep(part: Buffer): void {
    const wasCut = this.#bytes > this.limit;
    this.#bytes += part.length;
    if (wasCut) return;
    this.#parts.push(part);
    if (this.#bytes > this.limit) this.#parts = [Buffer.concat(this.#parts, Math.min(EXCERPT_BYTES, this.limit))];
  }
}
