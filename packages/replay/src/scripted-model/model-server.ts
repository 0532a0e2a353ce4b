import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { writeFiles } from "../git.ts";
import { closeServer, listenOnLoopback } from "../loopback.ts";
import type { ApiFault } from "../scenario/scenario.ts";
import type { Reply } from "../scenario/script-runner.ts";
import { CLIENT_NAMES, type ClientName } from "./clients/client.ts";
import { clients } from "./clients/clients.ts";
import type { MessagesRequest } from "./messages-request.ts";
import { sendError } from "./messages-response.ts";

export interface ModelRequest {
  client: ClientName;
  sessionId: string;
  /** In the shape of the Messages API, whichever API the client speaks. */
  body: MessagesRequest;
  /** The body as the client sent it. */
  raw: unknown;
}

export type Answer =
  | { kind: "reply"; reply: Reply }
  | { kind: "fault"; fault: ApiFault }
  | { kind: "refusal"; message: string }
  | { kind: "silence" };

interface Model {
  answer(request: ModelRequest, hungUp: AbortSignal): Answer | Promise<Answer>;
}

/** Nothing listens on the discard port, so a client that calls its vendor fails at once. */
const CLOSED_PROXY = "http://127.0.0.1:9";
/** For Codex and OpenCode, which unlike `claude` have no one switch for all calls to their vendors. */
export const NO_NETWORK = { HTTP_PROXY: CLOSED_PROXY, HTTPS_PROXY: CLOSED_PROXY, NO_PROXY: "127.0.0.1" };

/** The API of a model on loopback, for the real clients. `claude` needs only `env` to reach it. */
export async function serveModel(model: Model) {
  const requests: ModelRequest[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const name = CLIENT_NAMES.find((candidate) => clients[candidate].path === incoming.url?.split("?")[0]);
    if (incoming.method !== "POST" || !name) {
      return sendError(response, { status: 404, type: "not_found_error", message: "Not found" });
    }
    const client = clients[name];
    const hungUp = new AbortController();
    response.on("close", () => hungUp.abort());
    const raw = await json(incoming);
    const sessionId = String(incoming.headers[client.sessionHeader]);
    const request = { client: name, sessionId, body: client.parse(raw), raw };
    requests.push(request);

    const answer = await model.answer(request, hungUp.signal);
    if (answer.kind === "reply") await client.sendReply(response, request.body, answer.reply);
    if (answer.kind === "fault") client.sendFault(response, answer.fault);
    if (answer.kind === "refusal") refuse(response, answer);
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: Error) => refuse(response, error));
  });
  const url = await listenOnLoopback(server);

  /** Writes a client's settings and login into `home`, and gives the variables that it needs besides. */
  function setUp(name: ClientName, home: string): Record<string, string> {
    const { env, files } = clients[name].settings(url);
    writeFiles(home, files);
    return env;
  }
  return { url, env: clients.claude.settings(url).env, setUp, requests, close: () => closeServer(server) };
}

function refuse(response: ServerResponse, { message }: { message: string }): void {
  sendError(response, { status: 400, type: "invalid_request_error", message });
}
