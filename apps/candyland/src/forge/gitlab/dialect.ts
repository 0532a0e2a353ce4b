import type { Dialect } from "../dialect.ts";
import { asContainedMarkdown, asPlainText, replaceInMarkdown, ZERO_WIDTH_SPACE } from "../shared/escapes.ts";
import { encodePath, issueLine, webUrlOf } from "../shared/urls.ts";
import { pushRefusals } from "./push-refusals.ts";
import { withoutDraftMark } from "./shapes.ts";

const CLOSING_WORD =
  /(?<![a-z\d])(?:clos(?:e[sd]?|ing)|fix(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|implement(?:s|ed|ing)?):? +/;
/** Links and other trackers' keys may come first in the list of what is closed. */
const OTHER_ITEMS = /(?:(?:issues? +)?(?:https?:[^\s,]{1,300}|\w{2,30}-\d{1,10})[, ]{1,9}(?:and +)?){0,5}/;
const ISSUE =
  /[\w./-]{0,300}#\d|GL-\d|\[(?:issue|work_item):|https?:\S{1,300}\/(?:issues|work_items)\/(?:incident\/)?\d/;
/** GitLab's default pattern. It is applied to the raw text, so it finds "Fixes #42" in code too. */
const CLOSES_ISSUE = new RegExp(
  `${CLOSING_WORD.source}(?=${OTHER_ITEMS.source}(?:issues? +)?(?:${ISSUE.source}))`,
  "gi",
);
const SKIPS_CI = /\[(ci[ _-]skip|skip[ _-]ci)\]/gi;

/** A word after a slash at the start of a line, with any indent and marks of a list or quote before it. */
const QUICK_ACTION = /^[ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)])[ \t]{1,4})?\/(?=\w+(?:\s|$))/gm;

/**
 * Keeps lines such as `/merge` from being run. In code an indent does that, since an invisible character would be copied
 * with it. Code is not safe as it is: older versions of GitLab know only fences of three backticks.
 */
export function withoutQuickActions(text: string): string {
  return replaceInMarkdown(text.replaceAll("\r", ""), QUICK_ACTION, (start, isCode) => {
    if (isCode) return start === "/" ? " /" : start;
    return `${start.slice(0, -1)}${ZERO_WIDTH_SPACE}/`;
  });
}

/** No version of GitLab runs a line that starts otherwise. */
const RUNNABLE_LINE = /^\/(?=\w+(?:\s|$))/gm;
/** What older versions skip, in their order: a fence of three backticks, a code span, an HTML block and a block quote. */
const SKIPPED_BY_OLDER_VERSIONS = /^```.+?\n```$|`.+?`|^<[^>]+>\n.+?\n<\/[^>]+>$|^>>>.+?\n>>>$/gms;

/** Like `withoutQuickActions`, for a description, which holds people's text too. It changes only lines that might run. */
export function withoutRunnableLines(description: string): string {
  const text = description.replaceAll("\r", "");
  if (text.search(RUNNABLE_LINE) === -1) return text;
  const skipped = [...text.matchAll(SKIPPED_BY_OLDER_VERSIONS)];
  return replaceInMarkdown(text, RUNNABLE_LINE, (slash, isCode, offset) => {
    if (!isCode) return ZERO_WIDTH_SPACE + slash;
    const isSkipped = skipped.some(({ 0: span, index }) => index < offset && offset < index + span.length);
    return isSkipped ? slash : ` ${slash}`;
  });
}

export const dialect: Dialect = {
  prWord: "merge request",
  // The limit is a mebibyte, and a character takes up to four bytes.
  bodyCharacters: 262_144,
  templateFiles: [".gitlab/merge_request_templates/Default.md"],
  templateFolders: [".gitlab/merge_request_templates"],
  codeownersFiles: ["CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS"],
  pushRefusals,
  withoutDraftMark,
  prRef: (number) => `refs/merge-requests/${number}/head`,
  blobUrl: (repo, { commit, file, line, endLine }) =>
    `${webUrlOf(repo)}/-/blob/${commit}/${encodePath(file)}#L${line}${endLine > line ? `-${endLine}` : ""}`,
  issueLine,
  escapeMarkdown: (text) =>
    withoutQuickActions(asContainedMarkdown(text)).replace(CLOSES_ISSUE, `$&${ZERO_WIDTH_SPACE}`),
  escapePlainText: (text) =>
    asPlainText(text)
      .replace(CLOSES_ISSUE, (words, offset, whole) =>
        /^issues? /i.test(whole.slice(offset + words.length)) ? `${words}the ` : `${words}the issue `,
      )
      .replace(SKIPS_CI, "($1)"),
};
