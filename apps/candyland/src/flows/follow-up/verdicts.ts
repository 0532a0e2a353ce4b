import { z } from "zod";
import { type Judged, judgedAs, reviewIntent } from "../campaign/intent-review.ts";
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
  const brief = pr.followsUp === undefined ? undefined : run.store.campaigns.brief(pr.followsUp);
  if (!brief || !pr.followsUp) return undefined;
  // A commitment that binds every repo cannot be judged from one of several.
  const isOnlyRepo = run.store.repos.ofWork(pr.followsUp).length === 1;
  const commitments = brief.commitments.filter((commitment) => isOnlyRepo || commitment.repo === repo.name);
  return commitments.length === 0
    ? undefined
    : reviewIntent(run, `${key}/intent`, { ...reviewed, kind: "candidate" }, { ...brief, commitments });
}

/** Puts the fresh verdicts in the place of the campaign's old ones, and on the pull request. Returns those that fall short. */
export async function publishVerdicts(run: Context, { pr, hosted }: PrBranch, judged: Judged): Promise<string[]> {
  const { store, forge } = run;
  const rows = judged.verdicts.map(({ commitmentId, verdict }) => {
    const statement = judged.brief.commitments.find(({ id }) => id === commitmentId)?.statement ?? "";
    return [`${code(commitmentId)} ${inline(statement, 400)}`, verdict];
  });
  const body = `The commitments, judged again after this push, with their citations verified:\n\n${table(["Commitment", "Verdict"], rows)}`;
  const say = () => forge.conversations.say(hosted, pr.number, { key: `${run.id}:verdicts`, body }).then(() => null);
  await run.step("verdicts", z.null(), say, () => {
    const [last] = store.campaigns.reviews(pr.followsUp ?? "");
    if (!last) return;
    const verdicts = last.verdicts.map(
      (old) => judged.verdicts.find(({ commitmentId }) => commitmentId === old.commitmentId) ?? old,
    );
    const heads = { ...last.heads, ...store.campaigns.reviews(run.id)[0]?.heads };
    store.campaigns.addReview({ ...last, id: undefined, heads, verdicts });
    store.events.append(store.work.get(last.workId), { kind: "intent.reviewed", data: { verdicts } });
  });
  return judgedAs(judged, "missed").map(({ id, statement, notes }) => `${id}: ${statement} ${notes}`);
}
