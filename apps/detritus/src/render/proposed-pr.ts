import type { ProposedPr } from "@candyland/contracts";
import { blank, field, type Line } from "./terminal/layout.ts";

/** What an agent wrote for the pull request. `diff` adds what Candyland puts below it. */
export const proposedPrSummary = ({ description, ...pr }: ProposedPr): Line[] =>
  proposedPrLines({
    ...pr,
    body: `${description}\n\n(The notes and the evidence follow. See \`detritus diff\`.)`,
  });

export const proposedPrLines = ({ workId, repo, title, body }: Omit<ProposedPr, "description">): Line[] => [
  { text: `The pull request of ${workId} in ${repo} will say:`, tone: "quiet" },
  field("Title", title),
  field("Body", body),
  blank,
];
