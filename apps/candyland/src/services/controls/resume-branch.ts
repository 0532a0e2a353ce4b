import type { Control } from "@candyland/contracts";
import { patternForRuns } from "../../config/settings/branch-name.ts";
import { badInput, Refusal } from "../../errors.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { requireUsableBranch } from "../launch/repo/branch-name.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { affectedBy, type SettingsNeeds } from "./resume-settings.ts";

/** Refuses a new name that could have no effect, or that a launch would refuse. */
export async function requireRenamable(
  deps: SettingsNeeds & RepoNeeds,
  target: WorkRow,
  control: Control,
  branch: string,
) {
  if (control !== "resume") throw badInput("branch: only a resume takes one.");
  if (affectedBy(deps, target).length === 0)
    throw new Refusal("wrong-status", `${target.id} is ${target.status}. Only paused or blocked work takes --branch.`);

  const { work, spec } = new WorkStore(deps.store, target).publisher();
  const published = new WorkStore(deps.store, work);
  const names = spec.repos.map(({ name }) => spec.pr?.branch ?? published.publishedBranch(name));
  if (names.every(Boolean)) throw badInput(`--branch: ${work.id} is on the branch ${names[0]} already, and keeps it.`);
  const { workspaces } = openRepos(deps, work);
  for (const repo of workspaces.repos.filter(({ name }) => !published.publishedBranch(name))) {
    // The logins may be lost until this very resume. A name that turns out to be taken then gets a number.
    const listings = await Promise.allSettled([repo.branchTips("remote"), repo.branchTips("checkout")]);
    const existing = listings.flatMap((listing) => (listing.status === "fulfilled" ? [...listing.value.keys()] : []));
    requireUsableBranch(repo.spec, existing, branch, work.kind === "quest");
  }
}

/** Returns the ids of the work whose flow must start over. Nothing that it has built, checked or had approved is lost. */
export function renameBranch(deps: SettingsNeeds, target: WorkRow, branch: string): string[] {
  const { store } = deps;
  const { work: publisher } = new WorkStore(store, target).publisher();
  const runs = publisher.kind === "quest" ? affectedBy(deps, target).filter(({ kind }) => kind === "run") : [];
  const patterns = new Map([[publisher.id, branch], ...runs.map(({ id }) => [id, patternForRuns(branch)] as const)]);
  store.transactions.run(() => {
    for (const [id, pattern] of patterns) {
      store.work.reviseSpec(id, { ...store.work.input(id).spec, branch: pattern });
      // A hook may have put a part of the old name in the message.
      new WorkStore(store, store.work.get(id)).outdateCommits();
    }
    new WorkStore(store, target).repeatNotice(`What is not yet published now goes to the branch ${branch}.`);
  });
  return [...patterns.keys()];
}
