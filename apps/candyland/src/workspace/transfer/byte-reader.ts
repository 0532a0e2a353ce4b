import type { Readable } from "node:stream";

/** Reads a stream in parts of known lengths, without holding more than a chunk of it. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Buffer>;
  #unread: Buffer = Buffer.alloc(0);

  constructor(stream: Readable) {
    this.#chunks = stream[Symbol.asyncIterator]();
  }

  /** The next bytes, which stay unread. */
  async peek(length: number): Promise<Buffer> {
    while (this.#unread.length < length) {
      const { done, value } = await this.#chunks.next();
      if (done) throw new Error("The transfer of commits ended early.");
      this.#unread = Buffer.concat([this.#unread, value]);
    }
    return this.#unread.subarray(0, length);
  }

  async read(length: number): Promise<Buffer> {
    const bytes = await this.peek(length);
    this.#unread = this.#unread.subarray(length);
    return bytes;
  }

  async *chunks(length: number): AsyncGenerator<Buffer> {
    for (let left = length; left > 0; ) {
      await this.peek(1);
      const chunk = await this.read(Math.min(left, this.#unread.length));
      left -= chunk.length;
      yield chunk;
    }
  }

  async *rest(): AsyncGenerator<Buffer> {
    yield this.#unread;
    for (let next = await this.#chunks.next(); !next.done; next = await this.#chunks.next()) yield next.value;
  }

  /** Reads to the end, so that the connection can still carry an answer. */
  async drain(): Promise<void> {
    while (!(await this.#chunks.next()).done);
  }
}
