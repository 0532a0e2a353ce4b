import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { Agent, request } from "node:https";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { Reason, type WorkerIdentity } from "@candyland/contracts";
import { z } from "zod";
import { messageOf, Outage, Refusal } from "../../../errors.ts";
import { type KeyPair, PRE_SHARED_KEY_TLS } from "../keys.ts";
import {
  type CallName,
  calls,
  FETCH_PACK,
  type InputOf,
  type OutputOf,
  type PackRequest,
  SEND_PACK,
  type Wanted,
} from "../protocol.ts";

/** A worker that is at work on an answer keeps saying so, so this much silence means a lost connection. */
const SILENCE_MS = 8000;

const Failure = z.object({ error: Reason });

function asOutage(error: unknown): never {
  throw error instanceof Refusal ? error : new Outage(messageOf(error), { cause: error });
}

export const wasReset = (error: unknown): boolean =>
  error instanceof Outage && (error.cause as NodeJS.ErrnoException | undefined)?.code === "ECONNRESET";

/** The sidecar's connection to one worker, for one run. It throws the worker's refusal, or an outage. */
export class WorkerClient {
  readonly #agent: Agent;

  constructor(
    readonly worker: WorkerIdentity,
    keys: KeyPair,
    private readonly signal: AbortSignal,
  ) {
    const psk = keys.secretSharedWith(worker.key);
    this.#agent = new Agent({
      ...PRE_SHARED_KEY_TLS,
      pskCallback: () => ({ psk, identity: keys.publicKey }),
      // The key proves who the worker is, and there is no certificate to name it.
      checkServerIdentity: () => undefined,
      maxCachedSessions: 0,
      keepAlive: true,
    });
  }

  async call<Name extends CallName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
    const answer = await this.#post(name, Readable.from(JSON.stringify(input)))
      .then(json)
      .catch(asOutage);
    return calls[name].output.parse(answer) as OutputOf<Name>;
  }

  async sendPack(wanted: Wanted, pack: Readable): Promise<void> {
    const query = new URLSearchParams({ wanted: JSON.stringify(wanted) });
    await this.#post(`${SEND_PACK}?${query}`, pack).then(json).catch(asOutage);
  }

  async fetchPack(wanted: PackRequest, receive: (pack: Readable) => Promise<void>): Promise<void> {
    const pack = await this.#post(FETCH_PACK, Readable.from(JSON.stringify(wanted))).catch(asOutage);
    await receive(pack).catch((error) => (pack.complete ? Promise.reject(error) : asOutage(error)));
  }

  close(): void {
    this.#agent.destroy();
  }

  async #post(path: string, body: Readable): Promise<IncomingMessage> {
    const { host, port } = this.worker;
    const { signal } = this;
    const sent = request({
      agent: this.#agent,
      method: "POST",
      host,
      port,
      path: `/${path}`,
      timeout: SILENCE_MS,
      signal,
    });
    sent.on("timeout", () => sent.destroy(new Error(`it gave no answer for ${SILENCE_MS / 1000} seconds`)));
    // Once there is a response, a failure shows when that is read.
    sent.on("error", () => {});
    sent.flushHeaders();
    const [[response]] = await Promise.all([once(sent, "response"), pipeline(body, sent)]);
    if (response.statusCode === 200) return response;
    const { code, message } = Failure.parse(await json(response)).error;
    throw new Refusal(code, message);
  }
}
