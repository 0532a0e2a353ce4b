import { Button, TextInput } from "@mantine/core";
import { SearchIcon } from "lucide-react";
import { useDeferredValue, useEffect, useMemo, useState } from "react";
import type { EventLog } from "../api/event-log.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { entriesOf, fromFirstCompleteTurn, matching } from "./entries.ts";
import { EntryList } from "./entry-list.tsx";

export interface Search {
  search: string;
  onSearch(text: string): void;
}

interface Props extends Search {
  log: EventLog;
  worktree: string;
  isLive: boolean;
}

/** A long transcript opens at its end. Scrolling back reads a page more of it, and a search reads all. */
export function Transcript({ log, worktree, isLive, search: typed, onSearch }: Props) {
  const { events, hasEarlier, error } = log;
  const search = useDeferredValue(typed);
  const all = useMemo(
    () => entriesOf(hasEarlier ? fromFirstCompleteTurn(events) : events, worktree),
    [events, hasEarlier, worktree],
  );
  const entries = useMemo(() => matching(all, search), [all, search]);

  const [wantsAll, setWantsAll] = useState(false);
  const isReadingAll = hasEarlier && !error && (wantsAll || search !== "");
  useEffect(() => {
    if (isReadingAll) log.readEarlier();
  }, [isReadingAll, log]);

  function readAll() {
    setWantsAll(true);
    log.readEarlier();
  }

  function whenEmpty() {
    if (!search) return "No output yet.";
    return hasEarlier ? "Nothing matches so far." : "Nothing matches.";
  }

  return (
    <>
      <div className="row wrapping transcript-search">
        <TextInput
          flex={1}
          miw={160}
          aria-label="Search the transcript"
          placeholder="Search the transcript"
          leftSection={<SearchIcon size={14} />}
          value={typed}
          onChange={({ target }) => onSearch(target.value)}
        />
        <span className="quiet">
          {hasEarlier && "Last "}
          {`${entries.length.toLocaleString("en")} ${entries.length === 1 ? "row" : "rows"}`}
        </span>
        {hasEarlier && (
          <Button loading={isReadingAll} onClick={readAll}>
            Load all
          </Button>
        )}
        <ErrorMessage error={error} />
      </div>
      {/* Each search is a list of its own, so that clearing one follows the end again. */}
      <EntryList
        key={search}
        entries={entries}
        search={search}
        empty={whenEmpty()}
        isLive={isLive}
        opensAtEnd={isLive || hasEarlier}
        onNearStart={log.readEarlier}
      />
    </>
  );
}
