import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { AgentContext, AgentWorktree } from "../../agents/assignment.ts";
import type { Redactor } from "../../config/secrets/redactor.ts";
import { retryAdvice, watchCommand } from "../../engine/deadline.ts";
import type { Ending, Execution, Flow } from "../../engine/execution.ts";
import { fingerprintsOf, storeFingerprints } from "../../engine/secret-fingerprints.ts";
import { closeChildren } from "../../flows/campaign/children/execute.ts";
import { campaignFlow } from "../../flows/campaign/flow.ts";
import { Context, ParentContext, type Ports } from "../../flows/context.ts";
import { followUpFlow } from "../../flows/follow-up/flow.ts";
import { initFlow } from "../../flows/init/flow.ts";
import { questFlow } from "../../flows/quest/flow.ts";
import { closeLedger } from "../../flows/quest/items.ts";
import { localExecutor } from "../../flows/run/executor.ts";
import { runFlow } from "../../flows/run/flow.ts";
import { remoteExecutor } from "../../flows/run/remote-executor.ts";
import { isCap } from "../../flows/shared/endings.ts";
import { ALL_WORDS } from "../../flows/shared/told.ts";
import { verifyFlow } from "../../flows/verify/flow.ts";
import { payersOf } from "../../lineage.ts";
import { CampaignStore } from "../../store/scoped/campaign-store.ts";
import { QuestStore } from "../../store/scoped/quest-store.ts";
import { FollowUpStore, RunStore } from "../../store/scoped/run-store.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { Commits } from "../../workspace/git/commits.ts";
import { filesToCopy, secretsInCopies } from "../../workspace/setup/copied-files.ts";
import type { Needs } from "../dependencies.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { UserToolFinder } from "../user-tools/user-tools.ts";
import { reportDenial } from "../work-sandbox.ts";
import { type ChildNeeds, localChildren, localParent } from "./child-work.ts";
import { release } from "./release.ts";
import { trialPort } from "./trials.ts";

/**
 * Raise it whenever a journal that older code wrote could replay wrongly. Work in flight then goes on from its rows.
 */
export const FLOW_VERSION = 13;

export type FlowNeeds = RepoNeeds & ChildNeeds & Needs<"agents" | "budget">;

/** The flow that carries out a piece of work, with its ports connected. */
export function flowOf(deps: FlowNeeds & Needs<"dispatcher">, work: WorkRow): Flow {
  const { store } = deps;
  return {
    version: FLOW_VERSION,
    async run(execution) {
      const ending = await runFlowOf(deps, execution);
      closeToWords(new WorkStore(store, execution.work));
      return withCapAdvice(store, execution.work, ending);
    },
    async release(ended) {
      await deps.dispatcher.settled(ended.id);
      if (work.kind === "quest") closeLedger(new QuestStore(store, ended), localChildren(deps, ended));
      if (work.kind === "campaign") closeChildren(new CampaignStore(store, ended), localChildren(deps, ended));
      return release(deps, ended);
    },
  };
}

/** Words can come between the last agent's report and the ending, and the user must not think that they counted. */
function closeToWords(store: WorkStore): void {
  store.told.closeIfHeard("finished", ALL_WORDS);
  if (!store.told.wasHeard()) store.addNotice("What you said last came too late: no agent of this work has seen it.");
}

async function runFlowOf(deps: FlowNeeds, execution: Execution): Promise<Ending> {
  const { work } = execution;
  const ports = await connect(deps, execution);
  const children = localChildren(deps, work);
  switch (work.kind) {
    case "run": {
      if (work.mode === "follow-up")
        return followUpFlow(new Context({ ...ports, store: new FollowUpStore(deps.store, work) }));
      const run = new Context({ ...ports, store: new RunStore(deps.store, work) });
      const { verifies, remote } = ports.spec;
      if (!verifies) return runFlow(run, remote ? remoteExecutor : localExecutor);
      return "commands" in verifies ? initFlow(run) : verifyFlow(run, verifies);
    }
    case "quest":
      return questFlow(new ParentContext({ ...ports, store: new QuestStore(deps.store, work) }, children));
    case "campaign":
      return campaignFlow(new ParentContext({ ...ports, store: new CampaignStore(deps.store, work) }, children));
  }
}

