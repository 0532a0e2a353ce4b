import { setImmediate as nextTurn } from "node:timers/promises";

const BYTES_A_TURN = 8 * 1024;

/**
 * The bytes of a stream, a little for each turn of the event loop. Left alone, Node hands over megabytes of every busy
 * pipe in one turn, and no request is answered until they are stored.
 */
export async function* paced(stream: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of stream) {
    for (let from = 0; from < chunk.length; from += BYTES_A_TURN) {
      yield chunk.subarray(from, from + BYTES_A_TURN);
      await nextTurn();
    }
  }
}
