import type { WorkEvent } from "@candyland/contracts";
import { TextInput } from "@mantine/core";
import { useSet } from "@mantine/hooks";
import { useVirtualizer } from "@tanstack/react-virtual";
import { Search } from "lucide-react";
import { type UIEvent, useCallback, useDeferredValue, useEffect, useMemo, useRef, useState } from "react";
import { Empty } from "../kit/panel.tsx";
import { counted } from "../kit/wording.ts";
import { entriesOf, matching } from "./entries.ts";
import { EntryRow } from "./entry-row.tsx";

const ROW_PX = 28;

/** Only the rows in view are drawn. A live transcript follows its end until the reader scrolls away from it. */
export function Transcript({ events, isLive }: { events: WorkEvent[]; isLive: boolean }) {
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed);
  const all = useMemo(() => entriesOf(events), [events]);
  const entries = useMemo(() => matching(all, search), [all, search]);
  const unfolded = useSet<number>();

  const viewport = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: entries.length,
    getScrollElement: () => viewport.current,
    getItemKey: useCallback((index: number) => entries[index]?.seq ?? index, [entries]),
    estimateSize: () => ROW_PX,
    overscan: 12,
    useFlushSync: false,
  });

  const follows = useRef(isLive);
  useEffect(() => {
    if (follows.current && entries.length > 0) rows.scrollToIndex(entries.length - 1, { align: "end" });
  }, [rows, entries.length]);
  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: UIEvent) {
    follows.current = isLive && scrollHeight - scrollTop - clientHeight < 2 * ROW_PX;
  }

  return (
    <>
      <div className="row transcript-search">
        <TextInput
          flex={1}
          aria-label="Search the transcript"
          placeholder="Search the transcript"
          leftSection={<Search size={14} />}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <span className="quiet">{counted(entries.length, "row")}</span>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={viewport} className="transcript" role="log" aria-live="off" tabIndex={0} onScroll={onScroll}>
        {entries.length === 0 && <Empty>{search ? "Nothing matches." : "No output yet."}</Empty>}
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
    </>
  );
}
