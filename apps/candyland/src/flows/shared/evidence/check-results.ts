import { CheckResult } from "@candyland/contracts";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import { Change, stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { hasNamedChecks } from "../jobs/verification.ts";

/** A change, with the results of the checks on its heads. */
export const CheckedChange = Change.extend({
  checks: z.array(CheckResult),
  /** The results in the repos that are unchanged and depend on a changed one, once those have been checked. */
  consumerChecks: z.array(CheckResult).optional(),
});
export type CheckedChange = z.infer<typeof CheckedChange>;

export const isRedOnBase = (checks: CheckResult[], repo: string): boolean =>
  checks.some((check) => check.repo === repo && check.status === "red-on-base");

/** The results of the repo's own checks, without those that agents chose. */
export const ownChecksOf = ({ checks, states }: CheckedChange, name: string): CheckResult[] =>
  checks.filter(({ repo, command }) => repo === name && stateOf(states, name).checks.includes(command));

/** Which part of the change to one repo is untested, if any is. It follows from commits and results, so it needs no step. */
export async function whyUnverified(
  context: Context,
  change: CheckedChange,
  name: string,
): Promise<string | undefined> {
  const state = stateOf(change.states, name);
  const all = change.checks.filter(({ repo }) => repo === name);
  const results = ownChecksOf(change, name);
  const agentsOwn = all.length > results.length ? " A check that an agent chose does not count." : "";
  if (results.length === 0) return `no check was found to run in ${name}.${agentsOwn}`;

  const repo = context.repo(name);
  if (!(await repo.runsAnyTest(state)))
    return `no test ran in ${name}: its checks only build or lint, or do nothing.${agentsOwn}`;
  const areUsersOwn =
    context.spec.verify.length > 0 || (hasNamedChecks(context, repo) && !(await repo.hasOnlyFoundChecks(state)));
  const untested = await repo.untestedFiles(state, results, areUsersOwn);
  return untested.length > 0 ? `no test ran on ${listOf(untested)} in ${name}.${agentsOwn}` : undefined;
}
