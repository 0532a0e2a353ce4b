import { z } from "zod";
import { created, ok } from "../forge/exchange.ts";
import { Refusal } from "./exchange.ts";
import type { CodeComment } from "./hosted-repo.ts";
import { numbered, page, type RepoRoutes } from "./routing.ts";

const codeCommentJson = ({
  id,
  author,
  body,
  path,
  line,
  originalLine,
  hunk,
  inReplyTo,
}: CodeComment & { id: number }) => ({
  id,
  body,
  path,
  line: line ?? null,
  original_line: originalLine ?? line ?? null,
  diff_hunk: hunk ?? "",
  in_reply_to_id: inReplyTo,
  user: { login: author },
});

/** Reviews, comments on code and permissions. */
export const ACTIVITY_ROUTES: RepoRoutes = {
  "GET /pulls/:number/reviews": ({ repo, number, url, login }) => {
    const seen = numbered(repo.pull(number).reviews).filter(
      ({ state, author }) => state !== "PENDING" || author === login,
    );
    const shown = seen.map(({ author, ...review }) => ({ ...review, user: { login: author } }));
    return page(shown, url);
  },

  "GET /pulls/:number/comments": ({ repo, number, url }) =>
    page(numbered(repo.pull(number).codeComments).map(codeCommentJson), url),

  "POST /pulls/:number/comments/:name/replies": ({ repo, number, name, login, input }) => {
    const { codeComments, reviews } = repo.pull(number);
    const first = codeComments[Number(name) - 1];
    if (!first || first.inReplyTo) throw Refusal.notFound();
    if (reviews.some(({ state, author }) => state === "PENDING" && author === login)) {
      const message = "user_id can only have one pending review per pull request";
      throw Refusal.invalid({ resource: "PullRequestReview", code: "custom", field: "user_id", message });
    }
    const reply = { ...first, author: login, inReplyTo: Number(name), ...input(z.object({ body: z.string() })) };
    return created(codeCommentJson({ ...reply, id: codeComments.push(reply) }));
  },

  "GET /collaborators/:name/permission": ({ repo, name, login }) => {
    if (!repo.takesPushesFrom(login)) throw new Refusal(403, "Must have push access to view collaborator permission.");
    const reading = repo.isVisibleTo(name) ? "read" : "none";
    return ok({ permission: repo.takesPushesFrom(name) ? "write" : reading });
  },
};
