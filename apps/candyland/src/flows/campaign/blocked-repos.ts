import { type Commitment, Reason } from "@candyland/contracts";
import { z } from "zod";
import type { CampaignContext, Context } from "../context.ts";
import { binds } from "../shared/evidence/commitments.ts";
import { type Child, readChildren } from "./state.ts";

/** A repo whose work cannot be reviewed yet. The campaign delivers the others meanwhile. */
const BlockedRepo = z.object({
  repo: z.string(),
  /** A child has yet to finish there, the landed work does not pass, or it cannot be checked or published. */
  cause: z.enum(["child", "red", "environment"]),
  reason: Reason,
});
export type BlockedRepo = z.infer<typeof BlockedRepo>;

export const isUnfinished = ({ state }: Child): boolean => state === "pending" || state === "launched";

const mayChange = ({ planned }: Child, repo: string) => binds(planned, repo);

/** The repos in which work has landed, and no child has more to do. */
export const finishedRepos = (repos: string[], children: Child[]): string[] =>
  repos.filter((repo) => {
    const own = children.filter((child) => mayChange(child, repo));
    return own.some(({ state }) => state === "landed") && !own.some(isUnfinished);
  });

/** Whether a commitment cannot be met before one of these repos is unblocked. */
export const awaitsBlocked = ({ repo }: Pick<Commitment, "repo">, blocked: BlockedRepo[]): boolean =>
  blocked.some((other) => (repo ?? other.repo) === other.repo);

/**
 * Runs the steps of `task` for one repo. If they are blocked, it adds the repo to `blocked` and returns nothing. With no
 * other repo to go on with, a block is the campaign's own, and `resume` continues where it came.
 */
export async function unlessBlocked<T>(
  campaign: Context,
  repo: string,
  blocked: BlockedRepo[],
  task: () => Promise<T>,
): Promise<T | undefined> {
  if (campaign.writable.length === 1) return task();
  const outcome = await campaign.catchBlocked(async () => ({ kind: "done" as const, result: await task() }));
  if (outcome.kind === "done") return outcome.result;
  blocked.push({ repo, cause: "environment", reason: outcome.reason });
  return undefined;
}

/** The repos in which a child is blocked, or waits for one that is. */
export async function readBlockedByChildren(campaign: CampaignContext): Promise<BlockedRepo[]> {
  const unfinished = (await readChildren(campaign)).filter(isUnfinished);
  const repos = campaign.writable.filter((repo) => unfinished.some((child) => mayChange(child, repo)));
  const reasonIn = (repo: string): Reason => {
    const launched = unfinished.flatMap((child) => (mayChange(child, repo) && child.childId) || []);
    const blocked = launched.map((id) => campaign.children.status(id)).find(({ status }) => status === "blocked");
    return blocked?.reason
      ? { code: blocked.reason.code, message: `${blocked.id}: ${blocked.reason.message}` }
      : { code: "child-unfinished", message: "It waits for a part that has not finished." };
  };
  return campaign.step("blocked-repos", z.array(BlockedRepo), () =>
    repos.map((repo) => ({ repo, cause: "child" as const, reason: reasonIn(repo) })),
  );
}
