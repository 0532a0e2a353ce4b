import { z } from "zod";
import { conditional, created, ok, type RawRequest, type Reply } from "../forge/exchange.ts";
import { findRoute } from "../forge/routing.ts";
import { CHECK_ROUTES } from "./checks.ts";
import { type Account, Refusal } from "./exchange.ts";
import type { HostedRepo, Issue } from "./hosted-repo.ts";
import { ACTIVITY_ROUTES } from "./pull-activity.ts";
import { commentJson, issueJson, pullJson, repoJson } from "./rest-shapes.ts";
import { page, type RepoRoutes } from "./routing.ts";

const NewComment = z.object({ body: z.string() });
const NewIssue = z.object({ title: z.string().min(1), body: z.string().optional() });
const NewPull = NewIssue.extend({ head: z.string(), base: z.string(), draft: z.boolean().optional() });
const Edit = NewIssue.extend({ state: z.enum(["open", "closed"]), base: z.string() }).partial();

const REPO_ROUTES: RepoRoutes = {
  ...ACTIVITY_ROUTES,
  ...CHECK_ROUTES,
  "GET /": ({ repo, login }) => ok(repoJson(repo, login)),

  "GET /pulls": async ({ repo, url }) => {
    const [head, base] = [url.searchParams.get("head"), url.searchParams.get("base")];
    const branches = await repo.branches();
    const pulls = newestInState(repo.pulls, url)
      // A head without its owner is not in the documented form, and filters nothing.
      .filter((pull) => !head?.includes(":") || head === `${repo.owner}:${pull.head}`)
      .filter((pull) => !base || base === pull.base)
      .map((pull) => pullJson(repo, pull, branches));
    return page(pulls, url);
  },
  "POST /pulls": async ({ repo, login, input }) => {
    const pull = await repo.openPull({ ...input(NewPull), author: login });
    return created(pullJson(repo, pull, await repo.branches()));
  },
  "GET /pulls/:number": async ({ repo, number }) => {
    const pull = repo.pull(number);
    return ok({
      ...pullJson(repo, pull, await repo.branches()),
      mergeable: await repo.isMergeable(pull),
      maintainer_can_modify: false,
    });
  },
  "PATCH /pulls/:number": async ({ repo, number, input }) =>
    ok(pullJson(repo, repo.edit(repo.pull(number), input(Edit)), await repo.branches())),

  "GET /issues": ({ repo, url }) => page(newestInState([...repo.issues, ...repo.pulls], url).map(issueJson), url),
  "POST /issues": ({ repo, login, input }) => created(issueJson(repo.openIssue({ ...input(NewIssue), author: login }))),
  "GET /issues/:number": ({ repo, number }) => ok(issueJson(repo.thread(number))),
  "PATCH /issues/:number": ({ repo, number, input }) => ok(issueJson(repo.edit(repo.thread(number), input(Edit)))),

  "GET /issues/:number/comments": ({ repo, number, url }) => {
    const thread = repo.thread(number);
    const comments = thread.comments.map((comment) => commentJson(thread, comment));
    return page(comments, url);
  },
  "POST /issues/:number/comments": ({ repo, number, login, input }) =>
    created(commentJson(repo.thread(number), repo.comment(number, input(NewComment).body, login))),
};

/** `repos` are those that `login` can see, so a private one is as absent as a missing one. */
export async function serveRest(
  request: RawRequest,
  { login, permissions }: Account,
  repos: HostedRepo[],
): Promise<Reply> {
  const { method, url } = request;
  // GitHub Enterprise Server has the same routes under a prefix.
  const path = url.pathname.replace(/^\/api\/v3/, "");
  if (method === "GET" && path === "/") return ok({});
  if (method === "GET" && path === "/user") return ok({ login, type: "User" });

  const [, fullName, rest = "/"] = /^\/repos\/([^/]+\/[^/]+)(\/.+)?$/.exec(path) ?? [];
  const repo = repos.find((candidate) => candidate.fullName === fullName);
  const route = findRoute(REPO_ROUTES, `${method} ${rest}`);
  if (!repo || !route) throw Refusal.notFound();
  const reply = await route.serve({
    ...route,
    repo,
    login,
    permissions,
    url,
    input: (schema) => inputOf(request, schema),
  });
  return conditional(request, reply);
}

function inputOf<T>({ body }: RawRequest, schema: z.ZodType<T>): T {
  const parsed = schema.safeParse(JSON.parse(body.toString() || "{}"));
  if (!parsed.success) throw new Refusal(422, `Invalid request.\n\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

function newestInState<T extends Issue>(threads: T[], url: URL): T[] {
  const state = url.searchParams.get("state") ?? "open";
  return threads.filter((thread) => state === "all" || thread.state === state).sort((a, b) => b.number - a.number);
}
