import type { Estimate, Level, Preview, RepoSummary } from "@candyland/contracts";
import { field, type Line } from "./layout.ts";
import { counted, dollars, tokens } from "./quantities.ts";
import { oneLine } from "./text.ts";

export const heading = ({ id, title }: { id: string; title: string }): Line => ({
  lead: `${id}  `,
  text: oneLine(title),
  tone: "strong",
});

const promises: Record<Level, string> = {
  L1: "reads and reports; makes no edit, branch or pull request",
  L2: "builds and reviews; pushes nothing until you approve",
  L3: "builds, reviews and delivers without asking; never merges",
};

/** What a launch will do, and where. */
export function preview(plan: Preview, { withEstimate = false } = {}): Line[] {
  const { repos, autonomyLevel, tokenCap, costCap, estimate, notices } = plan;
  const caps = [tokens(tokenCap), ...(costCap === null ? [] : [dollars(costCap)])];
  return [
    ...repos.flatMap(repoLines),
    field("Level", `${autonomyLevel} ${promises[autonomyLevel]}`),
    field("Cap", caps.join(" or ")),
    ...(withEstimate && estimate ? estimateLines(estimate) : []),
    ...notices.map((notice) => field("Note", notice, { tone: "warning" })),
  ];
}

const repoLines = ({ name, path, base, baseCommit, checks, destination }: RepoSummary): Line[] => [
  field("Repo", `${name} (${path})`),
  field("Base", `${base} at ${baseCommit.slice(0, 7)}`),
  field("Checks", checks.join("\n") || "none found; name one with --verify"),
  field("Delivers", destination),
];

function estimateLines({ agents, attemptMinutes, usdPerAgentMinute, costUsd, capUsd, assumptions }: Estimate): Line[] {
  // Cents would round a rate so far that the product no longer adds up.
  const precise = (amount: number) => Number(amount.toPrecision(3));
  const factors = [counted(agents, "agent"), `${precise(attemptMinutes)} min`, `$${precise(usdPerAgentMinute)}/min`];
  return [
    field("Estimate", `${factors.join(" x ")} = ${dollars(costUsd)}; the cap comes to ${dollars(capUsd)}`),
    ...assumptions.map((assumption, index) => field(index === 0 ? "Assumes" : "", assumption)),
  ];
}
