import { PassThrough } from "node:stream";
import { limits } from "@candyland/contracts";
import { z } from "zod";
import { messageOf } from "../../../errors.ts";
import { LineSplitter } from "../shared/line-splitter.ts";

const INTERNAL_ERROR = -32603;

const Message = z.object({
  id: z.union([z.number(), z.string()]).optional(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ message: z.string() }).optional(),
});
type Message = z.infer<typeof Message>;

/** A notification or a request from codex. */
export type Call = Pick<Message, "method" | "params">;

interface Handlers {
  notified(call: Call): void;
  /** Gives the result of a request. If it rejects, codex is sent the error. */
  asked(call: Call): Promise<object>;
}

/** codex answered a request with an error. */
export class RequestRefused extends Error {}

/** codex ended before it answered. */
export class ConnectionClosed extends Error {}

/** The client's side of `codex app-server`: one message a line, as in JSON-RPC but without its version field. */
export class Connection {
  /** The process's stdin. */
  readonly input = new PassThrough();
  readonly #lines = new LineSplitter(limits.outputLineBytes, (line) => {
    if (line.kind === "whole") this.#receive(line.text);
  });
  readonly #waiting = new Map<Message["id"], { resolve(result: unknown): void; reject(error: Error): void }>();
  #lastId = 0;

  constructor(private readonly handlers?: Handlers) {}

  /** Reads the process's stdout to its end. */
  async read(output: AsyncIterable<Buffer>, onOutput?: () => void): Promise<void> {
    try {
      for await (const bytes of output) {
        onOutput?.();
        this.#lines.write(bytes);
      }
    } finally {
      this.close();
    }
  }

  async initialize(): Promise<void> {
    const clientInfo = { name: "candyland", version: "1" };
    // Unless a gateway's login must be explicit, codex opens a browser for it.
    const capabilities = { experimentalApi: true, explicitGatewayOauth: true };
    await this.request("initialize", { clientInfo, capabilities });
    this.#send({ method: "initialized" });
  }

  request(method: string, params: object): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.input.writableEnded) throw new ConnectionClosed();
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      this.#send({ id, method, params });
    });
  }

  /** codex exits when its stdin ends. */
  close(): void {
    this.input.end();
    for (const { reject } of this.#waiting.values()) reject(new ConnectionClosed());
    this.#waiting.clear();
  }

  #send(message: object): void {
    if (!this.input.writableEnded) this.input.write(`${JSON.stringify(message)}\n`);
  }

  #receive(line: string): void {
    const message = parseMessage(line);
    if (!message) return;
    const { id, method, error, result } = message;
    if (method === undefined) {
      if (error) this.#waiting.get(id)?.reject(new RequestRefused(error.message));
      else this.#waiting.get(id)?.resolve(result);
      this.#waiting.delete(id);
    } else if (id === undefined) {
      this.handlers?.notified(message);
    } else {
      this.handlers?.asked(message).then(
        (result) => this.#send({ id, result }),
        (error) => this.#send({ id, error: { code: INTERNAL_ERROR, message: messageOf(error) } }),
      );
    }
  }
}

function parseMessage(line: string): Message | undefined {
  try {
    return Message.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}
