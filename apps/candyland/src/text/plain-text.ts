import { stripVTControlCharacters } from "node:util";

/** Control characters but for the tab and the line feed, and those that reorder text on a screen. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export const withoutControls = (text: string): string => stripVTControlCharacters(text).replace(CONTROLS, "");

/** Slack and the Linux desktops both read these three characters as markup. */
export const escapeMarkup = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
