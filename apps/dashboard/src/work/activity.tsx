import { Button } from "@mantine/core";
import { useState } from "react";
import { useEvents } from "../api/event-log.ts";
import { Loaded } from "../kit/loaded.tsx";
import { Panel } from "../kit/panel.tsx";
import { clock } from "../kit/wording.ts";
import { headlineOf } from "./headlines.ts";

const PAGE = 100;

/** The latest events of the work and all under it, newest first. */
export function Activity({ id, atFirst = PAGE }: { id: string; atFirst?: number }) {
  const [shown, setShown] = useState(atFirst);
  const query = useEvents(id);
  return (
    <Panel title="Recent events">
      <Loaded query={query}>
        {(events) => {
          const told = events.filter(headlineOf);
          return (
            <>
              <ol className="activity">
                {told
                  .slice(-shown)
                  .reverse()
                  .map((event) => (
                    <li key={event.seq}>
                      <time className="quiet" dateTime={event.at} title={new Date(event.at).toLocaleString()}>
                        {clock(event.at)}
                      </time>
                      <span className="dot" data-tone={headlineOf(event)?.tone} />
                      <span className="prose">{headlineOf(event)?.text}</span>
                    </li>
                  ))}
              </ol>
              {told.length > shown && (
                <Button m="sm" mt={0} onClick={() => setShown(shown + PAGE)}>
                  Show earlier
                </Button>
              )}
            </>
          );
        }}
      </Loaded>
    </Panel>
  );
}
