import type { IncomingMessage } from "node:http";
import { userInfo } from "node:os";
import { PROCESS_TAGS_HEADER } from "@candyland/contracts";
import { isOwnTag, peerOf } from "@candyland/process";
import { Refusal } from "../errors.ts";

/** The account that owns the sidecar and its credentials. In a container it may have no name. */
export function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    return `uid ${process.getuid?.()}`;
  }
}

/**
 * Without the sandbox, agents, checks, set-up commands and hooks can read the token, so a credential does not show that
 * a person is asking. The CLI says which process trees it is in, and on Linux the connection shows it for any client.
 */
export async function requirePerson({ headers, socket }: IncomingMessage): Promise<void> {
  const declared = String(headers[PROCESS_TAGS_HEADER] ?? "").split(",");
  const peer = declared.some(isOwnTag) ? "descendant" : await peerOf(socket);
  if (peer === "other") return;
  const why =
    peer === "gone"
      ? "The client hung up before it could be told from an agent."
      : "This request comes from an agent, a check or another process that Candyland started.";
  throw new Refusal("needs-person", `${why} Only a person may approve, launch or control work.`);
}
