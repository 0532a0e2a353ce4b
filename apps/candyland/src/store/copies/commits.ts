import type { Changes } from "./changes.ts";
import type { RowOf } from "./rows.ts";
import type { Snapshot } from "./snapshot.ts";

type Named = [repo: string, commits: (string | null | undefined)[]];

/** The commits that these rows name and that the other machine will read, by the repo's name. */
export function commitsIn(sent: Snapshot | Changes): Record<string, string[]> {
  const named = "spec" in sent ? inSnapshot(sent) : inChanges(sent);
  const byRepo = [...new Set(named.map(([repo]) => repo))].map((name) => {
    const commits = named.flatMap(([repo, commits]) => (repo === name ? commits : []));
    return [name, [...new Set(commits.filter((commit) => typeof commit === "string"))]];
  });
  return Object.fromEntries(byRepo);
}

function inSnapshot({ spec, rows, ancestors }: Snapshot): Named[] {
  const named = [
    ...spec.repos.map(({ name, baseCommit, releasedCommit }): Named => [name, [baseCommit, releasedCommit]]),
    // A campaign's base has the doctrine.
    ...ancestors.flatMap(({ repos }) => repos).map(({ name, baseCommit }): Named => [name, [baseCommit]]),
    ...inRows(rows),
  ];
  return named.filter(([repo]) => spec.repos.some(({ name }) => name === repo));
}

function inChanges({ rows }: Changes): Named[] {
  const changedIn = <Row>(table?: { changed: { row: Row }[] }) => table?.changed.map(({ row }) => row) ?? [];
  return inRows({ repos: changedIn(rows.repos), tasks: changedIn(rows.tasks), reviews: changedIn(rows.reviews) });
}

type Rows = { [Name in "repos" | "tasks" | "reviews"]: RowOf<Name>[] };

function inRows({ repos, tasks, reviews }: Rows): Named[] {
  const assessments = reviews.flatMap(({ assessment }) => assessment ?? []);
  const citations = assessments.flatMap(({ verdicts }) => verdicts).flatMap(({ evidence }) => evidence);
  return [
    ...repos.map((repo): Named => [repo.name, [repo.start, repo.baseCommit, repo.head, repo.onto, repo.finalCommit]]),
    ...tasks.map(({ repo, start, commit, savedCommit }): Named => [repo, [start, commit, savedCommit]]),
    ...reviews.flatMap(({ heads }) => Object.entries(heads)).map(([repo, head]): Named => [repo, [head]]),
    ...assessments.flatMap(({ proofs }) => proofs).map(({ repo, base, head }): Named => [repo, [base, head]]),
    ...citations.flatMap((cited): Named[] => (cited.kind === "note" ? [] : [[cited.repo, [cited.commit]]])),
  ];
}
