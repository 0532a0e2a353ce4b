import { BRANCH_PLACEHOLDER, branchNameFault } from "@candyland/contracts";
import { Blocked } from "../../errors.ts";
import { excerpt, slugify } from "../../text/strings.ts";
import type { RepoSpec, WorkSpec } from "./spec.ts";

const SLUG_CHARACTERS = 30;
const SLUG_WORDS = 5;
const SHORT_ID_CHARACTERS = 5;

const ARTICLES = ["a", "an", "the", "please"];
const DANGLING_WORDS = /(-(and|or|to|of|in|on|at|by|for|from|with|that|so|is|when|if))+$/;
const COMMIT_TYPE = /^[a-z]+(\([^)]*\))?!?: /;
const LEADING_ISSUE = /(?<=^|\/)#?\{issue\}[-_./]/g;
const OTHER_ISSUE = /[-_./]?#?\{issue\}/g;

interface Named {
  id: string;
  title: string;
}

/** The first few whole words of a title. Empty if it has no Latin letter or digit. */
function slugOf(title: string): string {
  const text = title.replace(COMMIT_TYPE, "").replace(/\S*…$|['’]/g, "");
  const words = slugify(text, text.length * 2).split("-");
  const kept = words.filter((word, n) => !ARTICLES.includes(word) || n === words.length - 1).slice(0, SLUG_WORDS);
  while (kept.length > 1 && kept.join("-").length > SLUG_CHARACTERS) kept.pop();
  return kept.join("-").slice(0, SLUG_CHARACTERS).replace(DANGLING_WORDS, "");
}

const shortId = (id: string) => id.slice(2, 2 + SHORT_ID_CHARACTERS);

export const defaultBranchName = ({ id, title }: Named, { branchSeparator }: RepoSpec): string =>
  `candyland${branchSeparator}${[slugOf(title), shortId(id)].filter(Boolean).join("-")}`;

/** The name or pattern that the user chose for a repo's branch, if they did. */
export const branchPatternOf = (spec: Pick<WorkSpec, "branch">, repo: RepoSpec): string | undefined =>
  spec.branch ?? repo.settings.branch;

/** Whether a pattern gives each piece of work a name of its own. */
const variesByWork = (pattern: string): boolean => /\{(slug|id)\}/.test(pattern);

/** Without an issue, `{issue}` is left out with its separator, unless it is all that tells branches apart. */
export function fillBranchPattern(pattern: string, { id, title }: Named, issue: number | undefined): string {
  const values: Record<string, string> = { id, slug: slugOf(title) || shortId(id), issue: `${issue ?? shortId(id)}` };
  const fill = (text: string) => text.replace(BRANCH_PLACEHOLDER, (_, name: string) => values[name] ?? "");
  const shorter = fill(pattern.replace(LEADING_ISSUE, "").replace(OTHER_ISSUE, ""));
  return issue === undefined && variesByWork(pattern) && !branchNameFault(shorter) ? shorter : fill(pattern);
}

/** A quest opens many pull requests, so one name becomes the start of each of theirs. */
export const patternForRuns = (pattern: string): string => (variesByWork(pattern) ? pattern : `${pattern}-{slug}`);

/** The branch that keeps `name` from being made: one of that name, or one that has it as a folder, or the reverse. */
export function clashingBranch(name: string, branches: string[]): string | undefined {
  // Some file systems ignore case.
  const folder = (branch: string) => `${branch.toLowerCase()}/`;
  return branches.find((other) => folder(other).startsWith(folder(name)) || folder(name).startsWith(folder(other)));
}

export const renameRemedy = (workId: string): string =>
  `If the branch's name is the cause, \`detritus resume ${workId} --branch NAME\` gives it another, and nothing is built again.`;

/** Whether a hook's refusal seems to be about the branch. */
export const blamesBranch = (output: string, branch: string): boolean =>
  output.includes(branch) || /\bbranch(es)?\b/i.test(output);

export const branchRefused = (workId: string, branch: string, output: string): Blocked =>
  new Blocked(
    "branch-refused",
    `A hook refuses the branch ${branch}:\n${excerpt(output, 2000)}\n${renameRemedy(workId)} Otherwise fix the hook, then resume.`,
  );
