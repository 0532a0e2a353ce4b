import type { HostedRepo } from "../../../config/settings/spec.ts";
import { readPart, updatedBody, withoutPartComments } from "../../../text/pr-body-parts.ts";
import type { Context } from "../../context.ts";

/** Brings Candyland's parts of an open pull request's body up to date, and keeps what people have written there. */
export async function updatePrBody(context: Context, hosted: HostedRepo, number: number, fresh: string): Promise<void> {
  const { forge, store } = context;
  const { description: current, url } = await forge.conversations.readPr(hosted, number);
  const body = updatedBody(current, fresh);
  if (body === current) return;
  // To cut it could lose a person's words.
  if (body.length > forge.dialect(hosted).bodyCharacters)
    store.addNotice(`The description of ${url} is too long to take the new results, so it was left as it is.`);
  else await forge.setPrText(hosted, number, { body });
}

/** A pull request's text as it is shown for approval. */
export const proposedText = (title: string, body: string) => ({
  title,
  description: readPart(body, "description")?.text ?? "",
  body: withoutPartComments(body),
});
