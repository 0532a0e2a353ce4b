import { Reason } from "@candyland/contracts";
import { z } from "zod";
import { Trial } from "../../../config/settings/repo-commands.ts";
import { Blocked } from "../../../errors.ts";
import { isUnderCampaign } from "../../../lineage.ts";
import { together } from "../../../together.ts";
import { type RepoState, type RepoStates, stateOf, withRepoState } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { findOtherCommands } from "./find-commands.ts";

/** The checks that the work goes on with in one repo, and what keeps coders from starting there. */
const Verdict = z.object({ checks: z.array(z.string()), problem: Reason.nullable() });
type Verdict = z.infer<typeof Verdict>;

/**
 * Tries set-up and the checks on the base of each repo that the work may change, and blocks if coders cannot work
 * there. `meanwhile` starts once set-up has passed, so a set-up that fails costs no agent, and runs beside the checks.
 */
export async function whileTryingBase<T>(
  context: Context,
  states: RepoStates,
  meanwhile: () => Promise<T>,
): Promise<{ states: RepoStates; result: T }> {
  const { work, writable } = context;
  const names = work.autonomyLevel === "L1" ? [] : writable;
  // A campaign goes on in the repos that work. Its children in any other block by themselves.
  const mayGoOn = (areSound: boolean[]) =>
    work.kind === "campaign" ? areSound.includes(true) : !areSound.includes(false);

  const trials = names.map((name) => startTrial(context.scope(`trial/${name}`), name, states));
  const started = together(trials.map(({ isSetUp }) => isSetUp)).then(async (areSetUp) =>
    mayGoOn(areSetUp) ? { result: await meanwhile() } : undefined,
  );
  const tried = together(trials.map(({ verdict }) => verdict));
  await together<unknown>([tried, started]);

  const [verdicts, done] = [await tried, await started];
  const problems = verdicts.flatMap(({ problem }) => problem ?? []);
  if (!done || !mayGoOn(verdicts.map(({ problem }) => !problem))) return block(context, problems);
  if (problems.length > 0) await context.record("trial/broken", () => tellOf(context, problems));
  const checked = verdicts.reduce((all, { name, checks }) => withRepoState(all, name, { checks }), states);
  return { states: checked, result: done.result };
}

/** For work that has nothing to do meanwhile. */
export const tryBase = async (context: Context, states: RepoStates): Promise<RepoStates> =>
  (await whileTryingBase(context, states, async () => {})).states;

function startTrial(context: Context, name: string, states: RepoStates) {
  let onSetUp = () => {};
  const passedSetup = new Promise<boolean>((resolve) => {
    onSetUp = () => resolve(true);
  });
  const verdict = tryRepo(context, context.repo(name), states, onSetUp).then((verdict) => ({ name, ...verdict }));
  return { verdict, isSetUp: Promise.race([passedSetup, verdict.then(({ problem }) => !problem)]) };
}

/** The remedy may be a new commit on the base, so a resume starts a new generation, which fetches it again. */
async function block(context: Context, problems: Reason[]): Promise<never> {
  await context.record("trial/blocked", () => context.store.startAgainOnResume());
  throw new Blocked(problems[0]?.code ?? "setup-failed", problems.map(({ message }) => message).join("\n\n"));
}

function tellOf({ store }: Context, problems: Reason[]): void {
  for (const { message } of problems)
    store.addNotice(`${message.split("\n")[0]} Work in that repo will wait for you, and the others go on.`);
}

async function tryRepo(context: Context, repo: Repo, states: RepoStates, onSetUp: () => void): Promise<Verdict> {
  const { store, spec } = context;
  const state = stateOf(states, repo.name);
  const port = context.trialOf(repo);
  const tree = await repo.commits.treeOf(state.base);
  const save = (verdict: Verdict) => {
    const trial = { ...verdict, tree, settings: port.settingsDigest() };
    store.updateRepo(repo.name, { checks: verdict.checks, trial });
  };
  const readEarlier = () => earlierVerdict(context, repo, state, tree);
  const earlier = await context.step("earlier", Verdict.nullable(), readEarlier, (found) => found && save(found));
  if (earlier) return earlier;

  // The work that opened the pull request has tried the checks, and may have been what fixed them.
  const isFollowUp = spec.pr?.followsUp !== undefined;
  const commands = { setup: repo.spec.setup, checks: isFollowUp ? [] : state.checks, proposed: repo.spec.proposed };
  const first = await context.step("run", Trial, () => port.run(states, commands, onSetUp));
  if (isFollowUp) return { checks: state.checks, problem: first.problem };

  const mayLookFurther = context.parent === undefined && (first.problem !== null || first.tests.length === 0);
  const trial = mayLookFurther ? await findOtherCommands(context, repo, states, first) : first;
  const verdict = { checks: trial.commands.checks, problem: trial.problem };
  await context.record("save", () => {
    save(verdict);
    logTrial(context, repo, trial);
    if (!trial.problem) warnOf(context, repo, trial);
  });
  return verdict;
}

/** What this work, its parents or their other children have already found out with the same settings. */
function earlierVerdict(context: Context, repo: Repo, state: RepoState, tree: string): Verdict | null {
  const { store, work } = context;
  const digest = context.trialOf(repo).settingsDigest();
  const own = store.repo(repo.name)?.trial;
  if (own?.settings === digest && !own.problem) return own;

  // A campaign's branch holds only its base and work that has passed the checks.
  const holds = (trial: { tree: string }) => trial.tree === tree || isUnderCampaign(work);
  const trials = store.relatedTrials(repo.name).filter((trial) => trial.settings === digest && holds(trial));
  // A problem is taken over only once, since a resume may follow a fix. A library's new commits may have fixed it too.
  const takesProblem = isUnderCampaign(work) && !own && !repo.spec.links;
  const found = trials.find(({ problem }) => !problem) ?? (takesProblem ? trials[0] : undefined);
  return found ? { checks: found.checks.length > 0 ? found.checks : state.checks, problem: found.problem } : null;
}

/** Records the event, and tells the user of the checks that were left out. */
export function logTrial({ store }: Context, { name: repo }: Repo, { commands, problem, red, leftOut }: Trial): void {
  const { setup, checks } = commands;
  const failing = red.map(({ command }) => command);
  store.emit({ kind: "base.tried", data: { repo, setup, checks, red: failing, code: problem?.code ?? null } });
  for (const command of leftOut)
    store.addNotice(`${repo}: \`${command}\` is left out of the checks, since it does not pass on the base here.`);
}

/** Tells the user early what will show in the result. The launch has already said so if no check is a test. */
function warnOf({ store, work }: Context, { name }: Repo, { red, tests, hasTestCommand }: Trial): void {
  const hint = work.sandboxed ? " If it passes in your checkout, the sandbox may be the cause." : "";
  for (const { command } of red) store.addNotice(`${name}: \`${command}\` already fails on the base.${hint}`);
  if (hasTestCommand && tests.length === 0) {
    const remedy = "Unless this work adds the tests, name other checks with `verify` in .candyland.json.";
    store.addNotice(`${name}: the checks ran no test on the base. ${remedy}`);
  }
}
