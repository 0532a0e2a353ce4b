import type { HostedRepo } from "../config/settings/spec.ts";

interface Lines {
  commit: string;
  file: string;
  line: number;
  endLine: number;
}

/** What differs between forges and takes no request: their words, addresses and syntax. */
export interface Dialect {
  /** What it calls a pull request. */
  prWord: string;
  /** The most that a description may hold. */
  bodyCharacters: number;
  /** Where it looks for the default template, first match first. The case of a name does not matter. */
  templateFiles: string[];
  /** The folders whose `.md` files are templates to choose from. */
  templateFolders: string[];
  /** Where it looks for code owners, first match first. */
  codeownersFiles: string[];
  /**
   * What a person can do about a push that was refused in its own words. The first match applies. `newWork` says how to
   * have the commit changed.
   */
  pushRefusals: { pattern: RegExp; remedy(newWork: (change: string) => string): string }[];
  /** A title without the marks that would make its pull request a draft. */
  withoutDraftMark(title: string): string;
  /** The ref that holds a pull request's commit, also if that lies in a fork. */
  prRef(number: number): string;
  blobUrl(repo: HostedRepo, lines: Lines): string;
  /** The line of a description in `repo` that links an issue, and closes it at the merge if `closes` is set. */
  issueLine(repo: HostedRepo, issue: { url: string; number: number }, closes: boolean): string;
  /**
   * Markdown that closes no issue, mentions nobody and runs no command. Formatting, code and plain references to issues
   * stay. Comments go, HTML is shown as text and an open code block is closed. Escaping it again changes nothing.
   */
  escapeMarkdown(text: string): string;
  /** The same for a title or a commit message, which also turns no CI off. */
  escapePlainText(text: string): string;
}
