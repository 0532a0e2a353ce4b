import type { Attachment, RepoSummary } from "../records/work/preview.ts";
import type { RunRecord } from "../records/work/run.ts";
import { bytes } from "./quantities.ts";

export const attachmentText = (attachment: Attachment): string =>
  `${attachment.name} (${bytes(attachment.bytes)}${attachment.mayBeCommitted ? ", may be committed" : ""})`;

/** Says which of a repo's commands an agent proposed. */
export const proposedText = (proposed: RepoSummary["proposed"]): string =>
  `An agent proposed the ${proposed.map((part) => (part === "setup" ? "set-up" : part)).join(" and the ")}.`;

/** What a run that only verifies is about, such as "pull request #7". */
export function verifiedText(verifies: NonNullable<RunRecord["verifies"]>): string {
  if ("commands" in verifies) return "the set-up and checks";
  return "id" in verifies ? `the proofs of ${verifies.id}` : `pull request #${verifies.pr}`;
}
