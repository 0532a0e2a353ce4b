import {
  attachmentText,
  compactNumber,
  costPhrase,
  deadlineText,
  dollars,
  runtimesText,
  tokens,
  verifiedText,
  type WorkRecord,
  workerText,
} from "@candyland/contracts";
import { Progress } from "@mantine/core";
import { Link } from "react-router";
import { Controls } from "../controls/controls.tsx";
import { useUrlState } from "../layout/url-state.ts";
import { Facts } from "../ui/facts.tsx";
import { StateBadge } from "../ui/state.tsx";
import { Elapsed } from "../ui/time.tsx";
import { ExportTrace } from "./export-trace.tsx";
import { PullRequests } from "./pull-requests.tsx";
import { ParentLinks } from "./work-link.tsx";

const levels = { L1: "L1, reports only", L2: "L2, waits for approval", L3: "L3, through to the PR" };

export function Header({ work }: { work: WorkRecord }) {
  const { linkTo } = useUrlState();
  const verifies = work.kind === "run" && work.verifies;
  const hasPrs = work.prs.length > 0;
  return (
    <div className="stack">
      <nav aria-label="Parents" className="row wrapping quiet crumbs">
        <Link to={linkTo("/work")}>Work</Link>
        <span aria-hidden>/</span>
        <ParentLinks work={work} />
        <span className="mono">{work.id}</span>
        <ExportTrace id={work.id} />
      </nav>
      <div className="headline">
        <h1>{work.title}</h1>
        <span role="status" aria-label="Status">
          <StateBadge state={work.status} />
        </span>
        <Controls work={work} />
      </div>
      <Facts
        className="key-facts"
        of={{
          Elapsed: <Elapsed from={work.createdAt} to={work.endedAt} />,
          Spend: <Spend work={work} />,
          "Built by": runtimesText(work.builtBy),
          "Reviewed by": runtimesText(work.reviewedBy),
          Repos: work.repos.map(({ name, base }) => `${name} on ${base}`).join(", "),
          Level: !verifies && levels[work.autonomyLevel],
          Worker: workerOf(work),
          Sandbox: work.sandboxed ? "On" : "Off for all or part",
          Attached: work.attachments.map(attachmentText).join(", "),
          "MCP servers": work.mcpServers.join(", "),
          Skills: work.skills.join(", "),
          Deadline: !work.endedAt && deadlineText(work),
          Verifies: verifies && `${verifiedText(verifies)}; it changes nothing`,
          "Pull requests": hasPrs && <PullRequests prs={work.prs} />,
          Branches:
            !hasPrs && work.branches.map(({ repo, name }) => (work.repos.length > 1 ? `${name} in ${repo}` : name)),
        }}
      />
    </div>
  );
}

function workerOf(work: WorkRecord): string | undefined {
  if (!work.remote) return undefined;
  if (work.kind !== "run") return "One for each run";
  return work.worker ? workerText(work.worker) : "None yet";
}

/** From this share of its cap on, the work runs one agent at a time. */
const WARNING_PERCENT = 80;

function Spend({ work: { usage, tokenCap, costCap } }: { work: WorkRecord }) {
  const percent = Math.min(100, 100 * Math.max(usage.tokens / tokenCap, costCap ? usage.costUsd / costCap : 0));
  return (
    <span className="row wrapping" title={`Cache reads, counted apart: ${tokens(usage.cacheReadTokens)}`}>
      {costPhrase(usage)}
      {costCap && ` of ${dollars(costCap)}`}
      <Progress
        w={56}
        size={5}
        value={percent}
        color={percent >= WARNING_PERCENT ? "orange" : undefined}
        aria-label="Share of the cap"
      />
      <span className="quiet">
        {compactNumber(usage.tokens)} of {tokens(tokenCap)}
      </span>
    </span>
  );
}
