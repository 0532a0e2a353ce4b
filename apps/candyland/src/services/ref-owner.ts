import type { RepoSpec } from "../config/settings/spec.ts";
import { campaignBranchOf } from "../lineage.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import type { RefOwner } from "../workspace/storage/work-refs.ts";
import { takeoverBranchOf } from "../workspace/takeover/takeover-branch.ts";

/** What tells the refs of a piece of work from the others in one repo's clone. */
export function refOwnerOf(store: Store, work: WorkRow, { name, remote, base }: RepoSpec): RefOwner {
  const branch = store.repos.ofWork(work.id).find((row) => row.name === name)?.branch;
  const local = work.kind === "campaign" ? campaignBranchOf(work) : takeoverBranchOf(work.id);
  // A pull request from a fork may have a branch with the name of the base.
  const pushed = remote && branch && branch !== base ? [`${remote}/${branch}`] : [];
  return { id: work.id, branches: [`checkout/${local}`, ...pushed] };
}
