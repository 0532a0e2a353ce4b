import type { HostedRepo } from "../../../config/settings/spec.ts";
import { hasOwnTitle, readPart, updatedBody, withoutPartComments, withTitleMark } from "../../../text/pr-body-parts.ts";
import type { Context } from "../../context.ts";

interface PrText {
  title: string;
  body: string;
}

/** Makes Candyland's new text, given the body as it is. With no title, the present one stays. */
export type FreshText = (current: string) => Promise<{ title?: string; body: string }>;

/** An open pull request's text now, and with Candyland's parts up to date. What people have written there is kept. */
export async function textUpdateOf({ forge }: Context, hosted: HostedRepo, number: number, freshText: FreshText) {
  const { title, description: body, url } = await forge.conversations.readPr(hosted, number);
  const fresh = await freshText(body);
  const now: PrText = { title, body };
  const next: PrText = { title, body: updatedBody(body, fresh.body) };
  if (!fresh.title || !hasOwnTitle(body, title)) return { url, now, next };
  return { url, now, next: { title: fresh.title, body: withTitleMark(next.body, fresh.title) } };
}

export async function updatePrText(context: Context, hosted: HostedRepo, number: number, freshText: FreshText) {
  const { forge, store } = context;
  const { url, now, next } = await textUpdateOf(context, hosted, number, freshText);
  if (next.body === now.body) return;
  // To cut it could lose a person's words.
  if (next.body.length > forge.dialect(hosted).bodyCharacters)
    store.addNotice(`The description of ${url} is too long to take the new results, so it was left as it is.`);
  else await forge.setPrText(hosted, number, next.title === now.title ? { body: next.body } : next);
}

/** A pull request's text as it is shown for approval. */
export const proposedText = ({ title, body }: PrText) => ({
  title,
  description: readPart(body, "description")?.text ?? "",
  body: withoutPartComments(body),
});
