import { Readable } from "node:stream";
import { type Endpoint, LIVE_PATH, LiveFrame, queryString, type WorkEvent } from "@candyland/contracts";
import WebSocket from "ws";
import { Failure } from "../exit.ts";
import { authorization } from "./client.ts";

/** The close code of a sidecar that was told to shut down. */
const GOING_AWAY = 1001;
const HANDSHAKE_TIMEOUT_MS = 15_000;

/**
 * The events on one live connection: an empty batch as soon as it is open, then each frame's. Ends when the
 * connection is lost or `signal` aborts, and throws if the sidecar was shut down on purpose.
 */
export async function* liveEvents(
  sidecar: Endpoint,
  query: { work: string; after: number; output: boolean },
  signal: AbortSignal,
): AsyncGenerator<WorkEvent[]> {
  const socket = new WebSocket(sidecar.url.replace(/^http/, "ws") + LIVE_PATH + queryString(query), {
    headers: authorization(sidecar),
    handshakeTimeout: HANDSHAKE_TIMEOUT_MS,
  });
  const hangUp = () => socket.terminate();
  signal.addEventListener("abort", hangUp);

  const frames = new Readable({ objectMode: true, read: () => socket.resume() });
  let closeCode: number | undefined;
  // Every error is followed by a close, whose code says all that matters here.
  socket
    .on("error", () => {})
    .on("open", () => frames.push('{"events":[]}'))
    .on("message", (data) => frames.push(String(data)) || socket.pause())
    .on("close", (code) => {
      closeCode = code;
      frames.push(null);
    });

  try {
    for await (const frame of frames) yield LiveFrame.parse(JSON.parse(frame)).events;
  } finally {
    signal.removeEventListener("abort", hangUp);
    hangUp();
  }
  if (closeCode === GOING_AWAY) {
    throw new Failure(`the sidecar was shut down; \`detritus watch ${query.work}\` starts it and the work goes on`);
  }
}
