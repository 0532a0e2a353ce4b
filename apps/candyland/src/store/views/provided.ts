import type { Preview, Told } from "@candyland/contracts";
import type { AttachmentSpec, WorkSpec } from "../../config/settings/spec.ts";
import { asksToCommit } from "../../text/commit-request.ts";

export type ProvidedFields = Pick<Preview, "attachments" | "mcpServers" | "skills" | "remote">;

/** The work's attachments. The user's latest words on whether to commit one replace those of the launch. */
export const attachmentsOf = ({ attachments }: WorkSpec, told: Told[]): AttachmentSpec[] =>
  attachments.map((attachment) => {
    const hasNamesake = attachments.some((other) => other !== attachment && other.name === attachment.name);
    const latest = told.map(({ text }) => asksToCommit(text, attachment.name)).findLast((asks) => asks !== undefined);
    return { ...attachment, mayBeCommitted: latest === undefined ? attachment.mayBeCommitted : latest && !hasNamesake };
  });

/** What the user provides to agents, and where they run, as a preview and a record name it. */
export const providedFields = (spec: WorkSpec, told: Told[] = []): ProvidedFields => ({
  attachments: attachmentsOf(spec, told).map(({ name, bytes, mayBeCommitted }) => ({ name, bytes, mayBeCommitted })),
  mcpServers: [...new Set(spec.repos.flatMap(({ settings }) => settings.mcpServers))],
  skills: [...new Set(spec.repos.flatMap(({ settings }) => settings.skills))],
  remote: spec.remote,
});
