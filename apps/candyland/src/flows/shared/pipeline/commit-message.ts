import {
  commitStyleOf,
  joinedMessage,
  splitFooters,
  splitMessage,
  styledMessage,
  withoutSignOff,
  withSignOff,
} from "../../../config/settings/commit-style.ts";
import type { CommitStyle } from "../../../config/settings/conventions.ts";
import { excerpt } from "../../../text/strings.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { intendedBranch } from "../delivery/published-branch.ts";
import { plainText } from "../jobs/verification.ts";
import { leftOutOf, type Task, tasksIn } from "../task-state.ts";

const SUMMARY_CHARACTERS = 4000;
const COMMON_SUBJECT_LENGTHS = [72, 50];

/** A title that was cut short ends in part of a word. */
const inWholeWords = (title: string) => title.replace(/\s+\S*…$/, "");

/** The message for a change that no agent has described as a whole. */
export function messageOfTasks(context: Context, repo: Repo, tasks: Task[]): string | undefined {
  const parts = tasksIn(context, repo, tasks).map(
    ({ commitMessage, title, note }) =>
      commitMessage ?? `${inWholeWords(title)}\n\n${excerpt(note ?? "", SUMMARY_CHARACTERS)}`.trim(),
  );
  if (parts.length < 2) return parts[0];

  const { spec, store, work } = context;
  // The planner's subject holds only if all that it planned, and nothing else, is in the commit.
  const isAsPlanned = !spec.from && leftOutOf(tasks).length === 0;
  const planned = isAsPlanned ? store.repo(repo.name)?.commitSubject : undefined;
  return joinedMessage(planned ?? inWholeWords(work.title), parts);
}

/** In git's own words, which tools that check messages let pass. */
export const mergeMessage = (context: Context, repo: Repo): string =>
  `Merge branch '${repo.spec.base}' into ${intendedBranch(context, repo)}`;

/** An agent's message as it is published: as plain text, in the style, and signed off where that wants it. */
export async function publishedMessage(
  context: Context,
  repo: Repo,
  text: string,
  style = commitStyleOf(repo.spec),
): Promise<string> {
  const plain = plainText(context, repo, withoutSignOff(text));
  // Wrapping moves words to the start of a line, where they may mean something else.
  const styled = plainText(context, repo, styledMessage(plain, style));
  return style.signOff ? withSignOff(styled, await repo.commits.author()) : styled;
}

/**
 * What to try, at no cost, once a hook has refused `text`: the rules that hooks commonly have, mildest first. A subject
 * is cut, or the body left out, only with `mayShorten`, since an agent's rewording reads better. The footers always stay.
 */
export function stricterMessages(
  context: Context,
  repo: Repo,
  text: string,
  { hookOutput, mayShorten }: { hookOutput: string; mayShorten: boolean },
): Promise<string[]> {
  const known = commitStyleOf(repo.spec);
  const signOff = repo.spec.settings.signOff ?? (known.signOff || /sign(ed)?[- ]?off|\bDCO\b/i.test(hookOutput));
  const own = known.subjectLength ?? Number.POSITIVE_INFINITY;
  const lengths = [own, ...(mayShorten ? COMMON_SUBJECT_LENGTHS.filter((length) => length < own) : [])];
  const styles = lengths.flatMap((subjectLength): CommitStyle[] => [
    { ...known, signOff, subjectLength },
    { ...known, signOff, subjectLength, conventionalCommits: true },
  ]);
  const withoutBody = [splitMessage(text).subject, ...splitFooters(text).footers].join("\n\n");
  const texts = mayShorten ? [text, withoutBody] : [text];
  return Promise.all(texts.flatMap((one) => styles.map((style) => publishedMessage(context, repo, one, style))));
}
