import { createServer, type Server } from "node:https";
import type { Socket } from "node:net";
import { pipeline } from "node:stream/promises";
import { explainIssues } from "@candyland/contracts";
import express, { type ErrorRequestHandler, type Express, type Request } from "express";
import type { Logger } from "pino";
import type { z } from "zod";
import { badInput, messageOf, Refusal } from "../../errors.ts";
import { packOf } from "../../workspace/transfer/packs.ts";
import { receivePack } from "../../workspace/transfer/receive-pack.ts";
import { type KeyPair, PRE_SHARED_KEY_TLS } from "../remote/keys.ts";
import {
  type CallName,
  calls,
  FETCH_PACK,
  MOST_MESSAGE_BYTES,
  PackRequest,
  SEND_PACK,
  Wanted,
} from "../remote/protocol.ts";
import { handlers } from "./handlers.ts";
import type { Tenant } from "./tenant.ts";

const STILL_WORKING_MS = 2000;
const HANDSHAKE_MS = 10_000;

interface Options {
  keys: KeyPair;
  /** Nothing for a sidecar that this worker has never claimed a run of. */
  tenantOf(sidecarKey: string): Tenant | undefined;
  log: Logger;
  redact(text: string): string;
}

/** The server for sidecars. Only a known one gets past the handshake, and it reaches only its own runs. */
export function createSidecarServer(options: Options): Server {
  const callers = new WeakMap<Socket, Tenant>();
  const pskCallback = (socket: Socket, sidecarKey: string) => {
    const tenant = options.tenantOf(sidecarKey);
    if (!tenant) return null;
    callers.set(socket, tenant);
    return options.keys.secretSharedWith(sidecarKey);
  };
  const callerOf = ({ socket }: Request) => {
    const tenant = callers.get(socket);
    if (!tenant) throw new Refusal("unauthorized", "A resumed session does not say whose it is.");
    return tenant;
  };
  // A first pack can take a long time.
  const limits = { requestTimeout: 0, handshakeTimeout: HANDSHAKE_MS };
  return createServer({ ...PRE_SHARED_KEY_TLS, ...limits, pskCallback }, createApp(callerOf, options));
}

function createApp(callerOf: (request: Request) => Tenant, { log, redact }: Options): Express {
  const app = express().disable("x-powered-by").disable("etag");
  const json = express.json({ limit: MOST_MESSAGE_BYTES, type: () => true });
  app.use((request, response, next) => {
    callerOf(request);
    const timer = setInterval(() => response.headersSent || response.writeProcessing(), STILL_WORKING_MS);
    response.once("close", () => clearInterval(timer));
    next();
  });

  for (const name of Object.keys(calls) as CallName[]) {
    app.post(`/${name}`, json, async (request, response) => {
      const input = parse<unknown>(calls[name].input, request.body);
      response.json(await handlers[name](callerOf(request), input as never));
    });
  }
  app.post(`/${SEND_PACK}`, async (request, response) => {
    const { runId, repo, wants } = parse(Wanted, JSON.parse(String(request.query.wanted)));
    await callerOf(request).withClone(runId, repo, (clone) => receivePack(clone, request, { workId: runId, wants }));
    response.json({});
  });
  app.post(`/${FETCH_PACK}`, json, async (request, response) => {
    const { runId, repo, ...wanted } = parse(PackRequest, request.body);
    await callerOf(request).withClone(runId, repo, async (clone) => pipeline(await packOf(clone, wanted), response));
  });

  const answerError: ErrorRequestHandler = (error, request, response, _next) => {
    const isRefusal = error instanceof Refusal;
    if (!isRefusal) log.error({ err: error, path: request.path }, "a sidecar's call failed");
    const body = { error: { code: isRefusal ? error.code : "fault", message: redact(messageOf(error)) } };
    if (response.headersSent) response.destroy();
    else response.status(isRefusal ? 400 : 500).json(body);
  };
  return app.use(answerError);
}

function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const parsed = schema.safeParse(input);
  if (!parsed.success) throw badInput(explainIssues(parsed.error));
  return parsed.data;
}
