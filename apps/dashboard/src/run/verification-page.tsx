import type { RunRecord } from "@candyland/contracts";
import { Agents } from "../agents/agents.tsx";
import { Commitments } from "../assessment/commitments.tsx";
import { ProofHistory } from "../assessment/proof.tsx";
import { Diff } from "../diff/diff.tsx";
import { Checks } from "../evidence/checks.tsx";
import { Empty } from "../ui/panel.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { Reviews } from "./reviews.tsx";

/** A run that builds and delivers nothing, and so has no phases. A run of recorded proofs has no agents. */
export function VerificationPage({ run }: { run: RunRecord }) {
  const { id, verifies, commitments, reviews } = run;
  const isOfPullRequest = verifies !== null && "pr" in verifies;
  if (verifies && "commands" in verifies)
    return (
      <WorkPage work={run} tabs={{ Overview: <Checks id={id} repos={run.repos} />, Agents: <Agents id={id} /> }} />
    );
  return (
    <WorkPage
      work={run}
      tabs={{
        Overview: (
          <>
            {commitments.length > 0 ? <Commitments work={run} /> : <Empty>No commitment has been judged.</Empty>}
            {isOfPullRequest && reviews.length > 0 && <Reviews run={run} />}
            {isOfPullRequest && <Agents id={id} />}
          </>
        ),
        Checks: <Checks id={id} repos={run.repos} />,
        Proofs: <ProofHistory id={id} />,
        Diff: <Diff id={id} />,
      }}
    />
  );
}
