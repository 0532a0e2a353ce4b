import type { Reason } from "@candyland/contracts";
import { reviewIntent } from "../campaign/intent-review.ts";
import { describeJudgement, type Judged, judgedAs, judgementsOf } from "../campaign/judgements.ts";
import type { Context } from "../context.ts";
import type { Ended } from "../endings.ts";
import { code, inline, table } from "../markdown.ts";
import type { Reviewed } from "../run/review.ts";
import type { PrBranch } from "./pr-branch.ts";

/** For a campaign's pull request, has this repo's commitments judged again on the commit about to be pushed. */
export async function rejudge(
  run: Context,
  key: string,
  { pr, repo }: PrBranch,
  reviewed: Reviewed,
): Promise<Judged | Ended | undefined> {
  if (!pr.followsUp) return undefined;
  const brief = run.store.campaigns.brief(pr.followsUp);
  if (!brief) return undefined;
  // A commitment that binds every repo cannot be judged from one of several.
  const isOnlyRepo = run.store.repos.ofWork(pr.followsUp).length === 1;
  const commitments = brief.commitments.filter((commitment) => isOnlyRepo || commitment.repo === repo.name);
  if (commitments.length === 0) return undefined;
  return reviewIntent(run, `${key}/intent`, { ...reviewed, kind: "candidate" }, { ...brief, commitments });
}

/** Puts the fresh verdicts on the pull request and on the campaign's record. Returns the reason, if one is missed. */
export async function publishVerdicts(
  run: Context,
  { pr, hosted }: PrBranch,
  judged: Judged,
): Promise<Reason | undefined> {
  const rows = judgementsOf(judged).map(({ id, statement, verdict, notes }) => [
    `${code(id)} ${inline(statement, 400)}`,
    verdict,
    inline(notes, 600),
  ]);
  const heading = "The commitments, judged again after this push, with their citations verified:";
  const body = `${heading}\n\n${table(["Commitment", "Verdict", "Notes"], rows, 20_000)}`;
  await run.act(
    "verdicts",
    () => run.forge.conversations.say(hosted, pr.number, { key: `${run.id}:verdicts`, body }),
    () => pr.followsUp && replaceVerdicts(run, pr.followsUp, judged),
  );
  const missed = judgedAs(judged, "missed").map(describeJudgement);
  return missed.length > 0 ? { code: "commitment-missed", message: missed.join("\n") } : undefined;
}

function replaceVerdicts({ id, store }: Context, campaignId: string, judged: Judged): void {
  const [last] = store.campaigns.reviews(campaignId);
  if (!last) return;
  const fresh = new Map(judged.verdicts.map((verdict) => [verdict.commitmentId, verdict]));
  const verdicts = last.verdicts.map((old) => fresh.get(old.commitmentId) ?? old);
  const heads = { ...last.heads, ...store.campaigns.reviews(id)[0]?.heads };
  store.campaigns.addReview({ ...last, id: undefined, heads, verdicts });
  store.events.append(store.work.get(campaignId), { kind: "intent.reviewed", data: { verdicts } });
}
