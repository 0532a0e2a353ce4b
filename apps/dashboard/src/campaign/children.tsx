import { type CampaignChild, type CampaignRecord, isEnded } from "@candyland/contracts";
import { Panel, Rows } from "../ui/panel.tsx";
import { StateBadge, shownState } from "../ui/state.tsx";
import { Blockers, Child } from "../work/children.tsx";

export function ChildTree({ campaign }: { campaign: CampaignRecord }) {
  const empty = isEnded(campaign.status)
    ? "It ended without children."
    : "Children are launched once the plan has passed its gate.";
  return (
    <Panel title="Children">
      <Rows of={campaign.children} empty={empty}>
        {(child) => <PlannedChild campaign={campaign} child={child} />}
      </Rows>
    </Panel>
  );
}

function PlannedChild({ campaign, child }: { campaign: CampaignRecord; child: CampaignChild }) {
  const { children, repos, status } = campaign;
  const { title, state, work, runs, reason, deps, repo, round } = child;
  const titleOf = (key: string) => children.find((other) => other.key === key)?.title ?? key;
  const replacement = replacementOf(child, children);
  const facts = [
    repos.length > 1 && `In ${repo ?? "any repo"}.`,
    children.some((other) => other.round > 1) && `Round ${round}.`,
    reason,
    deps.length > 0 && `After: ${deps.map(titleOf).join(", ")}.`,
    replacement && `Taken over in round ${replacement.round}.`,
  ];
  return (
    <>
      {work ? (
        <Child work={{ ...work, title }} state={replacement && "replaced"} />
      ) : (
        <div className="row">
          <b className="clipped">{title}</b>
          <span className="aside">
            <StateBadge state={shownState(state, status)} />
          </span>
        </div>
      )}
      <p className="quiet prose">{facts.filter(Boolean).join(" ")}</p>
      <div className="branch">
        <Rows of={runs}>{(run) => <Child work={run} />}</Rows>
      </div>
    </>
  );
}

/** What still stands in the way: not what a later round took over, nor what was deferred and then met. */
export function CampaignBlockers({ campaign, hidesWhenEmpty }: { campaign: CampaignRecord; hidesWhenEmpty?: boolean }) {
  const { children, deferred, verdicts } = campaign;
  const standing = children.filter((child) => child.state !== "landed" && !replacementOf(child, children));
  const isMet = (id: string) => verdicts.some((one) => one.commitmentId === id && one.verdict === "satisfied");
  return (
    <Blockers
      hidesWhenEmpty={hidesWhenEmpty}
      among={standing.flatMap(({ work, runs }) => (work ? [work, ...runs] : []))}
      others={deferred
        .filter(({ commitmentId }) => !isMet(commitmentId))
        .map(({ commitmentId, reason }) => `${commitmentId} is deferred: ${reason}`)}
    />
  );
}

/** For a child that did not land, the first of the later children that between them took on all its commitments. */
function replacementOf({ state, round, commitments }: CampaignChild, children: CampaignChild[]) {
  if (state !== "failed" && state !== "cut" && state !== "replaced") return undefined;
  const later = children.filter((other) => other.round > round);
  const replacements = commitments.map((id) => later.find((other) => other.commitments.includes(id)));
  return replacements.every(Boolean) ? (replacements[0] ?? later[0]) : undefined;
}
