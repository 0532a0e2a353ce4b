import type { WrittenPr } from "@candyland/contracts";
import { z } from "zod";
import { commitStyleOf, splitMessage, styledSubject } from "../../../config/settings/commit-style.ts";
import { readPart } from "../../../text/pr-body-parts.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { pushesTo } from "../delivery/published-branch.ts";
import { duplicateNames, unknownNames } from "../jobs/report-problems.ts";

/* The last reviewer writes each pull request's title and description, since no other agent sees the final diff. */

/** A pull request that a reviewer is asked to write. */
export interface PrToWrite {
  repo: string;
  /** Its description, if it is open already. */
  current?: string;
}

/** The repos among `changed` in which this work opens a pull request. */
const reposWithPr = (context: Context, changed: string[]): string[] =>
  context.spec.verifies ? [] : changed.filter((name) => pushesTo(context, context.repo(name)));

/** On an open pull request, only a description that Candyland posted and nobody has edited is written again. */
export async function prsToWrite(context: Context, changed: string[]): Promise<PrToWrite[]> {
  const { pr } = context.spec;
  const repos = reposWithPr(context, changed);
  if (!pr) return repos.map((repo) => ({ repo }));

  const [repo] = repos;
  const hosted = repo && context.repo(repo).spec.hosted;
  if (!repo || !hosted) return [];
  const current = await context.step("description", z.string().nullable(), async () => {
    const own = readPart((await context.forge.conversations.readPr(hosted, pr.number)).description, "description");
    return own && !own.isEdited ? own.text : null;
  });
  return current === null ? [] : [{ repo, current }];
}

export const briefFieldFor = (wanted: PrToWrite[]) => (wanted.length > 0 ? { pullRequestsToWrite: wanted } : {});

/** A text that is lacking is no fault, since good work must still ship. */
export function writtenPrProblems(context: Context, wanted: PrToWrite[], given: WrittenPr[] = []): string[] {
  if (wanted.length > 1 && given.some(({ repo }) => repo === undefined))
    return [`Give each entry of pullRequests its repo: ${wanted.map(({ repo }) => repo).join(", ")}.`];
  const names = given.flatMap(({ repo }) => repo ?? []);
  const known = context.repos.map(({ name }) => name);
  return wanted.length > 0 ? [...unknownNames(names, known), ...duplicateNames(names)] : [];
}

/** What an earlier review wrote goes in any case, since it described another diff. */
export function saveWrittenPrs({ store }: Context, wanted: PrToWrite[], given: WrittenPr[] = []): void {
  for (const { repo } of wanted) {
    const own = given.find((one) => (one.repo ?? repo) === repo);
    store.updateRepo(repo, { writtenPr: own ? { title: own.title, description: own.description } : null });
  }
}

/** The user's title, or else the reviewer's in the repo's style. */
export async function titleOf(context: Context, repo: Repo, commit: string): Promise<string> {
  const { spec, store, forge, redactor } = context;
  const written = store.repo(repo.name)?.writtenPr?.title ?? (await fallbackTitle(context, repo, commit));
  const title = spec.title ?? styledSubject(written, { ...commitStyleOf(repo.spec), subjectLength: undefined });
  return redactor.redactSuspected(forge.escapePlainText(repo.spec.hosted, redactor.redactSuspected(title)));
}

/** The work's own title may be a long instruction that was cut, or a quest's list. A run's commit has a whole subject. */
async function fallbackTitle({ work }: Context, { commits }: Repo, commit: string): Promise<string> {
  const isWhole = !/…$|\(and \d+ more\)$/.test(work.title);
  if (work.kind !== "run" || isWhole) return work.title;
  const own = (await commits.between([`${commit}^`], commit)).at(-1);
  return own ? splitMessage(own.message).subject : work.title;
}
