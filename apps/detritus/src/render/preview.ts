import {
  attachmentText,
  counted,
  dateAndTime,
  deadlineText,
  dollars,
  type Estimate,
  type Level,
  type Preview,
  proposedText,
  type RepoSummary,
  type RunRecord,
  type SoloRole,
  shortCommit,
  tokens,
  verifiedText,
} from "@candyland/contracts";
import { editsFiles } from "./solo.ts";
import { field, type Line, optionalField } from "./terminal/layout.ts";

const levelDescriptions: Record<Level, string> = {
  L1: "reads and reports; makes no edit, branch or pull request",
  L2: "builds and reviews; pushes nothing until you approve",
  L3: "builds, reviews and delivers without asking; never merges",
};

const NO_CHECKS = "none found; name one with --verify, or try `detritus init`";

interface PreviewOptions {
  withEstimate?: boolean;
  /** A single agent's level only keeps it from publishing, so its role is shown instead. */
  role?: SoloRole | null;
}

/** What a launch will do, and where. */
export function preview(launch: Preview, { withEstimate, role }: PreviewOptions = {}): Line[] {
  const { repos, autonomyLevel, estimate, notices } = launch;
  return [
    ...repos.flatMap((repo) => (role ? soloRepoLines(repo, role) : repoLines(repo))),
    ...providedLines(launch),
    role
      ? field("Agent", soloDescription(role))
      : field("Level", `${autonomyLevel} ${levelDescriptions[autonomyLevel]}`),
    ...optionalField("Workers", remoteText(launch)),
    sandboxLine(launch),
    capLine(launch),
    ...scheduleLines(launch),
    ...(withEstimate && estimate ? estimateLines(estimate) : []),
    ...notices.map(noticeLine),
  ];
}

/** What a run that only verifies will look at. It has no destination, and spends nothing unless it needs a reviewer. */
export function verificationPreview(launch: Preview, verifies: NonNullable<RunRecord["verifies"]>): Line[] {
  const usesModel = !("id" in verifies);
  const noChecks = "commands" in verifies ? "none found yet" : NO_CHECKS;
  return [
    ...launch.repos.flatMap((repo) => [...sourceLines(repo), ...commandLines(repo, noChecks)]),
    "commands" in verifies
      ? field("Verifies", `${verifiedText(verifies)}; an agent looks for others if discovered ones fail`)
      : field("Verifies", `${verifiedText(verifies)}${usesModel ? "" : ", with no model"}; it changes nothing`),
    ...(usesModel ? providedLines(launch) : []),
    sandboxLine(launch),
    ...(usesModel ? [capLine(launch)] : []),
    ...scheduleLines(launch),
    ...launch.notices.map(noticeLine),
  ];
}

/** What the user provides to agents. */
export const providedLines = ({ attachments, mcpServers, skills }: Preview): Line[] => [
  ...optionalField("Attached", attachments.map(attachmentText).join("\n")),
  ...optionalField("Servers", mcpServers.join(", ")),
  ...optionalField("Skills", skills.join(", ")),
];

/** Work that has begun is not `sandboxed` if any part of it ran outside, as before an upgrade. */
export function sandboxLine({ sandboxed, remote }: Preview, { hasBegun = false } = {}): Line {
  if (sandboxed) return field("Sandbox", "on");
  const off = hasBegun ? "off for all or part of this work" : "off";
  const text = remote
    ? `${off}, here or on a worker; without it, agents and checks can read and change whatever that machine's user can`
    : `${off}; without it, agents and checks can read and change whatever you can`;
  return field("Sandbox", text, { tone: "warning" });
}

function remoteText({ remote, kind }: Preview): string | null {
  if (!remote) return null;
  return kind === "run"
    ? "a worker gets the code and does the work, with its own logins and providers"
    : "workers get the code and do its runs, with their own logins and providers; its leads work here";
}

const capLine = ({ tokenCap, costCap }: Preview) =>
  field("Cap", [tokens(tokenCap), ...(costCap === null ? [] : [dollars(costCap)])].join(" or "));

const scheduleLines = (launch: Preview): Line[] => [
  ...optionalField("Starts", launch.startAt && dateAndTime(launch.startAt, { withSeconds: true })),
  ...optionalField("Ends", deadlineText(launch)),
];

const noticeLine = (notice: string) => field("Note", notice, { tone: "warning" });

const soloDescription = (role: SoloRole) =>
  `one ${role}; ${editsFiles(role) ? "its work is checked and left on a local branch" : "it changes nothing"}`;

const sourceLines = ({ name, path, base, baseCommit }: RepoSummary): Line[] => [
  field("Repo", `${name} (${path})`),
  field("Base", `${base} at ${shortCommit(baseCommit)}`),
];

export const commandLines = ({ setup, checks, proposed }: RepoSummary, noChecks = NO_CHECKS): Line[] => [
  ...optionalField("Set-up", setup.join("\n")),
  field("Checks", checks.join("\n") || noChecks),
  ...(proposed.length > 0 ? [field("", proposedText(proposed), { tone: "quiet" })] : []),
];

const repoLines = (repo: RepoSummary) => [
  ...sourceLines(repo),
  ...commandLines(repo),
  field("Delivers", repo.destination),
];

const soloRepoLines = (repo: RepoSummary, role: SoloRole) =>
  editsFiles(role) ? [...sourceLines(repo), ...commandLines(repo)] : sourceLines(repo);

function estimateLines(estimate: Estimate): Line[] {
  return [
    field("Estimate", estimateText(estimate)),
    ...estimate.assumptions.map((assumption, index) => field(index === 0 ? "Assumes" : "", assumption)),
  ];
}

function estimateText({ agents, attemptMinutes, usdPerAgentMinute, costUsd, capUsd }: Estimate): string {
  // Cents would round a rate so far that the product no longer adds up.
  const precise = (amount: number) => Number(amount.toPrecision(3));
  const time = `${counted(agents, "agent")} x ${precise(attemptMinutes)} min`;
  if (usdPerAgentMinute === null || costUsd === null || capUsd === null) return `${time}; cost unknown`;
  return `${time} x $${precise(usdPerAgentMinute)}/min = ${dollars(costUsd)}; the cap comes to ${dollars(capUsd)}`;
}
