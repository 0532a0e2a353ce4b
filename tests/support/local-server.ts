import { createServer, type RequestListener } from "node:http";
import { onTestFinished } from "vitest";
import { listenOnLoopback } from "../../packages/replay/src/loopback.ts";

/** An HTTP server on a free loopback port, until the test ends or calls `close`. */
export async function startServer(listener: RequestListener) {
  const server = createServer(listener);
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { server, close, url: await listenOnLoopback(server) };
}
