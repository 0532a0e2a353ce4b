import type { Ending } from "../../engine/execution.ts";
import { isUnderCampaign } from "../../lineage.ts";
import type { RunContext } from "../context.ts";
import { approveAndDeliver } from "../shared/pipeline/approve-and-deliver.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { runEnding } from "./ending.ts";
import type { Executor } from "./executor.ts";
import { applySavedWork } from "./saved-work.ts";
import { runSolo } from "./solo.ts";
import { campaignBranchTarget, pullRequestTarget } from "./targets.ts";

/** One instruction, from a fresh base to a reviewed pull request. */
export async function runFlow(run: RunContext, executor: Executor): Promise<Ending> {
  const start = await applySavedWork(run, await prepareRepos(run));
  if (start.kind === "ended") return start.ending;
  if (run.spec.role) return runSolo(run, run.spec.role, start);
  if (run.work.autonomyLevel === "L1") return executor.plan(run, start);

  const built = await executor.build(run, start);
  if (built.kind === "ended") return built.ending;

  const target = isUnderCampaign(run.work) ? campaignBranchTarget : pullRequestTarget;
  return runEnding(run, built, await approveAndDeliver(run, built.firstPass, target, executor.review));
}
