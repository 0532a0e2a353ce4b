import type { CheckResult } from "@candyland/contracts";
import { z } from "zod";
import { isUnderCampaign } from "../../../lineage.ts";
import { together } from "../../../together.ts";
import { type RepoState, type RepoStates, stateOf, withRepoState } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { requireUnpushed } from "../delivery/base-moves.ts";
import { type Ended, failedEdit } from "../endings.ts";
import { CheckedChange } from "../evidence/check-results.ts";
import { type Passed, problemsOf } from "../jobs/verification.ts";
import { librariesFirst, librariesOf } from "../links.ts";
import { freshBase } from "../prepare.ts";
import { Task } from "../task-state.ts";
import { makeFinalCommit } from "./final-commit.ts";
import {
  attemptWithEscalation,
  integrationEdit,
  integrationWorkspace,
  mergeIntoWork,
} from "./integration-workspace.ts";
import { checkFinalCommit } from "./pre-push.ts";

/** All of the work as one commit for each repo, checked: what is reviewed, approved and delivered. */
export const Candidate = CheckedChange.extend({
  kind: z.literal("candidate"),
  tasks: z.array(Task),
  /** Whether integration took more than clean merges, so that an earlier review no longer holds. */
  isEdited: z.boolean(),
});
export type Candidate = z.infer<typeof Candidate>;

interface Unintegrated {
  states: RepoStates;
  tasks: Task[];
  mergeBases: boolean;
}

/** Puts the work in each changed repo on its base as that is now, as one commit, and checks it. */
export async function integrate(context: Context, work: Unintegrated): Promise<Candidate | Ended> {
  const { tasks, mergeBases } = work;
  let { states } = work;
  let isEdited = false;

  const before = context.scope("before");
  await saveStates(before, states);
  for (const name of mergeBases ? withMovingLibraries(context, await changedRepos(before, states)) : []) {
    const merged = await mergeBase(context.scope(`base/${name}`), context.repo(name), states);
    if (merged.kind === "ended") return merged;
    states = merged.states;
    isEdited ||= !merged.wasClean;
  }

  const changed = await changedRepos(context.scope("merged"), states);
  const checks: CheckResult[] = [];
  const names = context.repos.map(({ name }) => name);
  for (const repo of librariesFirst(context, names).map((name) => context.repo(name))) {
    const { head, onto = head } = stateOf(states, repo.name);
    // Work that takes a branch back to the files of its base is a change too.
    if (!changed.includes(repo.name) && head === onto) continue;

    const result = await commitAndCheck(context.scope(`repo/${repo.name}`), repo, states, tasks);
    if (result.kind === "ended") return result;
    isEdited ||= !(await repo.commits.haveSameFiles(result.commit, head));
    states = withRepoState(states, repo.name, { head: result.commit });
    checks.push(...result.checks);
  }

  await saveStates(context, states);
  return { kind: "candidate", states, changed: await changedRepos(context, states), tasks, checks, isEdited };
}

/** What other children have landed in a consumer may need what they landed in its libraries, so those are fetched after it. */
function withMovingLibraries(context: Context, changed: string[]): string[] {
  const libraries = isUnderCampaign(context.work) ? changed.flatMap((name) => librariesOf(context, name)) : [];
  return [...changed.filter((name) => !libraries.includes(name)), ...new Set(libraries)];
}

export const saveStates = (context: Context, states: RepoStates): Promise<void> =>
  context.record("states", () => {
    for (const [name, { base, head, onto = null }] of Object.entries(states))
      context.store.updateRepo(name, { baseCommit: base, head, onto });
  });

/** The names of the repos whose files differ from their base's. */
export function changedRepos(context: Context, states: RepoStates): Promise<string[]> {
  return context.step("changed", z.array(z.string()), async () => {
    const changed = context.repos.map(async ({ name, commits }) => {
      const { base, head } = stateOf(states, name);
      return (await commits.haveSameFiles(base, head)) ? [] : [name];
    });
    return (await together(changed)).flat();
  });
}

const BaseMove = z.object({ base: z.string(), toMerge: z.string(), onto: z.string().optional() }).nullable();

async function mergeBase(context: Context, repo: Repo, before: RepoStates) {
  const state = stateOf(before, repo.name);
  const move = await context.step(
    "fetch",
    BaseMove,
    () => fetchBaseMove(context, repo, state),
    (move) => {
      if (move && state.onto && !move.onto) context.store.updateRepo(repo.name, { delivered: null });
    },
  );
  if (!move) return { kind: "merged" as const, states: before, wasClean: true };

  const what = repo.spec.base;
  const incoming = { commit: move.toMerge, what, isRewrite: move.toMerge !== move.base };
  const merged = await mergeIntoWork(context, repo, before, incoming);
  if (merged.kind !== "ok") return failedEdit(merged, "conflict", `${what} could not be merged in ${repo.name}.`);

  const states = withRepoState(before, repo.name, { base: move.base, onto: move.onto, head: merged.commit });
  await saveStates(context, states);
  return { kind: "merged" as const, states, wasClean: merged.wasClean };
}

async function fetchBaseMove(context: Context, repo: Repo, { base: old, onto }: RepoState) {
  const base = await freshBase(context, repo);
  if (base === old) return null;
  const toMerge = await repo.commits.commitToMerge(old, base);
  if (toMerge === base || context.spec.pr) return { base, toMerge, onto };

  // The base was rewritten, so the work's own branch starts again from it.
  await requireUnpushed(context, repo, old);
  const isRebuilt = context.work.kind === "campaign" && onto !== undefined;
  return { base, toMerge, onto: isRebuilt ? await repo.cherryPick(old, onto, base) : undefined };
}

/** Whatever keeps the final commit from being made, or from passing its checks, goes to a debugger. */
export async function commitAndCheck(
  context: Context,
  repo: Repo,
  before: RepoStates,
  tasks: Task[],
): Promise<Passed | Ended> {
  const linked = await context.workspaces.linked(repo.name, before);
  const final = await makeFinalCommit(context, linked, { states: before, tasks });
  const isCommitted = final.kind === "ok";
  const states = isCommitted ? withRepoState(before, repo.name, { head: final.commit }) : before;
  const workspace = integrationWorkspace(context, repo, states, tasks);
  const verification = isCommitted ? await checkFinalCommit(context, workspace, final.commit) : final;
  if (verification.kind === "ok") return verification;

  await context.act("reset", () => workspace.reset());
  const repaired = await attemptWithEscalation(context.scope("repair"), "repairing the integrated work", {
    workspace,
    job: "repair",
    purpose: "finishing",
    feedback: problemsOf(verification),
    ...integrationEdit(workspace, tasks, "Repair the integrated work"),
  });
  if (repaired.kind === "ok") return repaired;
  return isCommitted
    ? failedEdit(repaired, "checks-red", `The checks of ${repo.name} stay red.`)
    : failedEdit(repaired, "commit-refused", `The work in ${repo.name} could not be committed.`);
}
