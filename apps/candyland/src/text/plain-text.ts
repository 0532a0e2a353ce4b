import { stripVTControlCharacters } from "node:util";

/** "Fixes #42" in a commit or a title closes that issue at the merge. "Fixes issue #42" does not. */
const CLOSING_KEYWORD =
  /\b(close[sd]?|fix(e[sd])?|resolve[sd]?)(:\s*|\s+)(?=([\w.-]{1,100}\/[\w.-]{1,100})?#\d|GH-\d|https?:\S{1,300}\/(issues|pull)\/\d)/gi;
const MENTION = /(?<![\w/])@(?=\w)/g;
const ZERO_WIDTH_SPACE = "\u200b";
const SKIPS_CI = /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|^(skip-checks):/gim;
/** Control characters but for the tab and the line feed, and those that reorder text on a screen. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export const withoutControls = (text: string): string => stripVTControlCharacters(text).replace(CONTROLS, "");

/**
 * Someone's words as a commit message or a title may carry them, where Markdown's escapes do not apply. They close no
 * issue, mention nobody, turn no CI off, and give a terminal no orders.
 */
export const asPlainText = (text: string): string =>
  withoutControls(text)
    .replace(CLOSING_KEYWORD, "$&issue ")
    .replace(MENTION, `@${ZERO_WIDTH_SPACE}`)
    .replace(SKIPS_CI, "($1$2)");

/** Slack and the Linux desktops both read these three characters as markup. */
export const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
