import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { REPO_SETTINGS_FILE } from "../../config/settings/repo-settings.ts";
import { badSetting } from "../../config/settings/settings-file.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Refusal } from "../../errors.ts";
import { listOf } from "../../text/strings.ts";
import type { Root } from "../clone/root.ts";
import { isByPath, packageMeant, type RepoManifests, readManifests, undeclaredPackages, usesIn } from "./manifests.ts";

type Inspected = RepoManifests & { spec: RepoSpec };

/** Why a repo needs another. To break a cycle, needs are given up in this order. One that `links` names never is. */
const FOUND_CAUSES = ["development", "runtime", "path"] as const;

interface Need {
  consumer: string;
  library: string;
  cause: (typeof FOUND_CAUSES)[number] | "named";
}

/** Adds to each repo the others that it depends on, and says so. Throws if those that `links` names cannot be linked. */
export async function findLinks(
  specs: RepoSpec[],
  rootOf: (repo: RepoSpec) => Promise<Root>,
): Promise<{ repos: RepoSpec[]; notices: string[] }> {
  const inspect = async (spec: RepoSpec) => ({ spec, ...(await readManifests(spec.path, await rootOf(spec))) });
  const inspected = specs.length > 1 ? await Promise.all(specs.map(inspect)) : [];
  const needs = inspected.flatMap((consumer) =>
    inspected.flatMap((library) => {
      const cause = library === consumer ? undefined : causeOfNeed(consumer, library);
      return cause ? { consumer: consumer.spec.name, library: library.spec.name, cause } : [];
    }),
  );
  const kept = withoutCycles(needs);
  const repos = specs.map((spec) => {
    const own = kept.filter(({ consumer }) => consumer === spec.name);
    const links = own.map(({ library, cause }) => ({ repo: library, isByPath: cause === "path" }));
    return { ...spec, links: links.length > 0 ? links : undefined };
  });
  const notices = [
    ...needs.map((need) => (kept.includes(need) ? linkedNotice(need) : cycleNotice(need))),
    ...repos.flatMap((repo) => unknownNameNotices(repo, repos)),
  ];
  return { repos, notices };
}

/** An entry of `links` is a repo's name, or the path of its checkout from the consumer's. */
function means(entry: string, consumer: RepoSpec, library: RepoSpec): boolean {
  const path = resolve(consumer.path, entry);
  return library !== consumer && (entry === library.name || (existsSync(path) && realpathSync(path) === library.path));
}

/** `links` replaces what the manifests show, except for a path, without which the consumer cannot be set up at all. */
function causeOfNeed(consumer: Inspected, library: Inspected): Need["cause"] | undefined {
  if (usesIn(consumer).some((use) => isByPath(use, library))) return "path";
  const uses = usesIn(consumer).filter((use) => packageMeant(use, library));
  const named = consumer.spec.settings.links;
  if (!named) {
    if (uses.length === 0) return undefined;
    return uses.every(({ dependency }) => dependency.isForDevelopment) ? "development" : "runtime";
  }
  if (!named.some((entry) => means(entry, consumer.spec, library.spec))) return undefined;
  if (uses.length > 0 || undeclaredPackages(consumer, library).length > 0) return "named";
  throw badSetting(
    `links in the ${REPO_SETTINGS_FILE} of ${consumer.spec.name}`,
    `${library.spec.name} has no npm, Python, Go or Cargo package of a kind that ${consumer.spec.name} has a manifest for, ` +
      "so it cannot be linked. Remove it.",
  );
}

function withoutCycles(needs: Need[]): Need[] {
  const kept = FOUND_CAUSES.reduce(
    (left, cause) => left.filter((need) => need.cause !== cause || !isInCycle(need, left)),
    needs,
  );
  const cycle = kept.filter((need) => isInCycle(need, kept)).map((need) => `${need.consumer} needs ${need.library}`);
  if (cycle.length === 0) return kept;
  throw new Refusal(
    "link-cycle",
    `By their "links", ${listOf(cycle)}, so none can be released first. Remove the entry from the ${REPO_SETTINGS_FILE} of the one to release first.`,
  );
}

function isInCycle({ consumer, library }: Need, needs: Need[]): boolean {
  const reached = new Set([library]);
  for (const repo of reached) for (const need of needs) if (need.consumer === repo) reached.add(need.library);
  return reached.has(consumer);
}

const linkedNotice = ({ consumer, library }: Need) =>
  `${consumer} is linked to ${library}. If the work changes ${library}, then ${consumer} is tested against that ` +
  "unreleased code, and its pull request is a draft.";

const cycleNotice = ({ consumer, library }: Need) =>
  `${consumer} is not linked to ${library}, since they depend on each other, so it does not see this work's changes there. ` +
  `To choose which way they are linked, set "links" in the consumer's ${REPO_SETTINGS_FILE}.`;

/** A committed `links` also applies to work on the consumer alone, so this is no fault. */
function unknownNameNotices(consumer: RepoSpec, repos: RepoSpec[]): string[] {
  const unknown = consumer.settings.links?.filter((entry) => !repos.some((repo) => means(entry, consumer, repo)));
  return (unknown ?? []).map(
    (entry) =>
      `"links" of ${consumer.name} names ${entry}, which is not another repo of this work (${listOf(repos.map(({ name }) => name))}), ` +
      "so its released version is used. To link it, add its checkout with --repo.",
  );
}
