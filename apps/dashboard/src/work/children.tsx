import { type ChildSummary, type EscalationRecord, needsPerson } from "@candyland/contracts";
import { Panel, Rows } from "../kit/panel.tsx";
import { StateBadge } from "../kit/state.tsx";
import { inWords } from "../kit/wording.ts";
import { PullRequests } from "./pull-requests.tsx";
import { WorkLink } from "./work-link.tsx";

export function Child({ work }: { work: ChildSummary }) {
  return (
    <>
      <div className="row">
        <WorkLink work={work} />
        <span className="row aside">
          <PullRequests prs={work.prs} />
          <StateBadge state={work.status} />
        </span>
      </div>
      {work.reason && <p className="quiet prose">{work.reason.message}</p>}
    </>
  );
}

/** Children that wait for a person or have failed, and whatever else the parent knows to be in the way. */
export function Blockers({ among, others }: { among: ChildSummary[]; others: string[] }) {
  const stuck = among.filter(({ status }) => needsPerson(status) || status === "failed");
  return (
    <Panel title="Blockers">
      <Rows of={[...stuck, ...others]} empty="Nothing is in the way.">
        {(blocker) => (typeof blocker === "string" ? <p className="prose">{blocker}</p> : <Child work={blocker} />)}
      </Rows>
    </Panel>
  );
}

export function Escalations({ escalations }: { escalations: EscalationRecord[] }) {
  return (
    <Panel title="Escalations">
      <Rows of={escalations} empty="No question has come up.">
        {({ kind, from, question, answer }) => (
          <>
            <p className="quiet">
              {inWords(kind)} question from <span className="mono">{from}</span>
            </p>
            <p className="prose">{question}</p>
            <p className="prose answer">
              {answer ? `${inWords(answer.role)} (${answer.action}): ${answer.text}` : "Not answered yet."}
            </p>
          </>
        )}
      </Rows>
    </Panel>
  );
}
