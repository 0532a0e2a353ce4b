import type { Assessment, CheckResult } from "@candyland/contracts";
import { code, inline, table } from "../../../text/markdown.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type CheckedChange, whyUnverified } from "../evidence/check-results.ts";
import { consumerChecksOf } from "../evidence/consumers.ts";
import { countOfHidden, isHidden, mayShow, nameIn, shownIn } from "./audience.ts";
import type { Block } from "./blocks.ts";
import { commitmentDetails, commitmentList, observationList, oldTestFailures } from "./commitments-section.ts";
import { creditsLine } from "./credits.ts";

export interface AssessedChange extends CheckedChange {
  assessment: Assessment;
}

interface EvidenceOptions {
  /** Goes at the end of the folded details. */
  reviewSummary?: Block;
  /** Follows that. */
  request?: Block;
}

const TABLE_CHARACTERS = 3000;

const results: Record<CheckResult["status"], string> = {
  green: "passed",
  flaky: "flaky: failed once, then passed",
  red: "**failed**",
  "red-on-base": "**failed**, as it does on the base",
};

/** What Candyland observed of one repo's commit. All that speaks against the change is outside the fold. */
export async function evidenceOf(
  context: Context,
  change: AssessedChange,
  repo: string,
  { reviewSummary, request }: EvidenceOptions = {},
): Promise<Block[]> {
  const assessment = shownIn(context, change.assessment, repo);
  const hiddenCount = change.assessment.commitments.length - assessment.commitments.length;
  const gap = await whyUnverified(context, change, repo);
  return [
    `## Checked by Candyland at ${stateOf(change.states, repo).head.slice(0, 12)}`,
    "AI agents wrote and reviewed this change. Candyland, the program that ran them, checked each thing asked for (a commitment).",
    creditsLine(context, repo),
    observationList(assessment),
    commitmentList(assessment, repo),
    ...countOfHidden(hiddenCount, "commitment"),
    ...oldTestFailures(context, assessment, repo),
    gap !== undefined && `**Unverified:** ${inline(gap)}`,
    ...checkTables(context, change, repo),
    {
      summary: "The evidence in full",
      blocks: [
        ...commitmentDetails(context, assessment, repo),
        mayShow(context, undefined, repo) && reviewSummary,
        request,
      ],
    },
  ];
}

/** The results of the repo's checks, and of its unchanged consumers'. */
function checkTables(context: Context, change: CheckedChange, repo: string): Block[] {
  const rows = change.checks
    .filter((check) => check.repo === repo)
    .map(({ command, status }) => [code(command), results[status]]);
  const consumerRows = consumerChecksOf(context, change, repo).map(({ repo: consumer, command, status }) => [
    nameIn(context, consumer, repo),
    isHidden(context, consumer, repo) ? "not shown" : code(command),
    results[status],
  ]);
  return [
    rows.length > 0 && table(["Check", "Result"], rows, TABLE_CHARACTERS),
    consumerRows.length > 0 &&
      table(["Repo that depends on this", "Check", "Result with this change"], consumerRows, TABLE_CHARACTERS),
  ];
}
