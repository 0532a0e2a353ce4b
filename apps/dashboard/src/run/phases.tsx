import { isDelivered, Phase, type RunRecord } from "@candyland/contracts";
import { Steps } from "../ui/steps.tsx";

export function Phases({ run }: { run: RunRecord }) {
  const nameOf = (phase: Phase) => (phase === "PR" && endsOnBranch(run) ? "Branch" : phase);
  return <Steps steps={Phase.options.map(nameOf)} current={nameOf(phaseOf(run))} status={run.status} />;
}

const endsOnBranch = ({ deliver, status, prs, branches }: RunRecord) =>
  deliver === "branch" || (isDelivered(status) && prs.length === 0 && branches.length > 0);

/** A run passes through Integrate even when it built nothing, but it is Build that failed. */
function phaseOf({ status, phase, tasks }: RunRecord): Phase {
  return status === "failed" && !tasks.some(({ state }) => state === "done") ? "Build" : phase;
}
