import type { CheckInput, CheckResult } from "@candyland/contracts";
import type { CheckOutcome } from "../../../agents/assignment.ts";
import { together } from "../../../together.ts";
import { type RepoState, stateOf } from "../../../workspace/repo-states.ts";
import type { EditWorkspace, ReadOnlyWorkspace, Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { ownChange } from "../evidence/own-change.ts";
import { withLogFile } from "./logs.ts";
import { checksAffectedBy, problemsOf, refuseUnpublishable, runChecks } from "./verification.ts";

const OUTPUT_CHARACTERS = 12_000;

const asksForTheChecks = ({ command, at }: CheckInput) => command === undefined && at !== "base";

/** What an editing agent's `check` tool does. A suite is not run on files that would be refused whatever it says. */
export async function checkEdits(
  context: Context,
  workspace: EditWorkspace,
  input: CheckInput,
): Promise<CheckOutcome[]> {
  const repo = context.repo(workspace.repoName);
  const commit = await workspace.snapshotOpen();
  const parents = [workspace.start, workspace.state.base];
  const problems = workspace.taskId ? problemsOf(await refuseUnpublishable(context, repo, commit, parents)) : [];
  if (problems.length > 0) {
    const command = "Candyland's check of what may be published";
    return [{ repo: repo.name, command, status: "red", output: problems.join("\n") }];
  }
  if (asksForTheChecks(input)) return outcomesOf(context, await runChecks(context, workspace, commit));
  const state = stateOf(await ownChange(context, workspace.contents.states), repo.name);
  return tryCommand(context, await workspace.linkedRepo(), { ...state, head: commit }, input);
}

/** What a reading agent's `check` tool does. A command runs in the first repo, unless another is named. */
export async function checkCommits(
  context: Context,
  workspace: ReadOnlyWorkspace,
  input: CheckInput,
): Promise<CheckOutcome[]> {
  const { states } = workspace.contents;
  const named = input.repo === undefined ? context.repos : [context.repo(input.repo)];
  const results = named.slice(0, input.command ? 1 : undefined).map(async ({ name }) => {
    const repo = await context.workspaces.linked(name, workspace.states);
    const state = stateOf(states, repo.name);
    const { base } = state;
    const commit = workspace.head(repo.name);
    if (!asksForTheChecks(input))
      return tryCommand(
        context,
        repo,
        { ...stateOf(await ownChange(context, states), repo.name), head: commit },
        input,
      );
    const commands = await checksAffectedBy(context, repo, { ...state, head: commit });
    // A planner works while the base is tried, and must not wait out a time-out of its own.
    const [endless] = commit === base ? await context.trialOf(repo).timedOut(commands) : [];
    if (endless) return outcomesOf(context, [{ ...endless, repo: repo.name, commit, status: "red" }]);
    return outcomesOf(context, await context.checker(repo, base).check({ commit, base, commands, added: [] }));
  });
  return (await together(results)).flat();
}

const outcomesOf = (context: Context, results: CheckResult[]): Promise<CheckOutcome[]> =>
  together(
    results.map(async ({ repo, command, status, output }) =>
      status === "green" || status === "flaky"
        ? { repo, command, status }
        : withLogFile(context, { repo, command, status, output }, OUTPUT_CHARACTERS),
    ),
  );

/** A failure is not stored, since it is no check of the work. A pass on the head is, so that it can be cited. */
async function tryCommand(context: Context, repo: Repo, state: RepoState, input: CheckInput): Promise<CheckOutcome[]> {
  const { command, at = "head", files = [] } = input;
  const runs = await (await context.changeIn(repo, state)).tryCommands(command ? [command] : state.checks, at, files);
  const outcomes = runs.map(async ({ command, passed, output }) => {
    if (passed && at === "head") {
      const tree = await repo.commits.treeOf(state.head);
      context.store.addPassedCommand({ repo: repo.name, command, commit: state.head, tree });
    }
    return withLogFile(
      context,
      { repo: repo.name, command, status: passed ? "green" : "red", output } as const,
      OUTPUT_CHARACTERS,
    );
  });
  return together(outcomes);
}
