import {
  dateAndTime,
  dollars,
  localBranches,
  type Report as ReportData,
  type ReportItem,
  type ReportSection,
  reasonText,
  reportItemNotes,
  reportSections,
  routes,
  type Tone,
  tokens,
} from "@candyland/contracts";
import { Button, NativeSelect } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { useUrlState } from "../layout/url-state.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { PullRequests } from "../work/pull-requests.tsx";
import { WorkLink } from "../work/work-link.tsx";
import { SpendChart } from "./spend-chart.tsx";

const ITEMS_AT_FIRST = 3;
/** The period moves on with no event to say so. */
const REFRESH_MS = 60_000;

const periods = [
  { value: "12h", label: "Last 12 hours" },
  { value: "24h", label: "Last 24 hours" },
  { value: "3d", label: "Last 3 days" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
];

/** What happened while the user was away. */
export function Report() {
  const { get, set } = useUrlState();
  const since = periods.find(({ value }) => value === get("since"))?.value ?? "24h";
  const query = useQuery({
    queryKey: keys.state("report", since),
    queryFn: () => call(routes.report, { input: { since } }),
    placeholderData: keepPreviousData,
    refetchInterval: REFRESH_MS,
  });
  const period = (
    <NativeSelect
      aria-label="Period"
      data={periods}
      value={since}
      onChange={({ target }) => set({ since: target.value })}
    />
  );
  return (
    <Panel title="Report" aside={period}>
      <Loaded query={query}>
        {(report) => (
          <>
            <Totals report={report} />
            <div className="report-sections">
              {reportSections.map(({ name, heading }) => (
                <Section key={name} heading={heading} {...report[name]} />
              ))}
            </div>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

/** The sections whose totals lead the report. */
const tones: Partial<Record<ReportSection, Tone>> = {
  needsYou: "warning",
  delivered: "good",
  failed: "bad",
  underWay: "active",
};
const countedSections = reportSections.filter(({ name }) => name in tones);

function Totals({ report }: { report: ReportData }) {
  return (
    <div className="report-totals">
      <dl>
        {countedSections.map(({ name, heading }) => (
          <div key={name} data-tone={report[name].total > 0 ? tones[name] : "quiet"}>
            <dt>{heading}</dt>
            <dd className="toned">{report[name].total}</dd>
          </div>
        ))}
        <div title={`${tokens(report.usage.tokens)} since ${dateAndTime(report.since)}`}>
          <dt>Cost</dt>
          <dd>{dollars(report.usage.costUsd)}</dd>
        </div>
      </dl>
      <SpendChart report={report} />
    </div>
  );
}

function Section({ heading, total, items }: ReportData[ReportSection] & { heading: string }) {
  const [isOpen, setOpen] = useState(false);
  if (total === 0) return null;
  const shown = isOpen ? items : items.slice(0, ITEMS_AT_FIRST);
  return (
    <div>
      <h3>{heading}</h3>
      <Rows of={shown}>{(item) => <Item item={item} />}</Rows>
      {shown.length < items.length && (
        <Button mx="sm" mb="sm" onClick={() => setOpen(true)}>
          Show {items.length - shown.length} more
        </Button>
      )}
      {isOpen && total > items.length && <p className="empty">The list below has the other {total - items.length}.</p>}
    </div>
  );
}

function Item({ item }: { item: ReportItem }) {
  const { status, reason, proof, prs, usage } = item;
  return (
    <>
      <div className="row">
        <WorkLink work={item} />
        <span className="aside">
          <StateBadge state={status} />
        </span>
      </div>
      {proof && (
        <p className="toned" data-tone={proof.tone}>
          {proof.headline}
        </p>
      )}
      {reason && <p className="two-lines">{reasonText(item)}</p>}
      <div className="row wrapping quiet">
        {prs.length > 0 && <PullRequests prs={prs} />}
        {localBranches(item).map(({ repo, name }) => (
          <code key={repo} className="clipped">
            {name}
          </code>
        ))}
        <span>{[...reportItemNotes(item), dollars(usage.costUsd)].join(" · ")}</span>
      </div>
    </>
  );
}
