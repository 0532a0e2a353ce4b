import type { ProposedPr } from "@candyland/contracts";
import { blank, field, type Line } from "./terminal/layout.ts";

/** What an agent wrote for the pull request. `diff` adds what Candyland puts below it. */
export const proposedPrSummary = ({ repo, title, description }: ProposedPr): Line[] =>
  proposedPrLines({
    repo,
    title,
    body: `${description}\n\n(The notes and the evidence follow. See \`detritus diff\`.)`,
  });

export const proposedPrLines = ({ repo, title, body }: Omit<ProposedPr, "description">): Line[] => [
  { text: `The pull request in ${repo} will say:`, tone: "quiet" },
  field("Title", title),
  field("Body", body),
  blank,
];
