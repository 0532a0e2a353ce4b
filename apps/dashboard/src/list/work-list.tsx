import {
  assessmentHeadline,
  claimed,
  counted,
  dollars,
  type Item,
  isActive,
  isEnded,
  isSummaryClaimed,
  ListQuery,
  needsPerson,
  reasonText,
  routes,
  verifiedText,
  type WorkRecord,
} from "@candyland/contracts";
import { useEffect } from "react";
import { call } from "../api/client.ts";
import { useCountedPages } from "../api/queries.ts";
import { StateBadge } from "../ui/state.tsx";
import { Ago } from "../ui/time.tsx";
import { descendantsOf } from "../work/children.tsx";
import { PullRequests } from "../work/pull-requests.tsx";
import { ParentLinks, WorkLink } from "../work/work-link.tsx";
import { parseFilters } from "./filters.ts";
import { Listing, type ListProps } from "./listing.tsx";

const groups = ["Needs you", "Under way", "Ended"] as const;

function groupOf(work: WorkRecord): (typeof groups)[number] {
  if (isEnded(work.status)) return "Ended";
  return needsPerson(work.status) || heldChildren(work).length > 0 ? "Needs you" : "Under way";
}

const heldChildren = (work: WorkRecord) => descendantsOf(work).filter(({ status }) => needsPerson(status));

export function WorkList({ kind, ...props }: ListProps & { kind: Item["kind"] }) {
  const { filters, isFiltered, isHistory } = props;
  // A child is reached through its parent, unless a filter asks for it.
  const parent = kind === "work" && !isFiltered ? "none" : filters.parent;
  const wanted = { ...filters, parent, order: isHistory ? undefined : "attention" };
  const query = useCountedPages(["list", kind, wanted], (cursor) =>
    call(routes.list, { params: { kind }, input: parseFilters(ListQuery, { ...wanted, cursor }) }),
  );

  // Work that has not ended is never left behind "Show more".
  const last = query.data?.items.at(-1);
  const isCutShort = !isHistory && query.hasNextPage && last !== undefined && !isEnded(last.status);
  const { fetchNextPage, isFetching, isError } = query;
  useEffect(() => {
    if (isCutShort && !isFetching && !isError) fetchNextPage();
  }, [isCutShort, isFetching, isError, fetchNextPage]);

  const whenEmpty = (
    <>
      <b>No {kind} yet</b>
      <p className="quiet">Work starts in your terminal, and shows here as it happens.</p>
      <code>detritus {kind === "work" ? "run" : kind.slice(0, -1)} "what you want done"</code>
    </>
  );
  return (
    <Listing {...props} query={query} groups={groups} groupOf={groupOf} whenEmpty={whenEmpty}>
      {(work) => <WorkRow key={work.id} work={work} />}
    </Listing>
  );
}

function WorkRow({ work }: { work: WorkRecord }) {
  return (
    <li className="list-row">
      <StateBadge state={work.status} />
      <div className="list-subject">
        <div className="row">
          <WorkLink work={work} />
          <ParentLinks work={work} />
        </div>
        <p className="quiet two-lines">{waitingText(work) ?? reasonText(work) ?? progressOf(work)}</p>
      </div>
      <div className="list-facts">
        <PullRequests prs={work.prs} />
        <span className="clipped mantine-visible-from-sm">{work.repos.map(({ name }) => name).join(", ")}</span>
        <span>{dollars(work.usage.costUsd)}</span>
        <Ago at={work.updatedAt} />
      </div>
    </li>
  );
}

function waitingText(work: WorkRecord): string | undefined {
  const titles = heldChildren(work).map(({ title }) => title);
  return isActive(work.status) && titles.length > 0
    ? `${titles.length} waiting for you: ${titles.join(", ")}`
    : undefined;
}

/** The work's progress in one line. */
function progressOf(work: WorkRecord): string {
  if (isEnded(work.status)) {
    const headline = work.kind !== "quest" && assessmentHeadline(work);
    if (headline) return headline;
    if (work.summary) return isSummaryClaimed(work) ? claimed(work.summary) : work.summary;
  }
  switch (work.kind) {
    case "run": {
      if (work.verifies) return `Verifies ${verifiedText(work.verifies)}`;
      const done = work.tasks.filter(({ state }) => state === "done").length;
      return work.tasks.length > 0
        ? `${work.phase} · ${done} of ${counted(work.tasks.length, "task")} done`
        : "Planning";
    }
    case "quest":
      return `Tick ${work.ticks.at(-1)?.number ?? 0} · ${counted(work.findings.delivered ?? 0, "finding")} delivered`;
    case "campaign": {
      const landed = work.children.filter(({ state }) => state === "landed").length;
      return `${work.stage} · ${landed} of ${counted(work.children.length, "part")} landed`;
    }
  }
}
