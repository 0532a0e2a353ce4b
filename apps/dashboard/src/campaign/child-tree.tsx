import type { CampaignChild } from "@candyland/contracts";
import { Panel, Rows } from "../kit/panel.tsx";
import { StateBadge } from "../kit/state.tsx";
import { Child } from "../work/children.tsx";

export function ChildTree({ parts }: { parts: CampaignChild[] }) {
  const titleOf = (key: string) => parts.find((part) => part.key === key)?.title ?? key;
  return (
    <Panel title="Children">
      <Rows of={parts} empty="Children are launched once the plan has passed its gate.">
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
