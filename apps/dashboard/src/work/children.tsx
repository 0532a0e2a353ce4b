import { type ChildSummary, needsPerson, reasonText, type WorkRecord, workerText } from "@candyland/contracts";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge } from "../ui/state.tsx";
import { PullRequests } from "./pull-requests.tsx";
import { WorkLink } from "./work-link.tsx";

/** The quests and runs under a piece of work, as far as its record lists them. */
export function descendantsOf(parent: WorkRecord): ChildSummary[] {
  if (parent.kind === "campaign") return parent.children.flatMap(({ work, runs }) => (work ? [work, ...runs] : []));
  return parent.kind === "quest" ? parent.runs : [];
}

/** `state` is shown in place of its status. */
export function Child({ work, state = work.status }: { work: ChildSummary; state?: string }) {
  return (
    <>
      <div className="row">
        <WorkLink work={work} />
        <span className="row aside">
          <PullRequests prs={work.prs} />
          <StateBadge state={state} />
        </span>
      </div>
      {work.worker && <p className="quiet prose">on {workerText(work.worker)}</p>}
      {work.reason && <p className="quiet prose">{reasonText(work)}</p>}
    </>
  );
}

interface BlockersProps {
  among: ChildSummary[];
  others: string[];
  hidesWhenEmpty?: boolean;
}

/** Children that wait for a person or have failed, and whatever else the parent knows to be in the way. */
export function Blockers({ among, others, hidesWhenEmpty }: BlockersProps) {
  const stuck = among.filter(({ status }) => needsPerson(status) || status === "failed");
  if (hidesWhenEmpty && stuck.length + others.length === 0) return null;
  return (
    <Panel title="Blockers">
      <Rows of={[...stuck, ...others]} empty="Nothing is in the way.">
        {(blocker) => (typeof blocker === "string" ? <p className="prose">{blocker}</p> : <Child work={blocker} />)}
      </Rows>
    </Panel>
  );
}
