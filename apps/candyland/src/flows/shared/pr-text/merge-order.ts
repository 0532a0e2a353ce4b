import type { PullRequest } from "@candyland/contracts";
import { section } from "../../../text/markdown.ts";
import { together } from "../../../together.ts";
import type { RepoStates } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { pushesTo } from "../delivery/published-branch.ts";
import { isHidden, nameIn } from "./audience.ts";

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
  const released = new Set<string>();
  const named = (repo: string) => nameIn(context, repo, own);
  const linkTo = (repo: string) => {
    if (repo === own) return `this ${deliveryWord(context, repo)}`;
    if (isHidden(context, repo, own)) return "its own change";
    return others.find((pr) => pr.repo === repo)?.url ?? `its own ${deliveryWord(context, repo)}`;
  };
  const awaited = await together(order.map((repo) => releasesAwaitedBy(context, states, repo)));

  for (const [n, repo] of order.entries()) {
    const libraries = awaited[n] ?? [];
    for (const library of libraries.filter((library) => !released.has(library))) {
      steps.push(`${order.includes(library) ? "Release" : "Finish, merge and release"} ${named(library)}.`);
      released.add(library);
    }
    if (libraries.length > 0)
      steps.push(`In ${named(repo)}, update the dependency on ${libraries.map(named).join(" and ")} and the lockfile.`);
    steps.push(`${named(repo)}: ${linkTo(repo)}`);
  }
  return section("Merge order", steps.length > 1 && steps.map((step, n) => `${n + 1}. ${step}`).join("\n"));
}

function deliveryWord(context: Context, name: string): string {
  const repo = context.repo(name);
  const { hosted } = repo.spec;
  return hosted && pushesTo(context, repo) ? context.forge.dialect(hosted).prWord : "branch";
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
