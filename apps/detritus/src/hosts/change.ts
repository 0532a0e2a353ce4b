import { messageOf } from "../exit.ts";

/** What became of one file. `kept` is the user's own, left as it is. */
export interface Change {
  subject: "server" | "command";
  path: string;
  outcome: "added" | "updated" | "removed" | "unchanged" | "kept" | "failed";
  note?: string;
  backup?: string;
}

export type Result = Omit<Change, "subject" | "path">;

/** A file that cannot be changed is reported, and does not stop the others. */
export function attempt(subject: Change["subject"], path: string, change: () => Result): Change {
  try {
    return { subject, path, ...change() };
  } catch (error) {
    return { subject, path, outcome: "failed", note: messageOf(error) };
  }
}
