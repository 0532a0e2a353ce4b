import { Message } from "@candyland/contracts";

/** Why the sidecar would refuse what has been typed, in words for the field. Blank text is not sent, so it has no problem. */
export function problemOf(text: string): string | undefined {
  const issue = text.trim() && Message.safeParse(text.trim()).error?.issues[0];
  return issue ? `This ${issue.message}.` : undefined;
}
