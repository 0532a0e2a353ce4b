import type { Dialect } from "../dialect.ts";
import { asContainedMarkdown, asPlainText, replaceInMarkdown } from "../shared/escapes.ts";
import { encodePath, issueLine, webUrlOf } from "../shared/urls.ts";
import { pushRefusals } from "./push-refusals.ts";
import { withoutDraftMark } from "./shapes.ts";

/** "Fixes #42" closes that issue at the merge. "Fixes issue #42" does not. */
const CLOSING_KEYWORD =
  /(?<![a-z\d])(close[sd]?|fix(e[sd])?|resolve[sd]?)[*_]{0,3}(:[*_]{0,3}\s*|\s+)(?=[*_[<]{0,4}(([\w.-]{1,100}\/[\w.-]{1,100})?#\d|GH-\d|https?:\S{1,300}\/(issues|pull)\/\d))/gi;
const SKIPS_CI = /\[(skip ci|ci skip|no ci|skip actions|actions skip)\]|^(skip-checks):/gim;

const inUsualFolders = (name: string) => [`.github/${name}`, name, `docs/${name}`];

export const dialect: Dialect = {
  prWord: "pull request",
  bodyCharacters: 65_536,
  templateFiles: [".md", ".txt", ""].flatMap((extension) => inUsualFolders(`pull_request_template${extension}`)),
  templateFolders: inUsualFolders("PULL_REQUEST_TEMPLATE"),
  codeownersFiles: inUsualFolders("CODEOWNERS"),
  pushRefusals,
  withoutDraftMark,
  prRef: (number) => `refs/pull/${number}/head`,
  blobUrl: (repo, { commit, file, line, endLine }) =>
    `${webUrlOf(repo)}/blob/${commit}/${encodePath(file)}#L${line}${endLine > line ? `-L${endLine}` : ""}`,
  issueLine,
  escapeMarkdown: (text) =>
    replaceInMarkdown(asContainedMarkdown(text), CLOSING_KEYWORD, (words, isCode) =>
      isCode ? words : `${words}issue `,
    ),
  escapePlainText: (text) => asPlainText(text).replace(CLOSING_KEYWORD, "$&issue ").replace(SKIPS_CI, "($1$2)"),
};
