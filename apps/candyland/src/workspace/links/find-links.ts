import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { REPO_SETTINGS_FILE } from "../../config/settings/repo-settings.ts";
import { badSetting } from "../../config/settings/settings-file.ts";
import type { LinkSpec, RepoSpec } from "../../config/settings/spec.ts";
import { Refusal } from "../../errors.ts";
import { listOf } from "../../text/strings.ts";
import type { Root } from "../clone/root.ts";
import { isByPath, packageMeant, type RepoManifests, readManifests, undeclaredPackages, usesIn } from "./manifests.ts";

type Inspected = RepoManifests & { spec: RepoSpec };

/** Adds to each repo the others that it depends on, and says so. Throws if they cannot be linked. */
export async function findLinks(
  specs: RepoSpec[],
  rootOf: (repo: RepoSpec) => Promise<Root>,
): Promise<{ repos: RepoSpec[]; notices: string[] }> {
  const inspect = async (spec: RepoSpec) => ({ spec, ...(await readManifests(spec.path, await rootOf(spec))) });
  const inspected = specs.length > 1 ? await Promise.all(specs.map(inspect)) : [];
  const repos = specs.map((spec) => {
    const consumer = inspected.find((repo) => repo.spec === spec);
    const links = inspected.flatMap((library) => (consumer && library !== consumer ? linkOf(consumer, library) : []));
    return { ...spec, links: links.length > 0 ? links : undefined };
  });
  for (const { name } of repos) refuseCycle(repos, [name]);
  return { repos, notices: repos.flatMap((repo) => [...linkNotices(repo), ...unknownNameNotices(repo, repos)]) };
}

/** An entry of `links` is a repo's name, or the path of its checkout from the consumer's. */
function means(entry: string, consumer: RepoSpec, library: RepoSpec): boolean {
  const path = resolve(consumer.path, entry);
  return library !== consumer && (entry === library.name || (existsSync(path) && realpathSync(path) === library.path));
}

/** `links` replaces what the manifests show, except for a path, without which the consumer cannot be set up at all. */
function linkOf(consumer: Inspected, library: Inspected): LinkSpec[] {
  const uses = usesIn(consumer);
  const link = { repo: library.spec.name, isByPath: uses.some((use) => isByPath(use, library)) };
  if (link.isByPath) return [link];

  const isDeclared = uses.some((use) => packageMeant(use, library));
  const named = consumer.spec.settings.links;
  if (!named) return isDeclared ? [link] : [];
  if (!named.some((entry) => means(entry, consumer.spec, library.spec))) return [];
  if (isDeclared || undeclaredPackages(consumer, library).length > 0) return [link];
  throw badSetting(
    `links in the ${REPO_SETTINGS_FILE} of ${consumer.spec.name}`,
    `${link.repo} has no npm, Python, Go or Cargo package of a kind that ${consumer.spec.name} has a manifest for, so it cannot be linked. Remove it.`,
  );
}

/** Follows the links from the last repo of `trail`. */
function refuseCycle(repos: RepoSpec[], trail: string[]): void {
  for (const { repo } of repos.find(({ name }) => name === trail.at(-1))?.links ?? []) {
    if (!trail.includes(repo)) {
      refuseCycle(repos, [...trail, repo]);
      continue;
    }
    throw new Refusal(
      "link-cycle",
      `These repos depend on each other, so none can be released first: ${[...trail.slice(trail.indexOf(repo)), repo].join(" needs ")}. ` +
        `In the ${REPO_SETTINGS_FILE} of the one to release first, set "links" to a list without the other, such as [].`,
    );
  }
}

const linkNotices = ({ name, links = [] }: RepoSpec): string[] =>
  links.map(
    ({ repo }) =>
      `${name} is linked to ${repo}. If the work changes ${repo}, then ${name} is tested against that unreleased code, and its pull request is a draft.`,
  );

/** A committed `links` also applies to work on the consumer alone, so this is no fault. */
function unknownNameNotices(consumer: RepoSpec, repos: RepoSpec[]): string[] {
  const unknown = consumer.settings.links?.filter((entry) => !repos.some((repo) => means(entry, consumer, repo)));
  return (unknown ?? []).map(
    (entry) =>
      `"links" of ${consumer.name} names ${entry}, which is not another repo of this work (${listOf(repos.map(({ name }) => name))}), ` +
      "so its released version is used. To link it, add its checkout with --repo.",
  );
}
