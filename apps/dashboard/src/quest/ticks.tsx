import { counted, isEnded, needsPerson, type QuestRecord, type Tick } from "@candyland/contracts";
import { Panel, Rows } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { StateBadge } from "../ui/state.tsx";
import { Ago } from "../ui/time.tsx";
import { useFindings } from "./findings.tsx";

export function Ticks({ questId, ticks }: { questId: string; ticks: Tick[] }) {
  const findings = useFindings(questId).data?.items;
  // A finding on a page that is not yet loaded goes by its key, which the agent that found it chose as a name.
  const titleOf = (key: string) => findings?.find((finding) => finding.key === key)?.title ?? key;
  return (
    <Panel title="Ticks">
      <Rows of={ticks.toReversed()} empty="The first tick starts once the objective is refined.">
        {({ number, startedAt, summary, decisions, runs, prs, next, nextReason }) => (
          <>
            <div className="row">
              <b>Tick {number}</b>
              <span className="quiet clipped">
                {counted(decisions.length, "decision")} · {counted(runs.length, "run")} · {counted(prs.length, "PR")}
              </span>
              <span className="quiet aside">
                <Ago at={startedAt} />
              </span>
            </div>
            {summary && <Claimed>{summary}</Claimed>}
            {decisions.map(({ key, decision }) => (
              <p key={key} className="row">
                <StateBadge state={decision} />
                <span className="clipped">{titleOf(key)}</span>
              </p>
            ))}
            {next && <p className="prose answer">{[nextActionLabels[next], nextReason].filter(Boolean).join(": ")}</p>}
          </>
        )}
      </Rows>
    </Panel>
  );
}

const nextActionLabels = { continue: "Start another tick", watch: "Watch the base for changes", finish: "Finish" };

export function nextActionOf({ status, charter, ticks, runs, findings }: QuestRecord): string {
  if (isEnded(status)) return "None: it has ended";
  if (needsPerson(status)) return "Wait for you";
  if (!charter) return "Refine the objective";

  const active = runs.filter((run) => !isEnded(run.status)).length;
  if (active > 0) return `Wait for ${counted(active, "run")} to end`;
  const next = ticks.at(-1)?.next;
  if (next) return nextActionLabels[next];
  if (findings.new) return `Triage ${counted(findings.new, "finding")}`;
  if (findings.accepted) return `Launch runs for ${counted(findings.accepted, "finding")}`;
  return "Discover what there is to do";
}
