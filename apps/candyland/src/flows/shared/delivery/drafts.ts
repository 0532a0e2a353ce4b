import type { Assessment } from "@candyland/contracts";
import { inline } from "../../../text/markdown.ts";
import { readPart } from "../../../text/pr-body-parts.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type CheckedChange, isRedOnBase, whyUnverified } from "../evidence/check-results.ts";
import { consumersBrokenBy } from "../evidence/consumers.ts";
import { whyDraft } from "../evidence/shortfall.ts";

/** What in the evidence and the checks makes the pull request in one repo a draft. Each is a clause, in Markdown. */
export async function draftReasons(
  context: Context,
  change: CheckedChange & { assessment: Assessment },
  repo: string,
): Promise<string[]> {
  const reasons = [
    whyDraft(context, change.assessment, repo),
    isRedOnBase(change.checks, repo) && "a check fails here, as it does on the base.",
    ...consumersBrokenBy(context, change, repo).map(
      (consumer) => `it breaks ${inline(consumer)}, whose checks pass without it. See the checks below.`,
    ),
    (await hasUntestedSource(context, change, repo)) && "it changes program source on which no check ran a test.",
    ...(await context.workspaces.unreleasedLibraries(repo, change.states)).map(
      ({ repo, commit }) =>
        `it was tested against the unreleased commit ${commit} of ${inline(repo)}, and its CI may fail without that. See the merge order.`,
    ),
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

const DRAFT_LABEL = "**Draft:**";

export const draftLines = (reasons: string[]): string[] => reasons.map((reason) => `${DRAFT_LABEL} ${reason}`);

export const draftLinesIn = (body: string): string[] =>
  (readPart(body, "notes")?.text ?? body).split(/\r?\n/).filter((line) => line.startsWith(DRAFT_LABEL));

async function hasUntestedSource(context: Context, change: CheckedChange, repo: string): Promise<boolean> {
  if (!(await whyUnverified(context, change, repo))) return false;
  const own = await context.changeIn(context.repo(repo), stateOf(change.states, repo));
  return (await own.describe()).touchesProgram;
}
