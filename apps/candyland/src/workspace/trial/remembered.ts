import { join } from "node:path";
import { z } from "zod";
import { Proposal } from "../../config/settings/repo-commands.ts";
import type { Clone } from "../clone/clone.ts";
import { readRegularText } from "../files/regular-file.ts";
import { replaceFile } from "../files/replace-file.ts";

/** What agents last answered when they were asked for a repo's commands. */
const Remembered = z.object({
  proposal: Proposal.optional(),
  /** A digest of the files in which one found none. */
  noneIn: z.string().optional(),
});
type Remembered = z.infer<typeof Remembered>;

const fileOf = (clone: Clone) => join(clone.path, "commands.json");

/** A damaged file counts as none, since an agent can be asked again. */
export function recall(clone: Clone): Remembered {
  try {
    return Remembered.parse(JSON.parse(readRegularText(fileOf(clone)) ?? "{}"));
  } catch {
    return {};
  }
}

/** Replaces the fields that `change` has. */
export const remember = (clone: Clone, change: Remembered): void =>
  replaceFile(fileOf(clone), `${JSON.stringify({ ...recall(clone), ...change }, null, 2)}\n`);
