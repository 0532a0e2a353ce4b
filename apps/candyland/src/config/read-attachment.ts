import { readFileSync } from "node:fs";
import { Blocked } from "../errors.ts";
import type { AttachmentSpec } from "./settings/spec.ts";

/** The contents of the copy that the launch made. */
export function readAttachment({ path }: AttachmentSpec): Buffer {
  try {
    return readFileSync(path);
  } catch (cause) {
    const remedy = "Put the file back there, then resume.";
    throw new Blocked("attachment", `The attachment ${path} cannot be read. ${remedy}`, { cause });
  }
}
