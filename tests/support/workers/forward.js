import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Listens at `from`, and joins each connection to a new one to `to`. Both are options of Node's `net`. */
export async function forward(from, to) {
  const server = createServer((incoming) => {
    const outgoing = connect(to);
    for (const [socket, other] of [
      [incoming, outgoing],
      [outgoing, incoming],
    ]) {
      socket.setNoDelay().pipe(other);
      socket.on("error", () => other.destroy());
    }
  });
  await once(server.listen(from), "listening");
  return server;
}
