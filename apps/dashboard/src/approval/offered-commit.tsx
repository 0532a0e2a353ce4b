import { type Offer, type OfferedCommit, shortCommit } from "@candyland/contracts";
import { Check } from "../evidence/checks.tsx";
import { ReviewFindingRow } from "../run/reviews.tsx";
import { Facts } from "../ui/facts.tsx";
import { Panel, Rows } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { Markdown } from "../ui/text/markdown.tsx";

/** What an approval publishes in one repo besides the diff, and what the checks and the review made of it. */
export function CommitDetails({ offer, commit }: { offer: Offer; commit: OfferedCommit }) {
  const { repo, pr, checks, notes } = commit;
  const titled = (title: string) => (offer.commits.length > 1 ? `${title} in ${repo}` : title);
  return (
    <div className="columns">
      <div className="stack">
        <Panel title={titled("Checks")}>
          <Rows of={checks} empty="No check ran on this change.">
            {(check) => <Check check={check} startsOpen={check.status !== "green"} />}
          </Rows>
        </Panel>
        <Panel title={titled("Review notes")}>
          {offer.reviewSummary && (
            <div className="padded">
              <Claimed>{offer.reviewSummary}</Claimed>
            </div>
          )}
          <Rows of={notes} empty={offer.reviewSummary ? undefined : "The reviewers left no note."}>
            {(note) => <ReviewFindingRow finding={note} remark={note.isBeforeFix && "before the last fix"} />}
          </Rows>
        </Panel>
        <Panel title={titled("Delivery")}>
          <Facts
            of={{
              Becomes: commit.destination,
              Branch: <span className="mono">{commit.branch}</span>,
              Commit: <span className="mono">{shortCommit(commit.commit)}</span>,
              Message: <span className="mono">{commit.message}</span>,
            }}
          />
        </Panel>
      </div>
      {pr && (
        <Panel title={titled("Pull request")}>
          <p className="pull-request-title prose">{pr.title}</p>
          <Markdown text={pr.body} />
        </Panel>
      )}
    </div>
  );
}
