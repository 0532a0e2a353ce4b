import { headsOf } from "../../../workspace/repo-states.ts";
import type { RunContext } from "../../context.ts";
import type { Delivery } from "../delivery/base-moves.ts";
import type { Ended } from "../endings.ts";
import { type IntentRequest, type Judged, reviewIntent } from "../evidence/intent-review.ts";
import { hasNewWords, stopListening } from "../told.ts";
import { noteChangedUsersFiles } from "../users-edits.ts";
import { awaitApproval } from "./approval.ts";
import { beginPass, enterPhase, type NoChange, type PassResult, type PassTarget, type Unreviewed } from "./pass.ts";
import type { Reviewed } from "./review/review.ts";
import { hasUsersCommits } from "./users-commits.ts";

/** Where a run's work goes: a new pull request, the branch of an open one, or a campaign's branch. */
export interface Target<Proposal = void> extends PassTarget {
  /** What else the work is judged against before it is delivered, besides its own commitments. */
  readIntent?(pass: RunContext): Promise<IntentRequest | null>;
  /** Prepares what a delivery would publish besides the commit, so that a person can approve that too. */
  propose(pass: RunContext, work: Approvable): Promise<Proposal>;
  /** `moves` is how many earlier passes were outdated by a move of the target. */
  deliver(pass: RunContext, reviewed: Reviewed, moves: number): Promise<Delivery>;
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
 * Takes the result of the first pass to its target: approve, then deliver. If the target moves meanwhile, or the user
 * says or commits more, the work takes another pass, in which `review` checks and reviews it again.
 */
export async function approveAndDeliver<Proposal>(
  run: RunContext,
  first: PassResult,
  target: Target<Proposal>,
  review: (pass: RunContext, work: Unreviewed) => Promise<PassResult>,
): Promise<Delivered<Proposal> | NoChange | Ended> {
  let result = first;
  for (let number = 1, moves = 0; result.kind === "reviewed"; number++) {
    const delivery = await deliverOnce(run.scope(`pass-${number}`), result, target, moves);
    if (typeof delivery === "object") return delivery;
    if (delivery === "outdated") moves++;

    const next = run.scope(`pass-${number + 1}`);
    const begun = await beginPass(next, result, target, number + 1);
    result = begun.kind === "unreviewed" ? await review(next, begun) : begun;
  }
  return result;
}

async function deliverOnce<Proposal>(
  pass: RunContext,
  reviewed: Reviewed,
  target: Target<Proposal>,
  moves: number,
): Promise<Delivered<Proposal> | Ended | "outdated" | "changed-by-user"> {
  const { states, heard } = reviewed;
  const intent = await target.readIntent?.(pass);
  const judged = intent ? await reviewIntent(pass.scope("intent"), reviewed, intent) : undefined;
  if (judged?.kind === "ended") return judged;

  await noteChangedUsersFiles(pass, states);
  await enterPhase(pass, "PR");
  const proposal = await target.propose(pass, { reviewed, judged });
  if (await hasUsersCommits(pass.scope("before-approval"))) return "changed-by-user";
  await awaitApproval(pass, headsOf(states), heard);
  if (await hasNewWords(pass, heard)) return "changed-by-user";
  if (await hasUsersCommits(pass.scope("after-approval"))) return "changed-by-user";

  if ((await target.deliver(pass.scope("deliver"), reviewed, moves)) === "outdated") return "outdated";
  return (await stopListening(pass, heard)) ? { kind: "delivered", reviewed, judged, proposal } : "changed-by-user";
}
