import { BRANCH_PLACEHOLDER, type LaunchInput, type RetryInput, whyNoRetry } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { asRefusal, Refusal } from "../../../errors.ts";
import { hasTasksLeft } from "../../../store/carry-over.ts";
import type { Store } from "../../../store/store.ts";
import type { WorkRow } from "../../../store/tables/work.ts";
import { earlierWorkIds, successorOf } from "../../../store/views/continued-work.ts";
import { workRecord } from "../../../store/views/records.ts";
import { listOf } from "../../../text/strings.ts";
import type { Launch, LaunchNeeds, Preflight } from "../preflight.ts";
import { requireSameProvider } from "../same-provider.ts";
import { continueFrom, type EarlierWork, inheritOptions } from "./earlier-run.ts";
import { prepareQuest } from "./quest-launch.ts";
import { prepareRun } from "./run-launch.ts";

const refusal = ({ id }: WorkRow, why: string) => new Refusal("wrong-status", `Cannot retry ${id}: ${why}.`);

/** New work of the same kind, with the same input and options, that goes on from `work`. */
export async function prepareRetry(
  deps: LaunchNeeds,
  preflight: Preflight,
  work: WorkRow,
  { env, ...given }: Omit<RetryInput, "text">,
): Promise<Launch> {
  const { store, supervisor } = deps;
  requireRetryable(store, work);
  await supervisor.settled(work.id);
  const earlier = { work, ...store.work.input(work.id) };
  const { spec } = earlier;
  if (spec.quest.tasks && !hasTasksLeft(store, work.id))
    throw refusal(work, "every task of its list has been delivered. Retry a run of it that is partial");

  const launchEnv = env ?? earlierEnvironment(deps, work);
  await refreshPrs(deps, earlier, launchEnv).catch(asRefusal);
  const folders = spec.repos.flatMap(({ path, folders = [""] }) => folders.map((folder) => `${path}/${folder}`));
  const roots = spec.repos.map(({ path }) => path);
  const options = {
    ...inheritOptions({ ...given, folders: roots, role: spec.role }, earlier),
    folders,
    env: launchEnv,
    branch: isNameTaken(store, earlier) ? undefined : spec.branch,
    follow: work.follows,
  };
  const prepare = { run: retryRun, quest: retryQuest, campaign: retryCampaign }[work.kind];
  const launch = await continueFrom(
    await prepare({ store, preflight, earlier, isRemoteAsked: given.remote }, options),
    earlier,
  );
  requireSameProvider(deps, work, launch.env, launch.spec.settings);
  const includedPrs = launch.spec.pr ? [] : openPrUrls(store, work);
  const notices = [...launch.preview.notices, ...includedPrs.map(openPrNotice)];
  return { ...launch, spec: { ...launch.spec, includedPrs }, preview: { ...launch.preview, notices } };
}

/** It is asked again when the work is created, since another request may have come first. */
export function requireRetryable(store: Store, work: WorkRow): void {
  const why = whyNoRetry(workRecord(store, work));
  if (why) throw refusal(work, why);
  const later = successorOf(store, work);
  if (later) throw refusal(work, `${later.id} goes on from it already, and is ${later.status}`);
}

/** A pull request may have been merged since it was last polled, and its work must then not be delivered again. */
async function refreshPrs({ store, environments, forge }: LaunchNeeds, { work, spec }: EarlierWork, env: Env) {
  const { conversations } = forge(spec.settings, environments.ofLaunch(env));
  for (const each of withEarlierWork(store, work)) {
    for (const pr of openPrsOf(store, each)) {
      const hosted = spec.repos.find(({ name }) => name === pr.repo)?.hosted;
      const state = hosted && (await conversations.readPr(hosted, pr.number)).state;
      if (state) store.prs.save(each.id, { ...pr, state });
    }
  }
}

/** The work and all that it goes on from, oldest first. */
function withEarlierWork(store: Store, work: WorkRow): WorkRow[] {
  return [...earlierWorkIds(store, work.id).map((id) => store.work.get(id)), work];
}

/** Work never goes on with other values unless a shell has sent them. */
function earlierEnvironment({ environments }: LaunchNeeds, work: WorkRow) {
  const missing = environments.missing(work);
  if (missing.length === 0) return environments.of(work);
  const remedy = `Run \`detritus retry ${work.id}\` in the shell that it should go on in`;
  throw refusal(work, `Candyland no longer holds what it had in ${listOf(missing, 12)}. ${remedy}`);
}

/** A launch refuses an exact name that exists. */
function isNameTaken(store: Store, { work, spec }: EarlierWork): boolean {
  const isExact = spec.branch?.search(BRANCH_PLACEHOLDER) === -1;
  return isExact && store.repos.ofWork(work.id).some(({ branch }) => branch === spec.branch);
}

interface Retry {
  store: Store;
  preflight: Preflight;
  earlier: EarlierWork;
  /** Work on a pull request stays on this machine, which is refused only if this request asks otherwise. */
  isRemoteAsked: boolean | undefined;
}

const openPrsOf = (store: Store, { id }: WorkRow) => store.prs.ofWork(id).filter(({ state }) => state === "open");

/** The pull request that the user named at launch, or else one that the work has opened and that is still open. */
function prToAddTo(store: Store, { work, spec }: EarlierWork): number | undefined {
  const runs = withEarlierWork(store, work);
  const named = store.work.input((runs[0] ?? work).id).spec.pr;
  const opened = spec.repos.length === 1 ? runs.flatMap((run) => openPrsOf(store, run)).at(-1) : undefined;
  return (named ?? opened)?.number;
}

async function retryRun({ store, preflight, earlier, isRemoteAsked }: Retry, options: LaunchInput): Promise<Launch> {
  const { work, spec } = earlier;
  const { attended, role, writable, repos } = spec;
  // Without a plan the whole instruction is the task, and a coder fails if that is built already.
  const noPlan = spec.noPlan && store.tasks.ofRun(work.id).every(({ state }) => state !== "done");
  const input = { ...options, prompt: spec.instruction, attended, role, noPlan };
  const pr = prToAddTo(store, earlier);
  if (pr === undefined) {
    const launch = await prepareRun(preflight, input);
    return { ...launch, spec: { ...launch.spec, writable } };
  }
  // Any other repo of a run on a pull request is a library that it only reads.
  const onPr = { pr, folders: repos.slice(0, 1).map(({ path }) => path) };
  const unset = { title: undefined, branch: undefined, draft: undefined };
  return prepareRun(preflight, { ...input, ...onPr, ...unset, remote: isRemoteAsked });
}

async function retryQuest({ preflight, earlier }: Retry, options: LaunchInput): Promise<Launch> {
  const { instruction: objective, quest, deliver } = earlier.spec;
  const { pr, maxOpenPrs } = quest;
  const launch = await prepareQuest(preflight, { ...options, objective, deliver, pr: pr?.number, maxOpenPrs });
  return { ...launch, spec: { ...launch.spec, quest: { ...quest, pr: launch.spec.quest.pr } } };
}

function retryCampaign({ preflight, earlier: { work, spec } }: Retry, options: LaunchInput): Promise<Launch> {
  const level = work.autonomyLevel;
  return preflight.check({ ...options, kind: "campaign", intent: spec.instruction, level, deliver: "pr" });
}

const openPrUrls = (store: Store, work: WorkRow): string[] =>
  withEarlierWork(store, work).flatMap((each) => openPrsOf(store, each).map(({ url }) => url));

const openPrNotice = (url: string) =>
  `The new pull request will also hold the work of ${url}, which stays open. Close that then.`;
