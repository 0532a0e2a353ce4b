import { type Agent, clock, sentenceCase, type WorkRecord } from "@candyland/contracts";
import { Button } from "@mantine/core";
import { useState } from "react";
import { type EventLog, useEvents, useLastEventOf } from "../api/event-log.ts";
import { useRecords } from "../api/queries.ts";
import { ErrorMessage } from "../ui/alerts.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel } from "../ui/panel.tsx";
import { StateIcon } from "../ui/state.tsx";
import { Ago } from "../ui/time.tsx";
import { descendantsOf } from "./children.tsx";
import { summaryOf } from "./event-summary.ts";
import { WorkLink } from "./work-link.tsx";

const PAGE = 100;

/** The latest events of the work and all under it, newest first. */
export function Activity({ id, initialCount = PAGE }: { id: string; initialCount?: number }) {
  return (
    <Panel title="Recent events">
      <Loaded query={useEvents(id)}>{(log) => <EventList id={id} log={log} initialCount={initialCount} />}</Loaded>
    </Panel>
  );
}

function EventList({ id, log, initialCount }: { id: string; log: EventLog; initialCount: number }) {
  const [shown, setShown] = useState(initialCount);
  const rows = log.events.flatMap((event) => {
    const summary = summaryOf(event, id);
    return summary ? [{ seq: event.seq, at: event.at, ...summary }] : [];
  });
  const latest = rows.slice(-shown).reverse();

  function showEarlier() {
    if (rows.length < shown + PAGE) log.readEarlier();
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
      {(rows.length > shown || log.hasEarlier) && (
        <Button m="sm" mt={0} onClick={showEarlier}>
          Show earlier
        </Button>
      )}
      <ErrorMessage error={log.error} />
    </>
  );
}

/** Who is at work, here and in the children, and when each last printed. Failing that, the latest event. */
export function CurrentActivity({ work }: { work: WorkRecord }) {
  const children = descendantsOf(work).filter(({ status }) => status === "running");
  const records = [work, ...useRecords(children.map(({ id }) => id))];
  const rows = records.flatMap((owner) =>
    owner.activeAgents.map((agent) => (
      <RunningAgent key={agent.id} work={owner} agent={agent} isChild={owner !== work} />
    )),
  );
  return (
    <section aria-label="Now" className="now">
      {rows.length > 0 ? rows : <LastEvent id={work.id} />}
    </section>
  );
}

function RunningAgent({ work, agent, isChild }: { work: WorkRecord; agent: Agent; isChild: boolean }) {
  const lastOutput = useLastEventOf(work.id, agent.id).data;
  const task = work.kind === "run" ? work.tasks.find(({ id }) => id === agent.taskId) : undefined;
  return (
    <p className="row">
      <StateIcon state="running" />
      <b>{sentenceCase(agent.role)}</b>
      {isChild ? <WorkLink work={work} /> : <span className="clipped">{task?.title ?? sentenceCase(agent.job)}</span>}
      <span className="quiet aside">
        last output <Ago at={lastOutput?.at ?? agent.startedAt} />
      </span>
    </p>
  );
}

function LastEvent({ id }: { id: string }) {
  const last = useEvents(id).data?.events.findLast((event) => summaryOf(event));
  return (
    <p className="row">
      <StateIcon state="running" />
      <span className="clipped">{last ? summaryOf(last, id)?.text : "Starting"}</span>
      <span className="quiet aside">{last && <Ago at={last.at} />}</span>
    </p>
  );
}
