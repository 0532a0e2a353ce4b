import type { CampaignRecord } from "@candyland/contracts";
import { Facts } from "../kit/facts.tsx";
import { Empty, Panel } from "../kit/panel.tsx";

export function IntentAndBrief({ campaign: { input, brief } }: { campaign: CampaignRecord }) {
  return (
    <div className="columns stretched">
      <Panel title="Original intent">
        <blockquote className="prose padded">{input}</blockquote>
      </Panel>
      <Panel title="Brief" aside={brief && `Version ${brief.version}`}>
        {brief ? (
          <Facts
            of={{
              Goal: brief.goal,
              Scope: brief.scope?.map(({ domain, scope }) => `${domain}: ${scope}`),
              Assumptions: brief.assumptions,
              Questions: brief.questions.map(({ question, answer }) => `${question} ${answer}`),
              "Draft tasks": brief.draftTasks,
              Dependencies: brief.dependencies,
              Size: brief.sizing,
            }}
          />
        ) : (
          <Empty>No brief has passed its gate yet.</Empty>
        )}
      </Panel>
    </div>
  );
}
