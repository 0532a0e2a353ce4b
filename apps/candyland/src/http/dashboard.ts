import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pagePath, SESSION_META, SIGN_IN_PARAMETER } from "@candyland/contracts";
import express, { type RequestHandler, Router } from "express";
import { Refusal } from "../errors.ts";
import type { Sessions } from "./sessions.ts";

const LISTS = ["/runs", "/quests", "/campaigns", "/tasks"];
const PAGES = ["/work", "/workers", "/runs/:id", "/quests/:id", "/campaigns/:id"];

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
  link.searchParams.set(SIGN_IN_PARAMETER, sessions.issueCode());
  return link.href;
}

/** Serves the built dashboard in `folder`. It holds no data, so it needs no token. */
export function dashboardRouter(folder: string, sessions: Sessions): Router {
  return Router()
    .get("/", (request, response) => response.redirect(pagePath() + new URL(request.url, "http://sidecar").search))
    .get(LISTS, (request, response) => response.redirect(`${pagePath()}?view=${request.path.replaceAll("/", "")}`))
    .get(PAGES, servePage(join(folder, "index.html"), sessions))
    .use("/assets", express.static(join(folder, "assets"), { index: false, redirect: false, setHeaders: cacheForever }))
    .get(/^\/(?!api\/|assets\/)/, leadBrowserHome);
}

/** A person who mistypes an address gets the overview. A program gets the API's error. */
const leadBrowserHome: RequestHandler = (request, response, next) =>
  request.accepts(["json", "html"]) === "html" ? response.redirect(pagePath()) : next();

/** An asset's name holds the hash of its contents. */
const cacheForever = (response: express.Response) => response.set("Cache-Control", "max-age=31536000, immutable");

/**
 * The page of a sign-in link holds the new session. A used link still leads to its page, which says how to get another.
 */
const servePage =
  (file: string, sessions: Sessions): RequestHandler =>
  async (request, response) => {
    const html = await readFile(file, "utf8").catch(() => {
      throw new Refusal("not-found", "This build has no dashboard. Run `npm run build`.");
    });
    const code = request.query[SIGN_IN_PARAMETER];
    const session = typeof code === "string" && request.method === "GET" ? sessions.redeem(code) : undefined;
    const nonce = randomBytes(16).toString("base64");
    const tags = metaTag("csp-nonce", nonce) + (session ? metaTag(SESSION_META, session) : "");
    response
      .set({
        "Content-Security-Policy": policyFor(nonce),
        "Referrer-Policy": "same-origin",
        "Cross-Origin-Opener-Policy": "same-origin",
      })
      .type("html")
      .send(html.replace("<head>", `<head>${tags}`));
  };

const metaTag = (name: string, content: string) => `<meta name="${name}" content="${content}">`;
