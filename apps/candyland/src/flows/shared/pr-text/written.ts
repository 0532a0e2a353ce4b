import type { ReviewReport } from "@candyland/contracts";
import { z } from "zod";
import { commitStyleOf, splitMessage, styledSubject } from "../../../config/settings/commit-style.ts";
import { readPart } from "../../../text/pr-body-parts.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { pushesTo } from "../delivery/published-branch.ts";
import { duplicateNames, unknownNames } from "../jobs/report-problems.ts";
import { plainText } from "../jobs/verification.ts";
import { hiddenRepos } from "./audience.ts";
import { notesIn } from "./review-notes.ts";

/* The last reviewer writes each pull request's title and description, since no other agent sees the final diff. */

/** The labels of Candyland's own findings, which an agent's claims must not have. */
const LOOKS_OBSERVED = /(#|\*\*|__) *(Checked by Candyland|Candyland observed)/i;

/** A pull request that a reviewer is asked to write. */
interface PrToWrite {
  repo: string;
  /** Its description, if it is open already. */
  current?: string;
  /** The repos that its readers may not see. */
  privateRepos?: string[];
}

function prToWrite(context: Context, repo: string): PrToWrite {
  const privateRepos = hiddenRepos(context, repo);
  return privateRepos.length > 0 ? { repo, privateRepos } : { repo };
}

/** The repos among `changed` in which this work opens a pull request. */
const reposWithPr = (context: Context, changed: string[]): string[] =>
  context.spec.verifies ? [] : changed.filter((name) => pushesTo(context, context.repo(name)));

/** What a reviewer is asked about pull requests. */
export interface PrQuestions {
  pullRequestsToWrite?: PrToWrite[];
  /** The notes of earlier reviews, in a pull request that is open already. */
  openNotes?: string[];
}

type PrAnswers = Pick<ReviewReport, "pullRequests" | "outdatedNotes">;

const OwnText = z.object({ description: z.string().optional(), notes: z.array(z.string()) });

/** On an open pull request, only a description that Candyland posted and nobody has edited is written again. */
export async function prQuestionsFor(context: Context, changed: string[]): Promise<PrQuestions> {
  const { pr } = context.spec;
  const repos = reposWithPr(context, changed);
  const [repo] = repos;
  const hosted = repo && context.repo(repo).spec.hosted;
  if (!repo || !hosted) return {};
  if (!pr) return { pullRequestsToWrite: repos.map((repo) => prToWrite(context, repo)) };

  const { description, notes } = await context.step("own-text", OwnText, async () => {
    const { description: body } = await context.forge.conversations.readPr(hosted, pr.number);
    const own = readPart(body, "description");
    return { description: own?.isEdited ? undefined : own?.text, notes: notesIn(body) };
  });
  return {
    ...(description !== undefined && { pullRequestsToWrite: [{ ...prToWrite(context, repo), current: description }] }),
    ...(notes.length > 0 && { openNotes: notes }),
  };
}

/** A text that is lacking is no fault, since good work must still ship. */
export function writtenPrProblems(context: Context, questions: PrQuestions, report: PrAnswers): string[] {
  const wanted = questions.pullRequestsToWrite ?? [];
  const given = report.pullRequests ?? [];
  if (wanted.length > 1 && given.some(({ repo }) => repo === undefined))
    return [`Give each entry of pullRequests its repo: ${wanted.map(({ repo }) => repo).join(", ")}.`];
  if (given.some(({ description }) => LOOKS_OBSERVED.test(description)))
    return ["Leave out of the description what Candyland checked or observed. It adds that itself."];
  const names = given.flatMap(({ repo }) => repo ?? []);
  const known = context.repos.map(({ name }) => name);
  return wanted.length > 0 ? [...unknownNames(names, known), ...duplicateNames(names)] : [];
}

/** What an earlier review wrote goes in any case, since it described another diff. */
export function saveWrittenPrs({ store }: Context, changed: string[], questions: PrQuestions, report: PrAnswers): void {
  const outdatedNotes = questions.openNotes?.filter((_, n) => report.outdatedNotes?.includes(n));
  for (const repo of changed) {
    const isAsked = questions.pullRequestsToWrite?.some((one) => one.repo === repo);
    const own = isAsked ? report.pullRequests?.find((one) => (one.repo ?? repo) === repo) : undefined;
    store.updateRepo(repo, { writtenPr: { title: own?.title, description: own?.description, outdatedNotes } });
  }
}

/** The user's title, or else the reviewer's in the repo's style. A reviewer's cannot make the pull request a draft. */
export async function titleOf(context: Context, repo: Repo, commit: string): Promise<string> {
  const { spec, store, forge, id } = context;
  const { hosted } = repo.spec;
  const unmarked = (title = "") => (hosted ? forge.dialect(hosted).withoutDraftMark(title) : title);
  const written =
    unmarked(store.repo(repo.name)?.writtenPr?.title) || unmarked(await fallbackTitle(context, repo, commit)) || id;
  const title = spec.title ?? styledSubject(written, { ...commitStyleOf(repo.spec), subjectLength: undefined });
  return plainText(context, repo, title);
}

/** The work's own title may be a long instruction that was cut, or a quest's list. A run's commit has a whole subject. */
async function fallbackTitle({ work }: Context, { commits }: Repo, commit: string): Promise<string> {
  const isWhole = !/…$|\(and \d+ more\)$/.test(work.title);
  if (work.kind !== "run" || isWhole) return work.title;
  const own = (await commits.between([`${commit}^`], commit)).at(-1);
  return own ? splitMessage(own.message).subject : work.title;
}
