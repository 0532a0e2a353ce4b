import type { PullRequest } from "@candyland/contracts";
import { inline, section } from "../../../text/markdown.ts";
import { together } from "../../../together.ts";
import type { RepoStates } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";

interface MergeOrder {
  states: RepoStates;
  /** The repos that are delivered, each after those that it needs. */
  order: string[];
  /** The repo whose pull request this is for. */
  own: string;
  others: PullRequest[];
}

/** The pull requests in the order to merge them, with the release of each library that a later one was tested against. */
export async function mergeOrderSection(context: Context, { states, order, own, others }: MergeOrder): Promise<string> {
  const steps: string[] = [];
  const { hosted } = context.repo(own).spec;
  const released = new Set<string>();
  const linkTo = (repo: string) =>
    repo === own
      ? `this ${hosted ? context.forge.dialect(hosted).prWord : "branch"}`
      : (others.find((pr) => pr.repo === repo)?.url ?? "its own branch");
  const awaited = await together(order.map((repo) => releasesAwaitedBy(context, states, repo)));

  for (const [n, repo] of order.entries()) {
    const libraries = awaited[n] ?? [];
    for (const library of libraries.filter((library) => !released.has(library))) {
      steps.push(`${order.includes(library) ? "Release" : "Finish, merge and release"} ${inline(library)}.`);
      released.add(library);
    }
    if (libraries.length > 0)
      steps.push(`In ${inline(repo)}, update the dependency on ${inline(libraries.join(" and "))} and the lockfile.`);
    steps.push(`${inline(repo)}: ${linkTo(repo)}`);
  }
  return section("Merge order", steps.length > 1 && steps.map((step, n) => `${n + 1}. ${step}`).join("\n"));
}

/** A library that is taken by path has no release to wait for, and an unchanged one passes on those that it awaits. */
async function releasesAwaitedBy(context: Context, states: RepoStates, name: string): Promise<string[]> {
  const unreleased = await context.workspaces.unreleasedLibraries(name, states);
  const links = context.repo(name).spec.links?.filter(({ repo }) => repo in states) ?? [];
  const awaited = links.map(async ({ repo, isByPath }) => {
    if (!unreleased.some((library) => library.repo === repo)) return releasesAwaitedBy(context, states, repo);
    return isByPath ? [] : [repo];
  });
  return [...new Set((await together(awaited)).flat())];
}
