import type { Phase } from "@candyland/contracts";
import { z } from "zod";
import { type Change, RepoStates } from "../../../workspace/repo-states.ts";
import type { RunContext } from "../../context.ts";
import { Ended } from "../endings.ts";
import { Task } from "../task-state.ts";
import { listen } from "../told.ts";
import { integrate } from "./integrate.ts";
import { Reviewed, review } from "./review/review.ts";
import { rework } from "./review/rework.ts";
import { takeInUsersCommits } from "./users-commits.ts";

/* A pass takes built work through integration, the checks and the review. */

/** What a pass needs to know of where the work goes. */
export interface PassTarget {
  /** Takes in what has happened to the target since the last pass. */
  update(pass: RunContext, states: RepoStates, number: number): Promise<Updated | NoChange | Ended>;
  /** Whether work that is identical to its base still changes the target, as it does a pull request's branch. */
  acceptsEmptyDiff: boolean;
}

export interface Updated {
  kind: "updated";
  states: RepoStates;
  /** Whether the bases are to be fetched and merged. */
  mergeBases: boolean;
  /** Whether the update took more than clean merges, so that an earlier review no longer holds. */
  isEdited: boolean;
}

export const Unreviewed = z.object({
  kind: z.literal("unreviewed"),
  states: RepoStates,
  tasks: z.array(Task),
  mergeBases: z.boolean(),
  acceptsEmptyDiff: z.boolean(),
  /** Whether the last review still holds if only clean merges follow. */
  wasReviewed: z.boolean(),
});
export type Unreviewed = z.infer<typeof Unreviewed>;

const NoChange = z.object({ kind: z.literal("no-change") });
export type NoChange = z.infer<typeof NoChange>;

export const PassResult = z.discriminatedUnion("kind", [Reviewed, NoChange, Ended]);
export type PassResult = z.infer<typeof PassResult>;

type Work = Pick<Unreviewed, "states" | "tasks">;

export async function firstPass(run: RunContext, built: Work, target: PassTarget): Promise<PassResult> {
  const pass = run.scope("pass-1");
  const begun = await beginPass(pass, built, target, 1);
  return begun.kind === "unreviewed" ? integrateAndReview(pass, begun) : begun;
}

/** Takes in the user's own commits, and what has happened to the target. */
export async function beginPass(
  pass: RunContext,
  work: Work,
  target: PassTarget,
  number: number,
): Promise<Unreviewed | NoChange | Ended> {
  await listen(pass);
  if (number > 1) await enterPhase(pass, "Integrate");
  const takenIn = await takeInUsersCommits(pass.scope("take-in"), work.states);
  if (takenIn.kind === "ended") return takenIn;
  const updated = await target.update(pass, takenIn.states, number);
  if (updated.kind !== "updated") return updated;

  const { states, mergeBases, isEdited } = updated;
  const { acceptsEmptyDiff } = target;
  const wasReviewed = number > 1 && !isEdited && !takenIn.hasNew;
  return { kind: "unreviewed", states, tasks: work.tasks, mergeBases, acceptsEmptyDiff, wasReviewed };
}

export async function integrateAndReview(pass: RunContext, work: Unreviewed): Promise<PassResult> {
  const isEmpty = ({ changed }: Change) => changed.length === 0 && !work.acceptsEmptyDiff;
  const integrated = await integrate(pass.scope("integrate"), work);
  if (integrated.kind === "ended") return integrated;
  const candidate = await rework(pass.scope("rework"), integrated);
  if (candidate.kind === "ended") return candidate;
  if (isEmpty(candidate)) return { kind: "no-change" };

  await enterPhase(pass, "Review");
  const reviewed = await review(pass.scope("review"), candidate, work.wasReviewed);
  return reviewed.kind === "reviewed" && isEmpty(reviewed) ? { kind: "no-change" } : reviewed;
}

export const enterPhase = (run: RunContext, phase: Phase): Promise<void> =>
  run.record(`phase-${phase}`, () => run.store.setPhase(phase));
