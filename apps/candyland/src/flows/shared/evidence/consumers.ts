import { CheckResult, type Reason } from "@candyland/contracts";
import { z } from "zod";
import { type Change, stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { librariesOf } from "../links.ts";
import type { CheckedChange } from "./check-results.ts";

/** The repos that the work leaves as they are, and that depend on one which it changes. */
export const unchangedConsumers = (context: Context, { changed }: Change): string[] =>
  context.repos
    .map(({ name }) => name)
    .filter((name) => !changed.includes(name) && librariesOf(context, name).some((own) => changed.includes(own)));

/** The step that runs an unchanged consumer's checks against its libraries. A red one passed without their change. */
export function checkConsumer(context: Context, { states }: Change, name: string): Promise<CheckResult[]> {
  return context.step(`consumer-checks/${name}`, z.array(CheckResult), async () => {
    const { base, head: commit, checks: commands } = stateOf(states, name);
    const repo = await context.workspaces.linked(name, states);
    return context.checker(repo, base).check({ commit, base, commands, added: [] });
  });
}

export async function withConsumersChecked<T extends CheckedChange>(context: Context, change: T): Promise<T> {
  const consumerChecks: CheckResult[] = [];
  for (const name of unchangedConsumers(context, change))
    consumerChecks.push(...(await checkConsumer(context, change, name)));
  return { ...change, consumerChecks };
}

/** The results in the unchanged repos that depend on this library. */
export const consumerChecksOf = (context: Context, { consumerChecks = [] }: CheckedChange, library: string) =>
  consumerChecks.filter(({ repo }) => librariesOf(context, repo).includes(library));

export function consumersBrokenBy(context: Context, change: CheckedChange, library: string): string[] {
  const red = consumerChecksOf(context, change, library).filter(({ status }) => status === "red");
  return [...new Set(red.map(({ repo }) => repo))];
}

export function whyConsumersBreak({ consumerChecks = [] }: CheckedChange): Reason | undefined {
  const red = consumerChecks.filter(({ status }) => status === "red");
  if (red.length === 0) return undefined;
  const list = red.map(({ repo, command }) => `\`${command}\` in ${repo}`).join(", ");
  const message = `The change breaks a repo that depends on it. These pass without it and fail with it: ${list}.`;
  return { code: "consumer-broken", message };
}

/** For the `attention` field of a reviewer's brief. */
export function consumerWarnings(change: CheckedChange): string[] {
  const reason = whyConsumersBreak(change);
  const outcome =
    "The work has not changed that repo, and `checks` has the output. Unless one of the two is fixed, the library's pull request is a draft that says so.";
  return reason ? [`${reason.message} ${outcome}`] : [];
}