export async function connect(deps: FlowNeeds, execution: Execution): Promise<Omit<Ports<never>, "store">> {
  const { work, signal } = execution;
  const opened = openRepos(deps, work, signal);
  await confirmEnvironment(deps, execution, opened);
  await confirmSandbox(deps, work, opened);

  const { intent, spec, env, repos, forge, workspaces } = opened;
  const agentContext: AgentContext = {
    execution,
    intent,
    instruction: spec.instruction,
    background: spec.background,
    settings: spec.settings,
    env,
    attachments: opened.attachments,
    async userTools(sources, repo) {
      const toolFinder = new UserToolFinder(sources, opened.git, deps.redactor.of(work));
      const tools = await toolFinder.findForAgent(spec.repos, repo);
      if (tools.servers.length > 0) storeFingerprints(deps, work);
      return tools;
    },
    worktreeAt: (path) => agentWorktreeAt(repos, path),
    reportDenial: (message) => reportDenial(deps, work, message),
  };
  return {
    execution,
    intent,
    spec,
    workspaces,
    forge,
    redactor: deps.redactor.of(work),
    parent: localParent(deps, work),
    trials: new Map(repos.map((repo) => [repo.name, trialPort(deps, work, opened, repo)])),
    agentLimit: deps.agents.limit,
    runAgent: (key, assignment) => deps.agents.run(agentContext, key, assignment),
    reachedCap: () => deps.budget.capOnStarting(work, "new-work"),
    withCommandCutoff: (task) => opened.git.cutoff.during((cut) => watchCommand(deps.store, work.id, cut), task),
  };
}

function agentWorktreeAt(repos: ClonedRepo[], path: string): AgentWorktree {
  for (const repo of repos) {
    const worktree = repo.worktreeAt(path);
    if (!worktree) continue;
    const { git, gitFolder, inSandbox } = worktree;
    return {
      env: git.env,
      path,
      gitFolder,
      inSandbox,
      isUnedited: (file) => repo.isUnedited(worktree, file),
    };
  }
  throw new Error(`no worktree is open at ${path}`);
}

/** Work counts as sandboxed only if all of it was, its children included. */
async function confirmSandbox(
  deps: FlowNeeds,
  work: WorkRow,
  { isSandboxed, env }: ReturnType<typeof openRepos>,
): Promise<void> {
  if (isSandboxed) return void (await deps.sandboxes.require(env));
  for (const id of payersOf(work).filter((id) => deps.store.work.get(id).sandboxed))
    deps.store.work.update(id, { sandboxed: false });
}

/**
 * Work never continues with other values, or under another account, than it was given. This is checked after each
 * restart.
 */
async function confirmEnvironment(
  deps: FlowNeeds,
  { work, waits }: Execution,
  { spec, repos, forge }: ReturnType<typeof openRepos>,
): Promise<void> {
  const redactor = deps.redactor.of(work);
  deps.environments.require(work);
  redactor.watchFor(fingerprintsOf(deps.store, work.id));
  for (const { name, path } of spec.attachments) redactor.learnFound(secretsInCopies({ path: dirname(path) }, [name]));
  await learnSecretsOf(repos, redactor);
  storeFingerprints(deps, work);

  if (deps.environments.isFromLaunch(work.id)) return;
  for (const { hosted } of spec.repos) {
    if (hosted?.account) await waits.retryOutages(() => forge.confirmAccount(hosted));
  }
}

/** Learns the secrets of the files that worktrees get, and which secrets the repos' own files hold already. */
async function learnSecretsOf(repos: ClonedRepo[], redactor: Redactor): Promise<void> {
  // A checkout that is gone blocks the work as soon as it is needed.
  for (const { checkout, spec } of repos.filter(({ spec }) => existsSync(spec.path))) {
    redactor.learnFound(secretsInCopies(checkout, await filesToCopy(checkout, spec.settings.copy)));
  }
  const values = [...new Set(redactor.secrets.map(({ value }) => value))].filter((value) => !/[\r\n]/.test(value));
  if (values.length === 0) return;
  for (const { clone, spec } of repos.filter(({ clone }) => existsSync(clone.path))) {
    redactor.allowThoseIn(await new Commits(clone).linesWith(values, [spec.baseCommit]));
  }
}

/**
 * Adds advice on how to continue to the reason of work that a cap has ended. A child gets none, since its parent quotes
 * the reason. Nor does a single agent, which may be one that only verifies, and so is not retried.
 */
function withCapAdvice(store: Store, work: WorkRow, ending: Ending): Ending {
  const { reason } = ending;
  if (reason?.code === "deadline")
    return { ...ending, reason: { ...reason, message: [reason.message, ...retryAdvice(work)].join("\n") } };
  if (!isCap(reason) || payersOf(work).length > 1 || work.mode === "solo") return ending;
  const advice = `To go on with what is left, run \`detritus retry ${work.id}\`, perhaps with a higher --${reason.code}.`;
  const hasLanded =
    ending.status === "failed" && store.campaigns.children(work.id).some(({ state }) => state === "landed");
  const landed = hasLanded ? [`What its children finished is on the local branch campaign/${work.id}.`] : [];
  return { ...ending, reason: { ...reason, message: [reason.message, ...landed, advice].join("\n") } };
}
