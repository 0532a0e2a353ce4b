import { Button } from "@mantine/core";
import { useState } from "react";
import { type Log, useEvents } from "../api/event-log.ts";
import { Fault } from "../kit/fault.tsx";
import { Loaded } from "../kit/loaded.tsx";
import { Panel } from "../kit/panel.tsx";
import { clock } from "../kit/wording.ts";
import { headlineOf } from "./headlines.ts";

const PAGE = 100;

/** The latest events of the work and all under it, newest first. */
export function Activity({ id, atFirst = PAGE }: { id: string; atFirst?: number }) {
  return (
    <Panel title="Recent events">
      <Loaded query={useEvents(id)}>{(log) => <Headlines log={log} atFirst={atFirst} />}</Loaded>
    </Panel>
  );
}

function Headlines({ log, atFirst }: { log: Log; atFirst: number }) {
  const [shown, setShown] = useState(atFirst);
  const told = log.events.flatMap((event) => {
    const headline = headlineOf(event);
    return headline ? [{ seq: event.seq, at: event.at, ...headline }] : [];
  });
  const latest = told.slice(-shown).reverse();

  function showEarlier() {
    if (told.length < shown + PAGE) log.readEarlier();
    setShown(shown + PAGE);
  }

  return (
    <>
      <ol className="activity">
        {latest.map(({ seq, at, tone, text }) => (
          <li key={seq}>
            <time className="quiet" dateTime={at} title={new Date(at).toLocaleString()}>
              {clock(at)}
            </time>
            <span className="dot" data-tone={tone} />
            <span className="prose">{text}</span>
          </li>
        ))}
      </ol>
      {(told.length > shown || log.hasEarlier) && (
        <Button m="sm" mt={0} onClick={showEarlier}>
          Show earlier
        </Button>
      )}
      <Fault error={log.error} />
    </>
  );
}
