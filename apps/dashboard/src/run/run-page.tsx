import { Phase, phaseName, type RunRecord } from "@candyland/contracts";
import { Agents } from "../agents/agents.tsx";
import { withApproval } from "../approval/approval.tsx";
import { Commitments } from "../assessment/commitments.tsx";
import { ProofHistory } from "../assessment/proof.tsx";
import { Diff } from "../diff/diff.tsx";
import { Checks } from "../evidence/checks.tsx";
import { Facts } from "../ui/facts.tsx";
import { Panel } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { Steps } from "../ui/steps.tsx";
import { Told } from "../work/told.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { Checkpoints } from "./checkpoint.tsx";
import { FailurePanel } from "./failure.tsx";
import { Reviews } from "./reviews.tsx";
import { TaskGraph } from "./task-graph.tsx";
import { VerificationPage } from "./verification-page.tsx";

export function RunPage({ run }: { run: RunRecord }) {
  if (run.verifies) return <VerificationPage run={run} />;
  return (
    <WorkPage
      work={run}
      steps={<Phases run={run} />}
      tabs={withApproval(run, {
        Overview: (
          <>
            {run.checkpoints.length > 0 && <Checkpoints runId={run.id} checkpoints={run.checkpoints} />}
            {["failed", "partial", "blocked"].includes(run.status) && <FailurePanel run={run} />}
            <Commitments work={run} />
            {run.tasks.length > 0 && <TaskGraph tasks={run.tasks} />}
            <Agents id={run.id} tasks={run.tasks} />
            <Panel title="Request">
              <Facts
                of={{
                  Instruction: run.prompt,
                  Summary: run.summary && <Claimed>{run.summary}</Claimed>,
                  Delivers: run.repos.map(({ destination }) => destination),
                }}
              />
              <Told work={run} />
            </Panel>
          </>
        ),
        Checks: <Checks id={run.id} repos={run.repos} />,
        Proofs: <ProofHistory id={run.id} />,
        Review: <Reviews run={run} />,
        Diff: <Diff id={run.id} />,
      })}
    />
  );
}

function Phases({ run }: { run: RunRecord }) {
  const nameOf = (phase: Phase) => phaseName(phase, run);
  return <Steps steps={Phase.options.map(nameOf)} current={nameOf(phaseOf(run))} status={run.status} />;
}

/** A run passes through Integrate even when it built nothing, but it is Build that failed. */
function phaseOf({ status, phase, tasks }: RunRecord): Phase {
  return status === "failed" && !tasks.some(({ state }) => state === "done") ? "Build" : phase;
}
