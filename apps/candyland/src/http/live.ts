import { type Server, STATUS_CODES } from "node:http";
import { explainIssues, LIVE_PATH, LiveQuery } from "@candyland/contracts";
import { type WebSocket, WebSocketServer } from "ws";
import { Refusal } from "../faults.ts";
import type { EventLog } from "../store/event-log.ts";
import { lookUp } from "../store/look-up.ts";
import type { Store } from "../store/store.ts";
import type { Lineage } from "../store/work-rows.ts";
import { type Credentials, requireLocal, requireUser } from "./access.ts";

const EVENTS_PER_FRAME = 500;
const GOING_AWAY = 1001;

interface Subscription {
  after: number;
  output: boolean;
  work: Lineage | undefined;
}

/** Serves `/api/live`. The function that it returns tells every client that the sidecar is going down on purpose. */
export function serveLive(server: Server, store: Store, credentials: Credentials): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  server.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    try {
      requireLocal(request);
      requireUser(request, credentials);
      const subscription = subscriptionOf(store, new URL(request.url ?? "", "http://sidecar"));
      sockets.handleUpgrade(request, socket, head, (client) => feed(client, store.events, subscription));
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 400;
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
    }
  });
  return () => {
    for (const client of sockets.clients) client.close(GOING_AWAY);
  };
}

function subscriptionOf(store: Store, url: URL): Subscription {
  if (url.pathname !== LIVE_PATH) throw new Refusal(404, "not-found", "There is no such route.");
  const query = LiveQuery.safeParse(Object.fromEntries(url.searchParams));
  if (!query.success) throw new Refusal(400, "bad-input", explainIssues(query.error));
  const { after = store.events.lastSeq(), output, work } = query.data;
  return { after, output, work: work === undefined ? undefined : lookUp(store, work) };
}

/** A `LiveFrame`, from the JSON of its events. */
const frameOf = (events: string[]) => `{"events":[${events.join(",")}]}`;

/** The log is the buffer: a slow client falls behind in it, and holds one frame of memory. */
function feed(client: WebSocket, log: EventLog, { after, ...filter }: Subscription): void {
  let isSending = false;
  const pump = () => {
    if (isSending || client.readyState !== client.OPEN) return;
    const events = log.readJson({ ...filter, after, limit: EVENTS_PER_FRAME });
    const lastOfFullFrame = events[EVENTS_PER_FRAME - 1];
    after = lastOfFullFrame ? JSON.parse(lastOfFullFrame).seq : Math.max(after, log.lastSeq());
    if (events.length === 0) return;
    isSending = true;
    client.send(frameOf(events), () => {
      isSending = false;
      setImmediate(pump);
    });
  };
  log.on("appended", pump);
  client.on("close", () => log.off("appended", pump));
  client.on("error", () => client.terminate());
  pump();
}
