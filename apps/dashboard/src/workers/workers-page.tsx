import {
  counted,
  NO_WORKERS,
  temporalSettingProblem,
  type WorkerSummary,
  type Workers,
  workerFacts,
  workerProblem,
  workerText,
} from "@candyland/contracts";
import { useDocumentTitle } from "@mantine/hooks";
import { useWorkers } from "../api/queries.ts";
import { Alert } from "../ui/alerts.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge, StateIcon } from "../ui/state.tsx";
import { WorkLink } from "../work/work-link.tsx";

export function WorkersPage() {
  useDocumentTitle("Workers · Candyland");
  return (
    <>
      <h1>Workers</h1>
      <Loaded query={useWorkers()}>{(found) => <WorkerList {...found} />}</Loaded>
    </>
  );
}

function WorkerList({ server, problem, version, workers }: Workers) {
  if (!server)
    return (
      <Alert tone="quiet" title="Workers are not set up">
        {temporalSettingProblem(server, undefined)}
      </Alert>
    );
  return (
    <>
      {problem && (
        <Alert tone="warning" title="Temporal cannot be asked who is there">
          {problem}
        </Alert>
      )}
      {(workers.length > 0 || !problem) && (
        <Panel title={counted(workers.length, "worker")} aside={<span className="mono">{server}</span>}>
          <Rows of={workers} empty={NO_WORKERS}>
            {(worker) => <WorkerRow worker={worker} wanted={version} />}
          </Rows>
        </Panel>
      )}
    </>
  );
}

function WorkerRow({ worker, wanted }: { worker: WorkerSummary; wanted: string }) {
  const { name, runs } = worker;
  const problem = workerProblem(worker, wanted);
  return (
    <>
      <div className="row">
        <StateIcon state={problem ? "warning" : "ok"} />
        <b className="clipped">{workerText(name)}</b>
      </div>
      <p className="quiet prose">{workerFacts(worker).join(" · ")}</p>
      {problem && (
        <p className="toned" data-tone="warning">
          {problem}
        </p>
      )}
      {runs.map((run) => (
        <div key={run.id} className="row">
          <StateBadge state={run.status} />
          <WorkLink work={run} />
        </div>
      ))}
    </>
  );
}
