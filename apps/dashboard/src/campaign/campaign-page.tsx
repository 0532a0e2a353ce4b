import { type CampaignRecord, Stage } from "@candyland/contracts";
import { Agents } from "../agents/agents.tsx";
import { withApproval } from "../approval/approval.tsx";
import { Commitments } from "../assessment/commitments.tsx";
import { ProofHistory } from "../assessment/proof.tsx";
import { Diff } from "../diff/diff.tsx";
import { Checks } from "../evidence/checks.tsx";
import { Steps } from "../ui/steps.tsx";
import { Escalations } from "../work/escalations.tsx";
import { WorkPage } from "../work/work-page.tsx";
import { Gates, IntentAndBrief } from "./brief-and-gates.tsx";
import { CampaignBlockers, ChildTree } from "./children.tsx";
import { Routing } from "./routing.tsx";

export function CampaignPage({ campaign }: { campaign: CampaignRecord }) {
  const { id, stage, status } = campaign;
  return (
    <WorkPage
      work={campaign}
      steps={<Steps steps={Stage.options} current={stage} status={status} />}
      tabs={withApproval(campaign, {
        Overview: <Overview campaign={campaign} />,
        Agents: <Agents id={id} />,
        Checks: <Checks id={id} repos={campaign.repos} />,
        Proofs: <ProofHistory id={id} />,
        Diff: <Diff id={id} />,
      })}
    />
  );
}

function Overview({ campaign }: { campaign: CampaignRecord }) {
  return (
    <>
      <Commitments work={campaign} />
      <IntentAndBrief campaign={campaign} />
      <div className="columns">
        <div className="stack">
          <ChildTree campaign={campaign} />
          <Routing areas={campaign.routing} />
        </div>
        <div className="stack">
          <Gates campaign={campaign} />
          <CampaignBlockers campaign={campaign} />
          <Escalations escalations={campaign.escalations} />
        </div>
      </div>
    </>
  );
}
