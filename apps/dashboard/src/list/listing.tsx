import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Counted } from "../api/queries.ts";
import { Loaded, NextPage } from "../ui/loaded.tsx";
import { Panel } from "../ui/panel.tsx";
import type { toQuery } from "./filters.ts";

export interface ListProps {
  filters: ReturnType<typeof toQuery>;
  isFiltered: boolean;
  isHistory: boolean;
}

interface Props<T> extends ListProps {
  query: UseInfiniteQueryResult<Counted<T>>;
  /** The headings, in the order they show. History has only its own. */
  groups: readonly string[];
  groupOf(item: T): string;
  whenEmpty: ReactNode;
  children(item: T): ReactNode;
}

export function Listing<T>({ query, groups, groupOf, whenEmpty, isFiltered, isHistory, children }: Props<T>) {
  const grouped = (items: T[]): [string, T[]][] =>
    isHistory
      ? [["Newest first", items]]
      : groups.map((group) => [group, items.filter((item) => groupOf(item) === group)]);

  /** Where the number of unread items is known, they all belong to the last group. */
  function countOf(group: string, shown: number, unread: number | undefined) {
    if (!query.hasNextPage) return shown;
    if (unread === undefined) return `${shown} shown`;
    return group === groups.at(-1) ? `${shown} of ${shown + unread}` : shown;
  }

  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <div className="stack">
          {items.length === 0 && (
            <div className="blank">{isFiltered ? <b>Nothing matches these filters</b> : whenEmpty}</div>
          )}
          {grouped(items)
            .filter(([, members]) => members.length > 0)
            .map(([group, members]) => (
              <Panel key={group} title={group} aside={countOf(group, members.length, total && total - items.length)}>
                <ul className="rows">{members.map(children)}</ul>
              </Panel>
            ))}
          <NextPage query={query} />
        </div>
      )}
    </Loaded>
  );
}
