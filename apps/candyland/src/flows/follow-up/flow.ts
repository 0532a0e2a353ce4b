import type { Ending } from "../../engine/execution.ts";
import type { FollowUpContext } from "../context.ts";
import { type Built, build } from "../run/build.ts";
import { runEnding } from "../run/ending.ts";
import { reportPlan } from "../run/planning/plan.ts";
import { applySavedWork, type Start } from "../run/saved-work.ts";
import { shortfallOf } from "../shared/evidence/shortfall.ts";
import { approveAndDeliver } from "../shared/pipeline/approve-and-deliver.ts";
import { enterPhase, firstPass, integrateAndReview } from "../shared/pipeline/pass.ts";
import { postLostProofs, whyProofsAreLost } from "./earlier-commitments.ts";
import { updateText } from "./pr-body.ts";
import { answerComments, postEvidence, postVerdicts } from "./replies.ts";
import { PR_CLOSED, PrBranchTarget } from "./target.ts";

/** A run on a pull request's own branch: the same build, checks and review, and then a push to that branch. */
export async function followUpFlow(run: FollowUpContext): Promise<Ending> {
  const target = new PrBranchTarget(run);
  const states = await target.start();
  if (!states) return PR_CLOSED.ending;
  const fresh: Start = { kind: "start", states, notes: [] };
  const start = run.spec.from ? await applySavedWork(run.scope("retried"), states) : fresh;
  if (start.kind === "ended") return start.ending;
  if (run.work.autonomyLevel === "L1") return reportPlan(run, start);

  const ending = await buildAndPush(run, target, start);
  if (ending !== PR_CLOSED.ending) await answerComments(run.scope("replies"), target, states, ending);
  return ending;
}

async function buildAndPush(run: FollowUpContext, target: PrBranchTarget, start: Start): Promise<Ending> {
  const { events } = target.pr;
  const isOnlyConflict = events.length > 0 && events.every(({ kind }) => kind === "conflict");
  const built = isOnlyConflict ? await skipBuild(run, start) : await build(run, start);
  if (built.kind === "ended") return built.ending;

  const result = await approveAndDeliver(run, await firstPass(run, built, target), target, integrateAndReview);
  if (result.kind !== "delivered") return runEnding(run, built, result);

  await postEvidence(run, target, result.reviewed);
  if (result.judged) await postVerdicts(run, target, result.judged);
  const earlier = result.proposal;
  await postLostProofs(run, target, earlier);
  await updateText(run, target, { ...result, earlier });
  const lost = result.judged ? shortfallOf(run, result.judged.assessment) : whyProofsAreLost(run, earlier);
  // A commitment that the campaign left partly met is not this run's to finish.
  return lost && lost.code !== "commitment-partial"
    ? { status: "partial", reason: lost }
    : runEnding(run, built, result);
}

/** A conflict alone needs no plan, since the pipeline merges the base in. */
async function skipBuild(run: FollowUpContext, { states }: Start): Promise<Built> {
  await enterPhase(run, "Integrate");
  return { kind: "built", states, tasks: [], cap: null };
}
