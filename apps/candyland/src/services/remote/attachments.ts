import { mkdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { readAttachment } from "../../config/read-attachment.ts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import { replaceFile } from "../../workspace/files/replace-file.ts";

/** The contents of a spec's attachments, in their order. */
export const AttachedFiles = z.array(z.base64());
export type AttachedFiles = z.infer<typeof AttachedFiles>;

export const attachedFilesOf = (spec: WorkSpec): AttachedFiles =>
  spec.attachments.map((attachment) => readAttachment(attachment).toString("base64"));

/** Writes the attachments under `folder`, and returns the spec with their paths on this machine. It is safe to repeat. */
export function placeAttachments(folder: string, spec: WorkSpec, files: AttachedFiles): WorkSpec {
  const attachments = spec.attachments.map((attachment, n) => {
    const { name } = attachment;
    const contents = files[n];
    if (contents === undefined) throw new Error(`The attachment ${name} did not arrive.`);
    // Work that continues other work may have two attachments of one name.
    const parent = join(folder, String(n + 1));
    const path = join(parent, name);
    if (basename(path) !== name || dirname(path) !== parent)
      throw new Error(`The attachment ${name} does not have a plain file name.`);
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    replaceFile(path, Buffer.from(contents, "base64"), 0o400);
    return { ...attachment, path };
  });
  return { ...spec, attachments };
}
