import type { Assessment } from "@candyland/contracts";
import { readPart } from "../../../text/pr-body-parts.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type CheckedChange, isRedOnBase, whyUnverified } from "../evidence/check-results.ts";
import { consumersBrokenBy } from "../evidence/consumers.ts";
import { shortfallsIn } from "../evidence/shortfall.ts";
import { isHidden, nameIn } from "../pr-text/audience.ts";

type Change = CheckedChange & { assessment: Assessment };

/** The reasons that lie in one repo's own commit, so that a later push there can end them, and whether each holds. */
async function ownReasons(context: Context, change: Change, repo: string) {
  const { unproved, missed, oldTestsFail } = shortfallsIn(context, change.assessment, repo);
  const isUntested = await hasUntestedSource(context, change, repo);
  return [
    { holds: unproved, text: "not all that was asked for is proved." },
    { holds: missed, text: "not all that was asked for is built." },
    { holds: oldTestsFail, text: "the base's own tests fail on this code." },
    { holds: isRedOnBase(change.checks, repo), text: "a check fails here, as it does on the base." },
    { holds: isUntested, text: "it changes program source on which no check ran a test." },
  ];
}

/** What in the evidence and the checks makes the pull request in one repo a draft. Each is a clause, in Markdown. */
export async function draftReasons(context: Context, change: Change, repo: string): Promise<string[]> {
  return [
    ...(await ownReasons(context, change, repo)).flatMap(({ holds, text }) => (holds ? text : [])),
    ...consumersBrokenBy(context, change, repo).map(
      (consumer) => `it breaks ${nameIn(context, consumer, repo)}, whose checks pass without it. See the checks below.`,
    ),
    ...(await context.workspaces.unreleasedLibraries(repo, change.states)).map(({ repo: library, commit }) => {
      const which = isHidden(context, library, repo) ? "an unreleased commit" : `the unreleased commit ${commit}`;
      return `it was tested against ${which} of ${nameIn(context, library, repo)}, and its CI may fail without that. See the merge order.`;
    }),
  ];
}

/** The lines that a pull request may have had for an earlier commit, and that are untrue of this one. */
export async function outdatedDraftLines(context: Context, change: Change, repo: string): Promise<string[]> {
  const reasons = await ownReasons(context, change, repo);
  return draftLines(reasons.flatMap(({ holds, text }) => (holds ? [] : text)));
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
