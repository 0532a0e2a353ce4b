import { isEnded, type Review, type ReviewedFinding, type RunRecord } from "@candyland/contracts";
import { Empty, Panel, Rows } from "../ui/panel.tsx";
import { Claimed } from "../ui/sources.tsx";
import { StateBadge } from "../ui/state.tsx";

const hasPassed = ({ findings }: Review) => findings.every(({ severity }) => severity !== "blocker");

export function Reviews({ run: { reviews, status } }: { run: RunRecord }) {
  if (reviews.length === 0) {
    return (
      <Empty>
        {isEnded(status) ? "It ended without a review." : "No review yet. It follows once the tasks are integrated."}
      </Empty>
    );
  }
  return reviews.toReversed().map((review) => {
    const isResolved = reviews.some((later) => later.round > review.round && hasPassed(later));
    return <Round key={review.round} review={review} isResolved={isResolved} />;
  });
}

/** Its blockers are resolved only once a later round has passed, whatever their coder says. */
function Round({ review, isResolved }: { review: Review; isResolved: boolean }) {
  const unpassed = isResolved ? "resolved" : "failed";
  return (
    <Panel title={`Round ${review.round}`} aside={<StateBadge state={hasPassed(review) ? "passed" : unpassed} />}>
      <div className="padded">
        <Claimed>{review.summary}</Claimed>
      </div>
      <Rows of={review.findings}>{(finding) => <ReviewFindingRow finding={finding} isResolved={isResolved} />}</Rows>
    </Panel>
  );
}

interface FindingProps {
  finding: ReviewedFinding;
  isResolved?: boolean;
  remark?: string | false;
}

export function ReviewFindingRow({ finding, isResolved, remark }: FindingProps) {
  const { severity, repo, file, line, issue, fix } = finding;
  return (
    <>
      <div className="row">
        <StateBadge state={severity === "blocker" && isResolved ? "resolved-blocker" : severity} />
        <span className="mono quiet clipped">{[repo, file, line].filter(Boolean).join(":")}</span>
        {remark && <span className="quiet aside">{remark}</span>}
      </div>
      <Claimed>{issue}</Claimed>
      {fix && (
        <Claimed>
          <b>The fix:</b> {fix}
        </Claimed>
      )}
    </>
  );
}
