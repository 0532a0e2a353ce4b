import type { Control } from "@candyland/contracts";
import { patternForRuns } from "../../config/settings/branch-name.ts";
import { badInput, Refusal } from "../../errors.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { requireUsableBranch } from "../launch/branch-name.ts";
import { affectedBy, type SettingsNeeds } from "./resume-settings.ts";

/** Refuses a new name that could have no effect. One that turns out to be taken gets a number at delivery. */
export function requireRenamable(deps: SettingsNeeds, target: WorkRow, control: Control, branch: string): void {
  if (control !== "resume") throw badInput("branch: only a resume takes one.");
  if (affectedBy(deps, target).length === 0)
    throw new Refusal("wrong-status", `${target.id} is ${target.status}. Only paused or blocked work takes --branch.`);

  const { work, spec } = new WorkStore(deps.store, target).publisher();
  const published = new WorkStore(deps.store, work);
  const names = spec.repos.map(({ name }) => spec.pr?.branch ?? published.publishedBranch(name));
  if (names.every(Boolean)) throw badInput(`--branch: ${work.id} is on the branch ${names[0]} already, and keeps it.`);
  for (const repo of spec.repos) requireUsableBranch(repo, [], branch);
}

/** Returns the ids of the work whose flow must start over. Nothing that it has built, checked or had approved is lost. */
export function renameBranch(deps: SettingsNeeds, target: WorkRow, branch: string): string[] {
  const { store } = deps;
  const { work: publisher } = new WorkStore(store, target).publisher();
  const runs = publisher.kind === "quest" ? affectedBy(deps, target).filter(({ kind }) => kind === "run") : [];
  const patterns = new Map([[publisher.id, branch], ...runs.map(({ id }) => [id, patternForRuns(branch)] as const)]);
  store.transactions.run(() => {
    for (const [id, pattern] of patterns) store.work.reviseSpec(id, { ...store.work.input(id).spec, branch: pattern });
    new WorkStore(store, target).repeatNotice(`What is not yet published now goes to the branch ${branch}.`);
  });
  return [...patterns.keys()];
}
