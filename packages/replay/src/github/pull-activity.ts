import { z } from "zod";
import { Refusal, type Reply } from "./exchange.ts";
import { created, ok, page, type RepoRoutes } from "./routing.ts";

export interface Review {
  author: string;
  state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED" | "DISMISSED" | "PENDING";
  body: string;
}

export interface CodeComment {
  author: string;
  body: string;
  path: string;
  line?: number;
  /** The id of the thread's first comment. Ids count from 1, in the order of the list. */
  inReplyTo?: number;
}

/** With a `log` it is a job of GitHub Actions, and with none a commit status. */
export interface Check {
  commit: string;
  name: string;
  result: "success" | "failure" | "pending";
  log?: string;
}

const numbered = <T extends object>(items: T[]) => items.map((item, n) => ({ ...item, id: n + 1 }));

/** Of several runs of one check on a commit, GitHub lists the latest. */
function latestOn(checks: Check[], commit: string) {
  const runs = numbered(checks).filter((check) => check.commit === commit);
  return [...new Map(runs.map((check) => [check.name, check])).values()];
}

const codeCommentJson = ({ id, author, body, path, line, inReplyTo }: CodeComment & { id: number }) => ({
  id,
  body,
  path,
  line: line ?? null,
  in_reply_to_id: inReplyTo,
  user: { login: author },
});

/** Reviews, comments on code, checks and permissions. */
export const ACTIVITY_ROUTES: RepoRoutes = {
  "GET /pulls/:number/reviews": ({ repo, number, url }) =>
    page(
      numbered(repo.pull(number).reviews).map(({ author, ...review }) => ({ ...review, user: { login: author } })),
      url,
    ),

  "GET /pulls/:number/comments": ({ repo, number, url }) =>
    page(numbered(repo.pull(number).codeComments).map(codeCommentJson), url),

  "POST /pulls/:number/comments/:name/replies": ({ repo, number, name, login, input }) => {
    const { codeComments } = repo.pull(number);
    const first = codeComments[Number(name) - 1];
    if (!first || first.inReplyTo) throw Refusal.notFound();
    const reply = { ...first, author: login, inReplyTo: Number(name), ...input(z.object({ body: z.string() })) };
    return created(codeCommentJson({ ...reply, id: codeComments.push(reply) }));
  },

  "GET /commits/:name/check-runs": ({ repo, name: commit, url }) => {
    const runs = latestOn(repo.checks, commit).filter(({ log }) => log !== undefined);
    const shown = runs.map(({ id, name, result }) => ({
      id,
      name,
      status: result === "pending" ? "in_progress" : "completed",
      conclusion: result === "pending" ? null : result,
      output: { title: null, summary: null, text: null },
      app: { slug: "github-actions" },
    }));
    const { body, ...reply } = page(shown, url);
    return { ...reply, body: { total_count: runs.length, check_runs: body } };
  },

  "GET /commits/:name/status": ({ repo, name: commit, url }) => {
    const statuses = latestOn(repo.checks, commit).filter(({ log }) => log === undefined);
    const { body, ...reply } = page(
      statuses.map(({ id, name, result }) => ({ id, context: name, state: result, description: null })),
      url,
    );
    return { ...reply, body: { total_count: statuses.length, statuses: body } };
  },

  // GitHub redirects to a file on another host, and gh follows.
  "GET /actions/jobs/:number/logs": ({ repo, number, url }): Reply => {
    const log = repo.checks[number - 1]?.log;
    if (log === undefined) throw Refusal.notFound();
    if (!url.search) return { status: 302, headers: { location: `${url}?download` }, body: {} };
    return { status: 200, headers: { "content-type": "text/plain" }, body: Buffer.from(log) };
  },

  "GET /collaborators/:name/permission": ({ repo, name, login }) => {
    if (!repo.takesPushesFrom(login)) throw new Refusal(403, "Must have push access to view collaborator permission.");
    const reading = repo.isVisibleTo(name) ? "read" : "none";
    return ok({ permission: repo.takesPushesFrom(name) ? "write" : reading });
  },
};
