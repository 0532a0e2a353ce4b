import type { Phase } from "@candyland/contracts";
import { type Change, headsOf, type RepoStates } from "../../../workspace/repo-states.ts";
import type { RunContext } from "../../context.ts";
import type { Delivery } from "../delivery/base-moves.ts";
import type { Ended } from "../endings.ts";
import { type IntentRequest, type Judged, reviewIntent } from "../evidence/intent-review.ts";
import type { Task } from "../task-state.ts";
import { hasNewWords, listen, stopListening } from "../told.ts";
import { noteChangedUsersFiles } from "../users-edits.ts";
import { awaitApproval } from "./approval.ts";
import { integrate } from "./integrate.ts";
import { type Reviewed, review } from "./review.ts";
import { rework } from "./rework.ts";
import { hasUsersCommits, takeInUsersCommits } from "./users-commits.ts";

/** Where a run's work goes: a new pull request, the branch of an open one, or a campaign's branch. */
export interface Target<Proposal = void> {
  /** Starts a pass by taking in what has happened to the target since the last. */
  update(pass: RunContext, states: RepoStates, number: number): Promise<Updated | NoChange | Ended>;
  /** Whether work that is identical to its base still changes the target, as it does a pull request's branch. */
  acceptsEmptyDiff: boolean;
  /** What else the work is judged against before it is delivered, besides its own commitments. */
  readIntent?(pass: RunContext): Promise<IntentRequest | null>;
  /** Prepares what a delivery would publish besides the commit, so that a person can approve that too. */
  propose(pass: RunContext, work: Approvable): Promise<Proposal>;
  /** `moves` is how many earlier passes were outdated by a move of the target. */
  deliver(pass: RunContext, reviewed: Reviewed, moves: number): Promise<Delivery>;
}

export interface Updated {
  kind: "updated";
  states: RepoStates;
  /** Whether the bases are to be fetched and merged. */
  mergeBases: boolean;
  /** Whether the update took more than clean merges, so that an earlier review no longer holds. */
  isEdited: boolean;
}

export interface NoChange {
  kind: "no-change";
}

export interface Approvable {
  reviewed: Reviewed;
  judged: Judged | undefined;
}

export interface Delivered<Proposal = unknown> extends Approvable {
  kind: "delivered";
  proposal: Proposal;
}

/**
 * The pipeline that takes built work to its target: integrate, check, review, approve, deliver.
 * If the target moves meanwhile, or the user says or commits more, the work takes another pass.
 */
export async function reviewAndDeliver<Proposal>(
  run: RunContext,
  built: { states: RepoStates; tasks: Task[] },
  target: Target<Proposal>,
): Promise<Delivered<Proposal> | NoChange | Ended> {
  const isEmpty = ({ changed }: Change) => changed.length === 0 && !target.acceptsEmptyDiff;
  let { states } = built;

  for (let number = 1, moves = 0; ; number++) {
    const pass = run.scope(`pass-${number}`);
    await listen(pass);
    if (number > 1) await enterPhase(pass, "Integrate");
    const takenIn = await takeInUsersCommits(pass.scope("take-in"), states);
    if (takenIn.kind === "ended") return takenIn;
    const updated = await target.update(pass, takenIn.states, number);
    if (updated.kind !== "updated") return updated;

    const integrated = await integrate(pass.scope("integrate"), { ...updated, tasks: built.tasks });
    if (integrated.kind === "ended") return integrated;
    const candidate = await rework(pass.scope("rework"), integrated);
    if (candidate.kind === "ended") return candidate;
    if (isEmpty(candidate)) return { kind: "no-change" };

    await enterPhase(pass, "Review");
    const reviewed = await review(pass.scope("review"), candidate, number > 1 && !updated.isEdited && !takenIn.hasNew);
    if (reviewed.kind === "ended") return reviewed;
    if (isEmpty(reviewed)) return { kind: "no-change" };
    const intent = await target.readIntent?.(pass);
    const judged = intent ? await reviewIntent(pass.scope("intent"), reviewed, intent) : undefined;
    if (judged?.kind === "ended") return judged;

    await noteChangedUsersFiles(pass, reviewed.states);
    await enterPhase(pass, "PR");
    const proposal = await target.propose(pass, { reviewed, judged });
    states = reviewed.states;
    if (await hasUsersCommits(pass.scope("before-approval"))) continue;
    await awaitApproval(pass, headsOf(states), reviewed.heard);
    if (await hasNewWords(pass, reviewed.heard)) continue;
    if (await hasUsersCommits(pass.scope("after-approval"))) continue;

    const delivery = await target.deliver(pass.scope("deliver"), reviewed, moves);
    if (delivery === "outdated") moves++;
    else if (await stopListening(pass, reviewed.heard)) return { kind: "delivered", reviewed, judged, proposal };
  }
}

export const enterPhase = (run: RunContext, phase: Phase): Promise<void> =>
  run.record(`phase-${phase}`, () => run.store.setPhase(phase));
