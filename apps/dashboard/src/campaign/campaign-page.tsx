import { type CampaignRecord, Stage } from "@candyland/contracts";
import { Agents } from "../agents/agents.tsx";
import { Checks } from "../evidence/checks.tsx";
import { Diff } from "../evidence/diff.tsx";
import { Steps } from "../kit/steps.tsx";
import { Blockers } from "../work/children.tsx";
import { Escalations } from "../work/escalations.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { ChildTree } from "./child-tree.tsx";
import { Gates } from "./gates.tsx";
import { IntentAndBrief } from "./intent-and-brief.tsx";
import { IntentReview, Routing } from "./intent-review.tsx";

export function CampaignPage({ campaign }: { campaign: CampaignRecord }) {
  const { id, stage, status } = campaign;
  return (
    <WorkPage
      work={campaign}
      steps={<Steps steps={Stage.options} current={stage} status={status} />}
      tabs={{
        Overview: <Overview campaign={campaign} />,
        Agents: <Agents id={id} />,
        Checks: <Checks id={id} />,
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
      <IntentReview campaign={campaign} />
      <IntentAndBrief campaign={campaign} />
      <div className="columns">
        <div className="stack">
          <ChildTree parts={campaign.children} />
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
