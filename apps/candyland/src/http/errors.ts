import { limits } from "@candyland/contracts";
import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { messageOf, Refusal } from "../errors.ts";

/** The status for each code of a refusal that is not 400. */
const statuses: Record<string, number> = {
  unauthorized: 401,
  "bad-host": 403,
  "bad-origin": 403,
  "needs-token": 403,
  "needs-person": 403,
  "not-found": 404,
  "wrong-status": 409,
  "offer-changed": 409,
  "work-active": 409,
  "duplicate-quest": 409,
  dropped: 410,
  "too-large": 413,
};

export const statusOf = ({ code }: Refusal): number => statuses[code] ?? 400;

export const answerError =
  (log: Logger, redact: (text: string) => string): ErrorRequestHandler =>
  (error, request, response, _next) => {
    const refusal = refusalOf(error);
    if (!refusal) log.error({ err: error, path: request.path }, "a request failed");
    const body = { error: { code: refusal?.code ?? "fault", message: redact(messageOf(refusal ?? error)) } };
    if (response.headersSent) response.destroy();
    else response.status(refusal ? statusOf(refusal) : 500).json(body);
  };

/** Express and its body parser mark the client's errors with a status. */
function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const status = error instanceof Error && "status" in error ? Number(error.status) : 500;
  if (status === 413)
    return new Refusal("too-large", `The request is over the limit of ${limits.requestBytes / 1024 ** 2} MB.`);
  return status < 500 ? new Refusal("bad-request", `The request cannot be read: ${messageOf(error)}`) : undefined;
}
