import { type CampaignRecord, itemOf, type OfferSummary, type RunRecord, routes } from "@candyland/contracts";
import { Button } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { Commitments } from "../assessment/commitments.tsx";
import { CampaignBlockers } from "../campaign/children.tsx";
import { CommentsContext, useComments } from "../diff/comments.ts";
import { Diffs, readDiffs, useDiffViewer } from "../diff/diff.tsx";
import { Alert } from "../ui/alerts.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Panel } from "../ui/panel.tsx";
import { Told } from "../work/told.tsx";
import { Decision } from "./decision.tsx";
import { CommitDetails } from "./offered-commit.tsx";
import { TakeIn } from "./take-in.tsx";

export type Approvable = RunRecord | CampaignRecord;

export const ownOffer = ({ id, offers }: Approvable) => offers.find(({ workId }) => workId === id);

/** While the work waits for approval, its page opens on that, and the diff is part of it. */
export function withApproval<Tabs extends { Diff: ReactNode }>(work: Approvable, tabs: Tabs) {
  const offer = ownOffer(work);
  if (!offer) return tabs;
  const { Diff: _, ...others } = tabs;
  return { Approval: <Approval work={work} offer={offer} />, ...others };
}

interface Props {
  work: Approvable;
  offer: OfferSummary;
}

/** All that a person needs to decide. It never changes while they read: a newer offer waits until they ask for it. */
export function Approval(latest: Props) {
  const [shown, setShown] = useState(latest);
  const comments = useComments(shown.work);
  const query = useOffer(shown.offer);
  // The viewer loads while the diff does.
  const viewer = useDiffViewer();
  const warning = latest.offer.id !== shown.offer.id && (
    <Alert tone="warning" title="The work has been offered anew, and this page shows the earlier version.">
      <Button onClick={() => setShown(latest)}>Show the new version</Button>
    </Alert>
  );
  return (
    <>
      {shown.work.told.length > 0 && (
        <Panel title="What you have said since the launch">
          <Told work={shown.work} />
        </Panel>
      )}
      {shown.work.kind === "campaign" && <CampaignBlockers campaign={shown.work} hidesWhenEmpty />}
      <Commitments work={shown.work} />
      {!query.data && warning}
      <Loaded query={query}>
        {({ offer, diffs }) => (
          <>
            {offer.commits.map((commit) => (
              <CommitDetails key={commit.repo} offer={offer} commit={commit} />
            ))}
            <CommentsContext value={comments}>
              <Diffs diffs={diffs} />
            </CommentsContext>
            {!viewer.isPending && (
              <div className="decision stack">
                {warning}
                <TakeIn offer={offer} />
                <Decision key={offer.id} kind={shown.work.kind} offer={offer} comments={comments} />
              </div>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

/** An offer's id stands for its contents, so they are read once. */
const useOffer = ({ id, workId }: OfferSummary) =>
  useQuery({
    queryKey: keys.fixed("offer", id),
    staleTime: "static",
    async queryFn() {
      const [{ items }, diffs] = await Promise.all([
        call(routes.offers, { params: itemOf(workId) }),
        readDiffs(workId),
      ]);
      const offer = items.find((offer) => offer.id === id);
      if (!offer) throw new Error("This version of the work no longer waits for approval.");
      return { offer, diffs: diffs.filter((diff) => diff.workId === workId) };
    },
  });
