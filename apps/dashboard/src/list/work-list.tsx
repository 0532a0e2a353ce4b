import {
  assessmentHeadline,
  assessmentTone,
  claimed,
  counted,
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
import { type ReactNode, useEffect } from "react";
import { call } from "../api/client.ts";
import { usePages } from "../api/queries.ts";
import { descendantsOf } from "../work/children.tsx";
import { parseFilters } from "./filters.ts";
import { ListRow } from "./list-row.tsx";
import { Listing, type ListProps } from "./listing.tsx";

interface Props extends ListProps {
  kind: Item["kind"];
  /** Ended work that a report shows in panels of its own, which take its place in the list. */
  reported?: { ids: Set<string>; panels: ReactNode };
}

const heldChildren = (work: WorkRecord) => descendantsOf(work).filter(({ status }) => needsPerson(status));

export function WorkList({ kind, reported, ...props }: Props) {
  const { filters, isFiltered, isHistory } = props;
  // A child is reached through its parent, unless a filter asks for it.
  const parent = kind === "work" && !isFiltered ? "none" : filters.parent;
  const wanted = { ...filters, parent, order: isHistory ? undefined : "attention" };
  const query = usePages(["list", kind, wanted], (cursor) =>
    call(routes.list, { params: { kind }, input: parseFilters(ListQuery, { ...wanted, cursor }) }),
  );

  // Work that has not ended is never left behind "Show more".
  const last = query.data?.items.at(-1);
  const isCutShort = !isHistory && query.hasNextPage && last !== undefined && !isEnded(last.status);
  const { fetchNextPage, isFetching, isError } = query;
  useEffect(() => {
    if (isCutShort && !isFetching && !isError) fetchNextPage();
  }, [isCutShort, isFetching, isError, fetchNextPage]);

  const ended = reported ? "Ended earlier" : "Ended";
  function groupOf(work: WorkRecord): string | undefined {
    if (isEnded(work.status)) return reported?.ids.has(work.id) ? undefined : ended;
    return needsPerson(work.status) || heldChildren(work).length > 0 ? "Needs you" : "Under way";
  }

  const whenEmpty = (
    <>
      <b>No {kind} yet</b>
      <p className="quiet">Work starts in your terminal, and shows here as it happens.</p>
      <code>detritus {kind === "work" ? "run" : kind.slice(0, -1)} "what you want done"</code>
    </>
  );
  return (
    <Listing
      {...props}
      query={query}
      groups={["Needs you", "Under way", ended]}
      groupOf={groupOf}
      beforeLastGroup={reported?.panels}
      whenEmpty={whenEmpty}
    >
      {(work) => <WorkRow key={work.id} work={work} />}
    </Listing>
  );
}

function WorkRow({ work }: { work: WorkRecord }) {
  const proof = proofOf(work);
  const text = waitingText(work) ?? reasonText(work) ?? (proof ? undefined : progressOf(work));
  return <ListRow work={work} proof={proof} text={text} repos={work.repos.map(({ name }) => name)} />;
}

/** Work that is active may still change, so its last review says little. */
function proofOf(work: WorkRecord) {
  if (work.kind === "quest" || isActive(work.status)) return null;
  const headline = assessmentHeadline(work);
  return headline ? { headline, tone: assessmentTone(work) } : null;
}

function waitingText(work: WorkRecord): string | undefined {
  const titles = heldChildren(work).map(({ title }) => title);
  const hasOwnReason = !isActive(work.status) && work.status !== "needs-approval";
  return titles.length > 0 && !hasOwnReason ? `${titles.length} waiting for you: ${titles.join(", ")}` : undefined;
}

/** The work's progress in one line. */
function progressOf(work: WorkRecord): string {
  if (isEnded(work.status) && work.summary) return isSummaryClaimed(work) ? claimed(work.summary) : work.summary;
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
