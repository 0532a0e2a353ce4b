import { createHash } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";

export interface RawRequest {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** Anything but bytes is sent as JSON. */
  body: Buffer | object;
}

/** Thrown to answer with an error. Each forge has its own shape for one. */
export abstract class HttpError extends Error {
  abstract reply(): Reply;
}

export const ok = (body: object): Reply => ({ status: 200, body });
export const created = (body: object): Reply => ({ status: 201, body });

export function plainText(status: number, text: string): Reply {
  return { status, headers: { "content-type": "text/plain" }, body: Buffer.from(text) };
}

export function withHeaders(reply: Reply, headers: Record<string, string>): Reply {
  return { ...reply, headers: { ...reply.headers, ...headers } };
}

/** Gives a successful read an ETag, and leaves its body out if the caller has it already. */
export function conditional({ method, headers }: RawRequest, reply: Reply): Reply {
  if (method !== "GET" || reply.status !== 200) return reply;
  const etag = `W/"${createHash("sha1").update(JSON.stringify(reply.body)).digest("hex")}"`;
  const tagged = withHeaders(reply, { etag });
  return headers["if-none-match"] === etag ? { ...tagged, status: 304, body: Buffer.alloc(0) } : tagged;
}
