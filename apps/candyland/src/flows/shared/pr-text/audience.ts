import {
  type Assessment,
  type Commitment,
  counted,
  noAssessment,
  type Review,
  type Verdict,
} from "@candyland/contracts";
import { mayPublish } from "../../../config/settings/audience.ts";
import { quotesPrompt } from "../../../text/issue-intent.ts";
import { inline } from "../../../text/markdown.ts";
import type { Context } from "../../context.ts";
import { EARLIER } from "./commitments-section.ts";

/* What the readers of one repo's pull request may learn of the work's other repos. */

/** Whether `other` must not be named or described in the pull request of `repo`. */
export function isHidden({ repos }: Context, other: string, repo: string): boolean {
  const hostedOf = (name: string) => repos.find((one) => one.name === name)?.spec.hosted ?? null;
  return other !== repo && !mayPublish(hostedOf(other), hostedOf(repo));
}

export const hiddenRepos = (context: Context, repo: string): string[] =>
  context.repos.map(({ name }) => name).filter((other) => isHidden(context, other, repo));

/** Whether words about `subject` may be shown. Words that are tied to no repo may be about any. */
export const mayShow = (context: Context, subject: string | null | undefined, repo: string): boolean =>
  subject ? !isHidden(context, subject, repo) : hiddenRepos(context, repo).length === 0;

/** What the pull request of `repo` calls `other`, in Markdown. */
export const nameIn = (context: Context, other: string, repo: string): string =>
  isHidden(context, other, repo) ? "another repo" : inline(other);

/** Stands for the items of a list that may not be shown. */
export const countOfHidden = (count: number, noun: string): string[] =>
  count > 0 ? [`Not shown here: ${counted(count, noun)} that may concern another repo.`] : [];

export const reviewsShownIn = (context: Context, reviews: Review[], repo: string): Review[] =>
  reviews.map((review) => ({
    ...review,
    findings: review.findings.filter((finding) => mayShow(context, finding.repo, repo)),
  }));

/** An assessment with the proofs and citations of `repo` alone, and with no words about a hidden repo. */
export function shownIn(context: Context, assessment: Assessment, repo: string): Assessment {
  const listed = assessment.commitments.filter((one) => !one.repo || mayShow(context, one.repo, repo));
  const hiddenBefore = hiddenAtOpening(context, repo);
  const shown = listed.map((one, n) => {
    const isOpen = mayShow(context, one.repo, repo) && !hiddenBefore.includes(one.statement);
    const label = labelOf(context, one);
    const id = isOpen || label ? one.id : `shared-${n + 1}`;
    const statement = label ?? (isOpen ? one.statement : "A commitment for all the repos");
    const quote = isOpen && one.quote && !quotesPrompt(one.quote) ? one.quote : undefined;
    const renamed = <T extends { commitmentId: string }>(items: T[]) =>
      items.flatMap((item) => (item.commitmentId === one.id ? [{ ...item, commitmentId: id }] : []));
    return {
      commitment: { ...one, id, statement, quote },
      verdicts: renamed(assessment.verdicts).map((verdict) => withOwnEvidence(verdict, repo, isOpen)),
      proofs: renamed(assessment.proofs).filter((proof) => proof.repo === repo),
    };
  });
  const { observations, oldTests } = assessment;
  return {
    commitments: shown.map(({ commitment }) => commitment),
    verdicts: shown.flatMap(({ verdicts }) => verdicts),
    proofs: shown.flatMap(({ proofs }) => proofs),
    oldTests: oldTests.filter((old) => old.repo === repo),
    observations: mayShow(context, undefined, repo) ? observations : countOfHidden(observations.length, "observation"),
  };
}

/** The statements that the pull request opened without. A later push has fewer repos, and takes them for its own. */
function hiddenAtOpening(context: Context, repo: string): string[] {
  const { repos = [], assessment = noAssessment } = context.store.opener(repo) ?? {};
  const own = context.repo(repo).spec;
  const hasHidden = repos.some(({ gitDir, hosted }) => gitDir !== own.gitDir && !mayPublish(hosted, own.hosted));
  return hasHidden ? assessment.commitments.flatMap((one) => (one.repo ? [] : one.statement)) : [];
}

/** The statement of `main` is cut from the instruction, which may be a prompt of Candyland's own. */
function labelOf({ spec }: Context, { id }: Commitment): string | undefined {
  if (id === "main") return spec.pr ? "What was asked of this push" : "The request";
  return id === `${EARLIER}main` ? "The first request" : undefined;
}

function withOwnEvidence(verdict: Verdict, repo: string, keepsNotes: boolean): Verdict {
  const own = verdict.evidence.filter((cited) => !("repo" in cited) || cited.repo === repo);
  if (keepsNotes) return { ...verdict, evidence: own };
  const rest = own.filter(({ kind }) => kind !== "note");
  const notes = countOfHidden(own.length - rest.length, "note").map((text) => ({ kind: "note" as const, text }));
  return { ...verdict, evidence: [...rest, ...notes] };
}
