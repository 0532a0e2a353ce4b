import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { Refusal } from "../faults.ts";
import { LOOPBACK } from "./listen.ts";

const digest = (text: string) => createHash("sha256").update(text).digest();

/** Keeps out web pages: one on another origin, and one whose own name has been pointed at loopback. */
export function requireLocal({ headers, socket }: IncomingMessage): void {
  const hosts = [LOOPBACK, "localhost"].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? ""))
    throw new Refusal(403, "bad-host", "The Host header does not name this sidecar.");
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`)) {
    throw new Refusal(403, "bad-origin", "Requests from other origins are refused.");
  }
}

export function bears({ headers }: IncomingMessage, token: string): boolean {
  const given = headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1];
  return given !== undefined && timingSafeEqual(digest(given), digest(token));
}

export function requireUser(request: IncomingMessage, token: string): void {
  if (!bears(request, token))
    throw new Refusal(401, "unauthorized", "Send the token of endpoint.json as a bearer token.");
}
