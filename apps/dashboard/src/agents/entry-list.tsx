import { useSet } from "@mantine/hooks";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type UIEvent, useCallback, useEffect, useRef } from "react";
import { Empty } from "../kit/panel.tsx";
import type { Entry } from "./entries.ts";
import { EntryRow } from "./entry-row.tsx";

const ROW_PX = 28;
const NEAR_END_PX = 2 * ROW_PX;
/** Far enough that earlier rows are there before the reader is. */
const NEAR_START_PX = 100 * ROW_PX;

interface Props {
  entries: Entry[];
  search: string;
  empty: string;
  /** A live list follows its end until the reader scrolls away from it. */
  isLive: boolean;
  opensAtEnd: boolean;
  onNearStart(): void;
}

/** Draws only the rows in view, and keeps them in place when earlier ones arrive. */
export function EntryList({ entries, search, empty, isLive, opensAtEnd, onNearStart }: Props) {
  const unfolded = useSet<number>();
  const viewport = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => viewport.current,
    getItemKey: useCallback((index: number) => entries[index]?.seq ?? index, [entries]),
    estimateSize: () => ROW_PX,
    initialOffset: opensAtEnd ? entries.length * ROW_PX : 0,
    overscan: 12,
    useFlushSync: false,
    anchorTo: "end",
    // The library would also hold on to the end when a row grows, and push what was just unfolded out of view.
    scrollEndThreshold: -1,
  });

  const follows = useRef(opensAtEnd);
  useEffect(() => {
    if (follows.current && entries.length > 0) rows.scrollToEnd();
  }, [rows, entries.length]);

  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: UIEvent) {
    follows.current = isLive && scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
    if (scrollTop < NEAR_START_PX) onNearStart();
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={viewport} className="transcript" role="log" aria-live="off" tabIndex={0} onScroll={onScroll}>
      {entries.length === 0 && <Empty>{empty}</Empty>}
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start }) => {
          const entry = entries[index];
          return (
            entry && (
              <div key={key} ref={rows.measureElement} data-index={index} style={{ top: start }}>
                <EntryRow entry={entry} search={search} unfolded={unfolded} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
