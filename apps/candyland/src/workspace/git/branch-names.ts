import { Blocked } from "../../errors.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { outputOf } from "./git.ts";

/** The tip of each branch, by its name. */
export type BranchTips = Map<string, string>;

export const tipsIn = (listing: string): BranchTips =>
  new Map([...listing.matchAll(/^(\w+)\s+refs\/heads\/(.+)$/gm)].map(([, tip = "", name = ""]) => [name, tip]));

export const localBranches = async ({ git }: ClonedRepo["checkout"]): Promise<BranchTips> =>
  tipsIn(await git.read(["for-each-ref", "--format=%(objectname) %(refname)", "refs/heads/"]));

export async function remoteBranches({ clone, spec }: ClonedRepo): Promise<BranchTips> {
  if (!spec.remote) return new Map();
  const listed = await clone.git.online(["ls-remote", "--heads", "--", spec.remote]);
  if (listed.code !== 0) throw new Blocked("fetch-failed", `${spec.remote} could not be read: ${outputOf(listed)}`);
  return tipsIn(listed.stdout);
}
