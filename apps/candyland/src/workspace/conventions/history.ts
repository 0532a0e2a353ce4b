import { existsSync } from "node:fs";
import { join } from "node:path";
import { isConventional } from "../../config/settings/commit-style.ts";
import type { CommitStyle } from "../../config/settings/conventions.ts";
import { headline } from "../../text/strings.ts";
import type { Clone } from "../clone/clone.ts";

const COMMITS_READ = 150;
const COMMITS_JUDGED = 40;
const EXAMPLES = 5;
/** In fewer commits, short lines may be chance. */
const FEWEST_FOR_A_LENGTH = 10;

const BOT = /\[bot\]|\b(bot|dependabot|renovate|github-actions)\b/i;
const ROUTINE_SUBJECT = /^(Revert "|Merge (pull request|branch|remote-tracking) |(release |version )?v?\d+\.\d+)/i;
/** A forge adds this when it squashes a pull request. */
const PR_NUMBER = / \([#!]\d+\)$/;

interface Message {
  subject: string;
  body: string;
}

/** The newest messages that people wrote in their own words, which leaves out merges, bots and the first commit. */
export async function recentMessages(clone: Clone, commit: string): Promise<Message[]> {
  const filters = [`--max-count=${COMMITS_READ}`, "--min-parents=1", "--max-parents=1"];
  const format = ["-z", "--no-show-signature", "--encoding=UTF-8", "--format=%an%n%s%n%b"];
  const read = async () => {
    const { code, stdout } = await clone.git.tryRun(["log", ...filters, ...format, commit, "--"]);
    return code === 0 ? stdout : undefined;
  };
  // The history of a commit in a shallow clone can still grow.
  const log = await (existsSync(join(clone.path, "shallow")) ? read() : clone.cached("messages", [commit], read));
  const messages = (log ?? "").split("\0").flatMap((entry) => {
    const [author = "", subject = "", ...body] = entry.split(/\r?\n/);
    if (!subject || BOT.test(author) || ROUTINE_SUBJECT.test(subject)) return [];
    return { subject: subject.replace(PR_NUMBER, ""), body: body.join("\n") };
  });
  return messages.slice(0, COMMITS_JUDGED);
}

function isUsual<T>(items: T[], share: number, test: (item: T) => boolean): boolean {
  const count = items.filter(test).length;
  return count >= 2 && count >= items.length * share;
}

/** The lowest of the limits that nearly all of the lines keep to. */
const limitOf = (lines: string[], limits: number[]): number | undefined =>
  lines.length < FEWEST_FOR_A_LENGTH
    ? undefined
    : limits.find((limit) => isUsual(lines, 0.95, (line) => line.length <= limit));

export function styleOfHistory(messages: Message[]): CommitStyle {
  const subjects = messages.map(({ subject }) => subject);
  return {
    conventionalCommits: isUsual(subjects, 0.6, (subject) => isConventional(subject)),
    subjectLength: limitOf(subjects, [50, 72]),
    signOff: isUsual(messages, 0.7, ({ body }) => /^Signed-off-by: /m.test(body)),
  };
}

export const exampleSubjects = (messages: Message[]): string[] =>
  [...new Set(messages.map(({ subject }) => headline(subject, 100)))].slice(0, EXAMPLES);
