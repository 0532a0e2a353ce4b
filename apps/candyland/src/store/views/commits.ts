import type { Store } from "../store.ts";
import { assessmentOf } from "./assessment.ts";

/** The commits of one repo that a piece of work started from, made, looked at or cited. */
export function commitsOnRecord(store: Store, workId: string, repo: string): Set<string> {
  const progress = store.repos.ofWork(workId).filter(({ name }) => name === repo);
  const tasks = store.tasks.ofRun(workId).filter((task) => task.repo === repo);
  const intentReviews = store.campaigns.reviews(workId);
  const reviews = store.results.reviews(workId);
  const examined = [...reviews, ...intentReviews, ...store.quests.latestTicks(workId, -1)];
  const claims = [
    ...reviews.flatMap(({ assessment }) => assessment?.verdicts ?? []),
    ...intentReviews.flatMap(({ verdicts }) => verdicts),
    ...(store.quests.find(workId)?.compliance ?? []),
  ];
  const citations = claims.flatMap(({ evidence }) => evidence);
  const commits = [
    ...progress.flatMap(({ start, baseCommit, head, offered, delivered }) => [
      start,
      baseCommit,
      head,
      offered,
      delivered,
    ]),
    ...tasks.flatMap(({ start, commit, savedCommit }) => [start, commit, savedCommit]),
    ...examined.map(({ heads }) => heads[repo]),
    ...citations.map((citation) => (citation.kind !== "note" && citation.repo === repo ? citation.commit : null)),
  ];
  return new Set(commits.filter((commit) => typeof commit === "string"));
}

/** Those, and the commits that only a retry, a checkout or a verification of the work reads. */
export function commitsNeeded(store: Store, workId: string, repo: string): string[] {
  const atLaunch = store.work.input(workId).spec.repos.find(({ name }) => name === repo);
  const { onto, finalCommit, takeover } = store.repos.ofWork(workId).find(({ name }) => name === repo) ?? {};
  const proofs = assessmentOf(store, store.work.get(workId)).proofs.filter((proof) => proof.repo === repo);
  return [
    ...commitsOnRecord(store, workId, repo),
    ...[atLaunch?.baseCommit, atLaunch?.releasedCommit, onto, finalCommit],
    ...[takeover?.commit, takeover?.head, takeover?.taken],
    ...proofs.flatMap(({ base, head }) => [base, head]),
  ].filter((commit) => typeof commit === "string");
}
