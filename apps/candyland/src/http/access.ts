import type { IncomingMessage } from "node:http";
import type { Approver, Route } from "@candyland/contracts";
import { LOOPBACK } from "../config/settings/settings.ts";
import { Refusal } from "../errors.ts";
import { isSameSecret, type Sessions } from "./sessions.ts";

/** The user's two kinds of credential: the CLI's bearer token, and a browser's session. */
export interface Credentials {
  token: string;
  sessions: Sessions;
}

/** Keeps out web pages: one on another origin, and one whose own name has been pointed at loopback. */
export function requireLocal({ headers, socket }: IncomingMessage): void {
  const hosts = [LOOPBACK, "localhost"].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? ""))
    throw new Refusal("bad-host", "The Host header does not name this sidecar.");
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`)) {
    throw new Refusal("bad-origin", "Requests from other origins are refused.");
  }
}

export const bearerTokenOf = ({ headers }: IncomingMessage) => headers.authorization?.match(/^Bearer +(\S+)$/i)?.[1];

export function hasToken(request: IncomingMessage, token: string): boolean {
  const given = bearerTokenOf(request);
  return given !== undefined && isSameSecret(given, token);
}

/** Returns which credential the request carries. Cookies are ignored, since a browser sends them to every port. */
export function requireUser(request: IncomingMessage, { token, sessions }: Credentials): Approver["via"] {
  if (hasToken(request, token)) return "token";
  const session = bearerTokenOf(request) ?? request.headers["sec-websocket-protocol"]?.split(",")[1]?.trim();
  if (session !== undefined && sessions.accepts(session)) return "dashboard";
  throw new Refusal(
    "unauthorized",
    "Send the token of endpoint.json as a bearer token, or sign a browser in with `detritus open`.",
  );
}

/**
 * A browser's session lasts long, so it may only read and control work that exists. It may not send an environment,
 * which is a way to run programs.
 */
export function requireAllowedForBrowser({ method, path }: Route, input: unknown): void {
  const setsEnvironment = input instanceof Object && "env" in input;
  if (method === "GET" || (path.includes("/:id/") && !setsEnvironment)) return;
  throw new Refusal("needs-token", "The dashboard's sign-in does not allow this. Use the CLI, or the bearer token.");
}
