import type { Preview, RepoSummary } from "@candyland/contracts";
import { field, type Line } from "./layout.ts";
import { dollars, tokens } from "./quantities.ts";
import { oneLine } from "./text.ts";

export const heading = ({ id, title }: { id: string; title: string }): Line => ({
  lead: `${id}  `,
  text: oneLine(title),
  tone: "strong",
});

/** What a launch will do, and where. */
export function preview({ repos, autonomyLevel, tokenCap, costCap, notices }: Preview): Line[] {
  const caps = [tokens(tokenCap), ...(costCap === null ? [] : [dollars(costCap)])];
  return [
    ...repos.flatMap(repoLines),
    field("Level", `${autonomyLevel}, capped at ${caps.join(" or ")}`),
    ...notices.map((notice) => field("Note", notice, { tone: "warning" })),
  ];
}

const repoLines = ({ name, path, base, baseCommit, checks, destination }: RepoSummary): Line[] => [
  field("Repo", `${name} (${path})`),
  field("Base", `${base} at ${baseCommit.slice(0, 7)}`),
  field("Checks", checks.join("\n") || "none found; name one with --verify"),
  field("Delivers", destination),
];
