import { Highlight } from "@mantine/core";
import { useSet } from "@mantine/hooks";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type UIEvent, useCallback, useEffect, useRef } from "react";
import { ControlledCollapsible } from "../ui/collapsible.tsx";
import { Empty } from "../ui/panel.tsx";
import { StateIcon } from "../ui/state.tsx";
import { ProgramOutput } from "../ui/text/program-output.tsx";
import type { TranscriptEntry } from "./entries.ts";

const ROW_PX = 28;
const NEAR_END_PX = 2 * ROW_PX;
/** Far enough that earlier rows are there before the reader is. */
const NEAR_START_PX = 100 * ROW_PX;

interface Props {
  entries: TranscriptEntry[];
  search: string;
  empty: string;
  /** A live list stays scrolled to its end until the reader scrolls away from it. */
  isLive: boolean;
  opensAtEnd: boolean;
  onNearStart(): void;
}

/** Draws only the rows in view, and keeps them in place when earlier ones arrive. */
export function EntryList({ entries, search, empty, isLive, opensAtEnd, onNearStart }: Props) {
  const expanded = useSet<number>();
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
    // The library would also hold on to the end when a row grows, and push what was just expanded out of view.
    scrollEndThreshold: -1,
  });

  const staysAtEnd = useRef(opensAtEnd);
  useEffect(() => {
    if (staysAtEnd.current && entries.length > 0) rows.scrollToEnd();
  }, [rows, entries.length]);

  function onScroll({ currentTarget: { scrollHeight, scrollTop, clientHeight } }: UIEvent) {
    staysAtEnd.current = isLive && scrollHeight - scrollTop - clientHeight < NEAR_END_PX;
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
                <EntryRow entry={entry} search={search} expanded={expanded} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

interface EntryRowProps {
  entry: TranscriptEntry;
  search: string;
  /** Kept by the list, because a row that scrolls out of view is unmounted. */
  expanded: Set<number>;
}

function EntryRow({ entry, search, expanded }: EntryRowProps) {
  switch (entry.kind) {
    case "text":
      if (!search) return <p className="prose">{entry.text}</p>;
      return (
        <Highlight className="prose" highlight={search}>
          {entry.text}
        </Highlight>
      );
    case "event":
      return (
        <p className="prose toned" data-tone={entry.tone}>
          {entry.text}
        </p>
      );
    case "tool":
      return (
        <ControlledCollapsible
          isOpen={expanded.has(entry.seq)}
          onToggle={() => (expanded.has(entry.seq) ? expanded.delete(entry.seq) : expanded.add(entry.seq))}
          summary={
            <>
              <b className="mono">{entry.tool}</b>
              <span className="mono quiet clipped">{entry.subject}</span>
              {entry.result?.isError && <StateIcon state="failed" />}
            </>
          }
        >
          <ProgramOutput text={entry.input} />
          {entry.result && <ProgramOutput text={entry.result.text} />}
        </ControlledCollapsible>
      );
  }
}
