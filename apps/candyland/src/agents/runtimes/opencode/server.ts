import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { json } from "node:stream/consumers";
import { limits } from "@candyland/contracts";
import { z } from "zod";
import { LOOPBACK } from "../../../config/settings/settings.ts";
import { LineSplitter } from "../shared/line-splitter.ts";
import { paced } from "../shared/program.ts";

const Tokens = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number(),
  cache: z.object({ read: z.number(), write: z.number() }),
});
export type Tokens = z.infer<typeof Tokens>;

/** The end of one reply of the model. It comes only once the reply's tool calls have their results. */
const StepFinish = z.object({
  type: z.literal("step-finish"),
  messageID: z.string(),
  reason: z.string(),
  tokens: Tokens,
  cost: z.number(),
});
export type StepFinish = z.infer<typeof StepFinish>;

const ToolInput = z.looseObject({ filePath: z.string().optional(), path: z.string().optional() }).catch({});

const Part = z.discriminatedUnion("type", [
  z.object({ type: z.literal("step-start"), messageID: z.string() }),
  z.object({
    type: z.literal("tool"),
    tool: z.string(),
    callID: z.string(),
    state: z.object({ status: z.string(), input: ToolInput, error: z.string().optional() }),
  }),
  StepFinish,
]);
export type Part = z.infer<typeof Part>;

const Status = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["idle", "busy"]) }),
  z.object({ type: z.literal("retry"), attempt: z.number(), message: z.string(), next: z.number() }),
]);
export type Status = z.infer<typeof Status>;

const ModelError = z.object({
  name: z.string(),
  data: z.object({ message: z.string().default(""), statusCode: z.number().optional() }),
});
export type ModelError = z.infer<typeof ModelError>;

const event = <T extends string, S extends z.ZodRawShape>(type: T, shape: S) =>
  z.object({ type: z.literal(type), properties: z.object(shape) });

const ServerEvent = z.discriminatedUnion("type", [
  event("message.part.updated", { part: Part }),
  event("message.part.delta", { delta: z.string() }),
  event("session.status", { status: Status }),
  event("session.compacted", {}),
  event("session.error", { error: ModelError }),
]);
export type ServerEvent = z.infer<typeof ServerEvent>;

/** Dollars for a million tokens. All are zero for a model whose price OpenCode does not know. */
const Price = z.object({
  input: z.number(),
  output: z.number(),
  cache: z.object({ read: z.number(), write: z.number() }),
});
export type Price = z.infer<typeof Price>;

const Providers = z.object({
  providers: z.array(z.object({ id: z.string(), models: z.record(z.string(), z.object({ cost: Price })) })),
});
const McpStatuses = z.record(z.string(), z.object({ status: z.string() }));
const Messages = z.array(z.object({ parts: z.array(z.unknown()) }));

export interface ServerAddress {
  host: string;
  port: number;
  username: string;
  password: string;
}

/** OpenCode does not tell which port it has taken, so it is given one that was free a moment ago. */
export async function newAddress(): Promise<ServerAddress> {
  const probe = createServer().listen(0, LOOPBACK);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return { host: LOOPBACK, port, username: "candyland", password: randomUUID() };
}

/** The HTTP server that `opencode acp` also runs. It shows what ACP does not: each reply's usage, retries and errors. */
export class OpencodeServer {
  constructor(
    private readonly address: ServerAddress,
    private readonly directory: string,
  ) {}

  /** The providers that are logged in, or need no login. */
  async providers() {
    return Providers.parse(await json(await this.#request("/config/providers"))).providers;
  }

  async mcpStatuses() {
    return McpStatuses.parse(await json(await this.#request("/mcp")));
  }

  async repliesOf(sessionId: string): Promise<StepFinish[]> {
    const messages = Messages.parse(
      await json(await this.#request(`/session/${encodeURIComponent(sessionId)}/message`)),
    );
    return messages.flatMap(({ parts }) => parts.flatMap((part) => StepFinish.safeParse(part).data ?? []));
  }

  /** Otherwise a session goes on in the folder where it began, whichever one it is resumed in. */
  async moveHere(sessionID: string): Promise<void> {
    const move = { sessionID, destination: { directory: this.directory } };
    (await this.#request("/experimental/control-plane/move-session", move)).resume();
  }

  /** Resolves once events are coming. They end with the process, and `onEnd` is then called. */
  async subscribe(onEvent: (event: ServerEvent) => void, onEnd: () => void): Promise<void> {
    const response = await this.#request("/event");
    const lines = new LineSplitter(limits.outputLineBytes, (line) => {
      const event = line.kind === "whole" ? eventIn(line.text) : undefined;
      if (event) onEvent(event);
    });
    const read = async () => {
      for await (const bytes of paced(response)) lines.write(bytes);
    };
    await once(response, "readable");
    read().then(onEnd, onEnd);
  }

  #request(route: string, body?: object): Promise<IncomingMessage> {
    const { host, port, username, password } = this.address;
    const options = {
      host,
      port,
      path: `${route}?directory=${encodeURIComponent(this.directory)}`,
      auth: `${username}:${password}`,
      agent: false,
      ...(body && { method: "POST", headers: { "content-type": "application/json" } }),
    };
    return new Promise((resolve, reject) => {
      const sent = request(options, (response) => {
        const { statusCode = 0 } = response;
        if (statusCode < 300) return resolve(response);
        response.destroy();
        reject(new Error(`${route} gave the status ${statusCode}`));
      });
      sent.on("error", reject).end(body && JSON.stringify(body));
    });
  }
}

function eventIn(line: string): ServerEvent | undefined {
  try {
    return ServerEvent.safeParse(JSON.parse(line.replace(/^data:/, ""))).data;
  } catch {
    return undefined;
  }
}
