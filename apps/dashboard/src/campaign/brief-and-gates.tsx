import { type CampaignRecord, GateResult, sentenceCase } from "@candyland/contracts";
import { Facts } from "../ui/facts.tsx";
import { Empty, Panel, Rows } from "../ui/panel.tsx";
import { StateBadge, shownState } from "../ui/state.tsx";
import { Told } from "../work/told.tsx";

export function IntentAndBrief({ campaign }: { campaign: CampaignRecord }) {
  const { input, brief } = campaign;
  return (
    <div className="columns stretched">
      <Panel title="Original intent">
        <blockquote className="prose padded">{input}</blockquote>
        <Told work={campaign} />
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
          <Empty>No brief has passed its gate.</Empty>
        )}
      </Panel>
    </div>
  );
}

/** Both gates, each with its newest result and what every version was told. */
export function Gates({ campaign: { gates, status } }: { campaign: CampaignRecord }) {
  return (
    <Panel title="Gates">
      <Rows of={GateResult.shape.gate.options}>
        {(name) => {
          const results = gates.filter(({ gate }) => gate === name);
          return (
            <>
              <div className="row">
                <b>{sentenceCase(name)} gate</b>
                <span className="aside">
                  <StateBadge state={shownState(stateOf(results.at(-1)), status)} />
                </span>
              </div>
              <p className="quiet prose">{results.map(describeResult).join("\n")}</p>
            </>
          );
        }}
      </Rows>
    </Panel>
  );
}

function stateOf(result: GateResult | undefined) {
  if (!result) return "pending";
  return result.passed ? "passed" : "failed";
}

const describeResult = (result: GateResult) =>
  [`Version ${result.version} ${stateOf(result)}.`, ...result.reasons].join(" ");
