import type { PullRequest, Reason, ReviewArea } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import { plural } from "../../text.ts";
import { campaignBranch } from "../campaign-branch.ts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { awaitApproval, endingByChecks, isRedOnBase, ship } from "../delivery.ts";
import { withDiffs } from "../diff-briefing.ts";
import { conflictsWithBase } from "../run/integrate.ts";
import { footingIn } from "../standing.ts";
import { campaignPrBody, describeJudgement, describeLeftOut } from "./campaign-pr.ts";
import type { Judged } from "./intent-review.ts";
import type { Manifest } from "./manifest.ts";
import { understanding } from "./understand.ts";

/** Opens one pull request for each repo of the manifest, unless `heedConflicts` and a base has moved into conflict. */
export async function deliver(
  campaign: Context,
  key: string,
  judged: Judged,
  manifest: Manifest,
  heedConflicts: boolean,
): Promise<"delivered" | "base-moved"> {
  const changed = manifest.shipped.map(({ repo }) => repo);
  if (changed.length === 0) return "delivered";
  const headOf = (repo: string) => footingIn(judged.standing, repo).head;

  const routing = await route(campaign, `${key}/route`, judged);
  await awaitApproval(campaign, key, Object.fromEntries(changed.map((repo) => [repo, headOf(repo)])));
  if (heedConflicts && (await conflictsWithBase(campaign, key, { ...judged, changed }))) return "base-moved";

  const shipments = manifest.shipped.map(({ repo, cutShort, needsWithheld }) => ({
    repo: campaign.repo(repo),
    branch: campaignBranch(campaign),
    commit: headOf(repo),
    draft: cutShort.length > 0 || needsWithheld.length > 0 || isRedOnBase(judged.checks, repo),
    body: (others: PullRequest[]) => campaignPrBody(campaign, { judged, manifest, routing }, repo, others),
  }));
  await ship(campaign, key, shipments);
  return "delivered";
}

/** Where a person should look. If the router gives no answer, the brief's own suggestions stand. */
async function route(
  campaign: Context,
  key: string,
  { standing, changed, brief, verdicts }: Judged,
): Promise<ReviewArea[]> {
  const { commitments, reviewRouting } = brief;
  const outcome = await consult(campaign, key, {
    job: "route",
    purpose: "finishing",
    sight: { standing },
    extras: { verdicts, commitments, reviewRouting, domains: understanding(campaign).domains },
    furnish: (site) => withDiffs(campaign, site, standing, changed),
  });
  const routing =
    outcome.kind === "reported"
      ? outcome.report.areas
      : reviewRouting.filter((area) => area.trim()).map((area) => ({ area, reason: "Named in the brief.", files: [] }));
  await campaign.execution.record(`${key}/kept`, () => campaign.store.campaigns.save(campaign.id, { routing }));
  return routing;
}

export function withholding(campaign: Context, { withheld, missed }: Manifest): Reason {
  const remedy = `Resume for another round, after committing to ${campaignBranch(campaign)} yourself if you like, or stop.`;
  const lines = [
    `Nothing is delivered for ${withheld.join(", ")}. Still missed:`,
    ...missed.map(describeJudgement),
    remedy,
  ];
  return { code: "commitment-missed", message: lines.join("\n") };
}

/** The ending of a campaign that withholds nothing. */
export function endingOf(judged: Judged, { missed, partial, leftOut, shipped }: Manifest, cap: Reason | null): Ending {
  const total = judged.verdicts.length;
  const summary = `${total - missed.length - partial.length} of ${plural(total, "commitment")} satisfied. ${judged.brief.goal}`;
  const status = shipped.length > 0 ? "partial" : "failed";
  if (missed.length > 0) {
    const message = [cap?.message ?? "A cap cut the work short.", "Not built:", ...missed.map(describeJudgement)].join(
      "\n",
    );
    return { status, summary, reason: { code: cap?.code ?? "token-cap", message } };
  }
  if (partial.length > 0) {
    return {
      status,
      summary,
      reason: { code: "commitment-partial", message: ["Partly met:", ...partial.map(describeJudgement)].join("\n") },
    };
  }
  if (leftOut.length > 0) {
    const message = [
      "Every commitment is satisfied, but these did not land whole:",
      ...leftOut.map(describeLeftOut),
    ].join("\n");
    return { status, summary, reason: { code: "children-left-out", message } };
  }
  if (shipped.length > 0) return { ...endingByChecks(judged), summary };
  return { status: "no-change", summary, reason: { code: "no-change", message: "Every commitment was already met." } };
}
