import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pagePath } from "@candyland/contracts";
import express, { type RequestHandler, Router } from "express";
import { Refusal } from "../faults.ts";
import { cookieName } from "./access.ts";
import { SESSION_LIFE_MS, type Sessions } from "./sessions.ts";

const PAGES = ["/", "/work", "/runs/:id", "/quests/:id", "/campaigns/:id"];
const CODE_PARAMETER = "sign-in";

const policyFor = (nonce: string) =>
  [
    "default-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "style-src-attr 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");

/** A link to a page that also signs the browser in, once. */
export function signInLink(sessions: Sessions, sidecarUrl: string, path: string): string {
  const link = new URL(path, sidecarUrl);
  link.searchParams.set(CODE_PARAMETER, sessions.issueCode());
  return link.href;
}

/** Serves the built dashboard in `folder`. It holds no data, so it needs no token. */
export function dashboardRouter(folder: string, sessions: Sessions): Router {
  return Router()
    .get(PAGES, signIn(sessions))
    .get("/", (_request, response) => response.redirect(pagePath()))
    .get(PAGES, page(join(folder, "index.html")))
    .use(
      "/assets",
      express.static(join(folder, "assets"), { index: false, redirect: false, setHeaders: cacheForGood }),
    );
}

/** An asset's name holds the hash of its contents. */
const cacheForGood = (response: express.Response) => response.set("Cache-Control", "max-age=31536000, immutable");

/** A spent link still leads to its page, which says how to get another. */
const signIn =
  (sessions: Sessions): RequestHandler =>
  (request, response, next) => {
    const { pathname, searchParams } = new URL(request.url, "http://sidecar");
    const code = searchParams.get(CODE_PARAMETER);
    if (code === null || request.method !== "GET") return next();
    const session = sessions.redeem(code);
    const scope = { httpOnly: true, sameSite: "strict", path: "/api", maxAge: SESSION_LIFE_MS } as const;
    if (session) response.cookie(cookieName(request), session, scope);
    searchParams.delete(CODE_PARAMETER);
    response.redirect(303, searchParams.size > 0 ? `${pathname}?${searchParams}` : pathname);
  };

const page =
  (file: string): RequestHandler =>
  async (_request, response) => {
    const html = await readFile(file, "utf8").catch(() => {
      throw new Refusal(404, "not-found", "This build has no dashboard. Run `npm run build`.");
    });
    const nonce = randomBytes(16).toString("base64");
    response
      .set({ "Content-Security-Policy": policyFor(nonce), "Referrer-Policy": "same-origin" })
      .type("html")
      .send(html.replace("<head>", `<head><meta name="csp-nonce" content="${nonce}">`));
  };
