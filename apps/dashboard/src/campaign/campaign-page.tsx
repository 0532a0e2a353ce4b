import { type CampaignChild, type CampaignRecord, Stage } from "@candyland/contracts";
import { Agents } from "../agents/agents.tsx";
import { Commitments } from "../assessment/commitments.tsx";
import { ProofHistory } from "../assessment/proof.tsx";
import { Checks } from "../evidence/checks.tsx";
import { Diff } from "../evidence/diff.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { Steps } from "../ui/steps.tsx";
import { Blockers, Child } from "../work/children.tsx";
import { Escalations } from "../work/escalations.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { Gates, IntentAndBrief } from "./brief-and-gates.tsx";
import { Routing } from "./routing.tsx";

export function CampaignPage({ campaign }: { campaign: CampaignRecord }) {
  const { id, stage, status } = campaign;
  return (
    <WorkPage
      work={campaign}
      steps={<Steps steps={Stage.options} current={stage} status={status} />}
      tabs={{
        Overview: <Overview campaign={campaign} />,
        Agents: <Agents id={id} />,
        Checks: <Checks id={id} repos={campaign.repos} />,
        Proofs: <ProofHistory id={id} />,
        Diff: <Diff id={id} />,
      }}
    />
  );
}

function Overview({ campaign }: { campaign: CampaignRecord }) {
  const descendants = campaign.children.flatMap(({ work, runs }) => (work ? [work, ...runs] : []));
  const deferred = campaign.deferred.map(({ commitmentId, reason }) => `${commitmentId} is put off: ${reason}`);
  return (
    <>
      <Commitments work={campaign} />
      <IntentAndBrief campaign={campaign} />
      <div className="columns">
        <div className="stack">
          <ChildTree plannedChildren={campaign.children} />
          <Routing areas={campaign.routing} />
        </div>
        <div className="stack">
          <Gates gates={campaign.gates} />
          <Blockers among={descendants} others={deferred} />
          <Escalations escalations={campaign.escalations} />
        </div>
      </div>
    </>
  );
}

function ChildTree({ plannedChildren }: { plannedChildren: CampaignChild[] }) {
  const titleOf = (key: string) => plannedChildren.find((child) => child.key === key)?.title ?? key;
  return (
    <Panel title="Children">
      <Rows of={plannedChildren} empty="Children are launched once the plan has passed its gate.">
        {({ title, state, work, runs, reason, deps }) => (
          <>
            {work ? (
              <Child work={{ ...work, title }} />
            ) : (
              <div className="row">
                <b className="clipped">{title}</b>
                <span className="aside">
                  <StateBadge state={state} />
                </span>
              </div>
            )}
            <p className="quiet prose">
              {reason}
              {deps.length > 0 && ` After: ${deps.map(titleOf).join(", ")}.`}
            </p>
            <div className="branch">
              <Rows of={runs}>{(run) => <Child work={run} />}</Rows>
            </div>
          </>
        )}
      </Rows>
    </Panel>
  );
}
