import type { Attachment } from "../records/attachments.ts";
import { bytes } from "./quantities.ts";

export const attachmentText = (attachment: Attachment): string =>
  `${attachment.name} (${bytes(attachment.bytes)}${attachment.mayBeCommitted ? ", may be committed" : ""})`;
