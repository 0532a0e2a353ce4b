import { isEnded, type QuestRecord } from "@candyland/contracts";
import { Link } from "react-router";
import { Agents } from "../agents/agents.tsx";
import { useUrlState } from "../layout/url-state.ts";
import { Facts } from "../ui/facts.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { Activity } from "../work/activity.tsx";
import { Blockers, Child } from "../work/children.tsx";
import { Escalations } from "../work/escalations.tsx";
import { Told } from "../work/told.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { ComplianceTable } from "./compliance.tsx";
import { Findings } from "./findings.tsx";
import { QuestReport } from "./report.tsx";
import { nextActionOf, Ticks } from "./ticks.tsx";
import { WaitingRuns } from "./waiting-runs.tsx";

export function QuestPage({ quest }: { quest: QuestRecord }) {
  const report = { Report: <QuestReport id={quest.id} /> };
  const tabs = {
    // The page opens on its first tab.
    ...(quest.offers.length > 0 && { Approval: <WaitingRuns quest={quest} /> }),
    ...(quest.autonomyLevel === "L1" && isEnded(quest.status) && report),
    Overview: <Overview quest={quest} />,
    Agents: <Agents id={quest.id} />,
    ...report,
  };
  return <WorkPage work={quest} tabs={tabs} />;
}

function Overview({ quest }: { quest: QuestRecord }) {
  const { id, charter, ticks, runs, compliance } = quest;
  const allRuns = useUrlState().linkTo("/work", { view: "all-runs", questId: id });
  const active = runs.filter(({ status }) => !isEnded(status));
  const past = runs.filter(({ status }) => isEnded(status)).reverse();
  return (
    <>
      <div className="columns">
        <Panel title="Objective">
          <Facts
            of={{
              Asked: quest.objective,
              Refined: charter?.objective !== quest.objective && charter?.objective,
              "Current tick": ticks.at(-1)?.number ?? "None yet",
              "Next action": nextActionOf(quest),
              Scope: charter?.scope,
              Strategy: charter?.strategy,
              Safety: charter?.safety,
              Verify: charter?.verify,
              "Stops when": charter?.stopWhen,
            }}
          />
          <Told work={quest} />
        </Panel>
        <div className="stack">
          <Panel title="Active runs">
            <Rows of={active} empty="No run is under way.">
              {(run) => <Child work={run} />}
            </Rows>
          </Panel>
          <Panel title="Past runs" aside={<Link to={allRuns}>All its runs</Link>}>
            <Rows of={past} empty="No run has ended yet.">
              {(run) => <Child work={run} />}
            </Rows>
          </Panel>
          <Blockers among={runs} others={[...new Set(ticks.flatMap(({ blockers }) => blockers))]} />
          {quest.escalations.length > 0 && <Escalations escalations={quest.escalations} />}
        </div>
      </div>
      {compliance.length > 0 && (
        <Panel title="Compliance">
          <ComplianceTable id={id} compliance={compliance} />
        </Panel>
      )}
      <Findings quest={quest} />
      <div className="columns">
        <Ticks questId={id} ticks={ticks} />
        <Activity id={id} initialCount={8} />
      </div>
    </>
  );
}
