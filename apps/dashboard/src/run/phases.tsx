import { Phase, phaseName, type RunRecord } from "@candyland/contracts";
import { Steps } from "../ui/steps.tsx";

export function Phases({ run }: { run: RunRecord }) {
  const nameOf = (phase: Phase) => phaseName(phase, run);
  return <Steps steps={Phase.options.map(nameOf)} current={nameOf(phaseOf(run))} status={run.status} />;
}

/** A run passes through Integrate even when it built nothing, but it is Build that failed. */
function phaseOf({ status, phase, tasks }: RunRecord): Phase {
  return status === "failed" && !tasks.some(({ state }) => state === "done") ? "Build" : phase;
}
