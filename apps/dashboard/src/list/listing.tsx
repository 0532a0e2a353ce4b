import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import { Fragment, type ReactNode } from "react";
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
  /** An item with no group is left out. */
  groupOf(item: T): string | undefined;
  beforeLastGroup?: ReactNode;
  whenEmpty: ReactNode;
  children(item: T): ReactNode;
}

export function Listing<T>(props: Props<T>) {
  const { query, groups, groupOf, beforeLastGroup, whenEmpty, isFiltered, isHistory, children } = props;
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
          {grouped(items).map(([group, members]) => (
            <Fragment key={group}>
              {group === groups.at(-1) && beforeLastGroup}
              {members.length > 0 && (
                <Panel title={group} aside={countOf(group, members.length, total && total - items.length)}>
                  <ul className="rows">{members.map(children)}</ul>
                </Panel>
              )}
            </Fragment>
          ))}
          <NextPage query={query} />
        </div>
      )}
    </Loaded>
  );
}
