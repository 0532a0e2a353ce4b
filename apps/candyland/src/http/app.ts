import { pipeline } from "node:stream/promises";
import { type Approver, type Download, explainIssues, limits, type Route, routes } from "@candyland/contracts";
import express, { type Express, type Response, type Router } from "express";
import type { Logger } from "pino";
import { Refusal } from "../errors.ts";
import type { Handlers } from "../services/handlers.ts";
import { type Credentials, requireAllowedForBrowser, requireLocal, requireUser } from "./access.ts";
import { accountName, requirePerson } from "./caller.ts";
import { answerError } from "./errors.ts";

interface AppOptions {
  handlers: Handlers;
  mcp: Router;
  ssh: Router;
  dashboard: Router;
  credentials: Credentials;
  log: Logger;
  redact(text: string): string;
}

/** What agents and their sandboxes reach. It is all that a worker serves on loopback. */
export function createAgentsApp({ mcp, ssh }: Pick<AppOptions, "mcp" | "ssh">): Express {
  const app = express().disable("x-powered-by").disable("etag");
  app.use((request, response, next) => {
    requireLocal(request);
    response.set({
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
      "Cross-Origin-Resource-Policy": "same-origin",
    });
    next();
  });
  return app.use("/mcp", mcp).use(ssh);
}

export function createApp({ handlers, mcp, ssh, dashboard, credentials, log, redact }: AppOptions): Express {
  const app = createAgentsApp({ mcp, ssh });
  app.use("/api", (request, _response, next) => {
    if (request.baseUrl + request.path !== routes.health.path) requireUser(request, credentials);
    next();
  });
  app.use("/api", express.json({ limit: limits.requestBytes, type: () => true }));
  for (const name of Object.keys(routes) as (keyof Handlers)[]) {
    mount(app, routes[name], handlers[name] as Handler, credentials);
  }
  app.use(dashboard);
  app.use((request) => {
    throw new Refusal("not-found", `There is no route ${request.method} ${request.path}.`);
  });
  app.use(answerError(log, redact));
  return app;
}

type Handler = (input: unknown, params: unknown, caller: Approver) => unknown;

function mount(app: Express, route: Route, handle: Handler, credentials: Credentials): void {
  app[route.method === "GET" ? "get" : "post"](route.path, async (request, response, next) => {
    const params = route.params.safeParse(request.params);
    if (!params.success) return next();
    const via = route === routes.health ? "token" : requireUser(request, credentials);
    if (via === "dashboard") requireAllowedForBrowser(route, request.body);
    if (route.method === "POST") await requirePerson(request);
    const input = route.input.safeParse(route.method === "GET" ? request.query : (request.body ?? {}));
    if (!input.success) throw new Refusal("bad-input", explainIssues(input.error));
    const answer = await handle(input.data, params.data, { user: accountName(), via });
    if (route === routes.trace) await sendDownload(response, answer as Download);
    else response.status(route.status).json(answer);
  });
}

/** Goes at the client's pace, and stops if the client leaves. */
async function sendDownload(response: Response, { fileName, chunks }: Download): Promise<void> {
  await pipeline(chunks, response.attachment(fileName).type("application/x-ndjson; charset=utf-8")).catch((error) => {
    if (error.code !== "ERR_STREAM_PREMATURE_CLOSE") throw error;
  });
}
