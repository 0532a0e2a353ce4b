import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import type { RunContext } from "../context.ts";
import { Ended } from "../shared/endings.ts";
import { firstPass, integrateAndReview, PassResult, type Unreviewed } from "../shared/pipeline/pass.ts";
import { Built, build } from "./build.ts";
import { reportPlan } from "./planning/plan.ts";
import type { Start } from "./saved-work.ts";
import { ownBranch } from "./targets.ts";

export const BuildResult = z.discriminatedUnion("kind", [Built.extend({ firstPass: PassResult }), Ended]);

/**
 * Does the part of a run that needs agents and checks, and nothing of the user's: no checkout, remote or approval.
 * Only JSON goes in and comes out, so it can be done on another machine.
 */
export interface Executor {
  plan(run: RunContext, start: Start): Promise<Ending>;
  /** The first pass comes with it, so that a worker gets to a reviewed result while the sidecar sleeps. */
  build(run: RunContext, start: Start): Promise<z.infer<typeof BuildResult>>;
  review(pass: RunContext, work: Unreviewed): Promise<PassResult>;
}

export const localExecutor: Executor = {
  plan: reportPlan,
  async build(run, start) {
    const built = await build(run, start);
    return built.kind === "ended" ? built : { ...built, firstPass: await firstPass(run, built, ownBranch) };
  },
  review: integrateAndReview,
};
