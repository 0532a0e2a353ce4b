import {
  cost,
  dateAndTime,
  type Report,
  type ReportSection,
  reasonText,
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
import { Panel } from "../ui/panel.tsx";
import { ListRow } from "./list-row.tsx";
import type { ListProps } from "./listing.tsx";
import { SpendChart } from "./spend-chart.tsx";
import { WorkList } from "./work-list.tsx";

const ITEMS_AT_FIRST = 5;
/** The period moves on with no event to say so. */
const REFRESH_MS = 60_000;

const periods = [
  { value: "12h", label: "Last 12 hours" },
  { value: "24h", label: "Last 24 hours" },
  { value: "3d", label: "Last 3 days" },
  { value: "7d", label: "Last 7 days" },
  { value: "30d", label: "Last 30 days" },
];

/** The sections of the report that hold ended work. What is still open comes from the list, which has all of it. */
const tones: Partial<Record<ReportSection, Tone>> = { delivered: "good", failed: "bad", otherEndings: "quiet" };
const endedSections = reportSections.filter(({ name }) => name in tones);

/** The period's totals, and then each piece of work once: what is open, what ended in the period, and what ended earlier. */
export function Overview(listing: ListProps) {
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
    <>
      <Panel title="Report" aside={period}>
        <Loaded query={query}>{(report) => <Totals report={report} />}</Loaded>
      </Panel>
      <WorkList kind="work" {...listing} reported={query.data && endedWorkOf(query.data)} />
    </>
  );
}

const endedWorkOf = (report: Report) => ({
  ids: new Set(endedSections.flatMap(({ name }) => report[name].items.map(({ id }) => id))),
  panels: endedSections.map(({ name, heading }) => <Section key={name} heading={heading} {...report[name]} />),
});

function Totals({ report }: { report: Report }) {
  return (
    <div className="report-totals">
      <dl>
        {endedSections.map(({ name, heading }) => (
          <div key={name} data-tone={report[name].total > 0 ? tones[name] : "quiet"}>
            <dt>{heading}</dt>
            <dd className="toned">{report[name].total}</dd>
          </div>
        ))}
        <div title={`${tokens(report.usage.tokens)} since ${dateAndTime(report.since)}`}>
          <dt>Cost</dt>
          <dd>{cost(report.usage)}</dd>
        </div>
      </dl>
      <SpendChart report={report} />
    </div>
  );
}

function Section({ heading, total, items }: Report[ReportSection] & { heading: string }) {
  const [isOpen, setOpen] = useState(false);
  if (total === 0) return null;
  const shown = isOpen ? items : items.slice(0, ITEMS_AT_FIRST);
  return (
    <Panel title={heading} aside={shown.length < total ? `${shown.length} of ${total}` : total}>
      <ul className="rows">
        {shown.map((item) => (
          <ListRow key={item.id} work={item} proof={item.proof} text={reasonText(item)} repos={item.repos} />
        ))}
      </ul>
      {shown.length < items.length && (
        <Button mx="sm" mb="sm" onClick={() => setOpen(true)}>
          Show {items.length - shown.length} more
        </Button>
      )}
    </Panel>
  );
}
