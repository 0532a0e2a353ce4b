import { GateResult } from "@candyland/contracts";
import { Panel, Rows } from "../kit/panel.tsx";
import { StateBadge } from "../kit/state.tsx";
import { inWords } from "../kit/wording.ts";

/** Both gates, each with its newest result and what every version was told. */
export function Gates({ gates }: { gates: GateResult[] }) {
  return (
    <Panel title="Gates">
      <Rows of={GateResult.shape.gate.options}>
        {(name) => {
          const results = gates.filter(({ gate }) => gate === name);
          return (
            <>
              <div className="row">
                <b>{inWords(name)} gate</b>
                <span className="aside">
                  <StateBadge state={stateOf(results.at(-1))} />
                </span>
              </div>
              <p className="quiet prose">{results.map(accountOf).join("\n")}</p>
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

const accountOf = (result: GateResult) =>
  [`Version ${result.version} ${stateOf(result)}.`, ...result.reasons].join(" ");
