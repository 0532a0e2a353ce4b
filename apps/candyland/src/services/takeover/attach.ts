import { type Attach, type AttachInput, isEnded, transcriptsDropped, workerText } from "@candyland/contracts";
import { runtimeNamed } from "../../agents/runtime-lookup.ts";
import { Refusal } from "../../errors.ts";
import { payersOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { AgentRow } from "../../store/tables/agents.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { agentRecord } from "../../store/views/records.ts";
import { shellQuoted } from "../../text/strings.ts";
import type { Needs } from "../dependencies.ts";

/** How the user opens a copy of the conversation of one of the work's agents. */
export function attach(deps: Needs<"store" | "environments" | "runtimes">, work: WorkRow, input: AttachInput): Attach {
  const { store, environments, runtimes } = deps;
  const agent = input.agentId ? namedAgent(store, work, input.agentId) : newestAgent(store, work);
  const droppedAt = agent && store.work.get(agent.workId).transcriptsDroppedAt;
  if (droppedAt) throw new Refusal("dropped", `Cannot attach to ${agent.workId}: ${transcriptsDropped(droppedAt)}.`);
  if (agent?.worker) {
    const where = `The conversation of ${agent.id} is on the worker ${workerText(agent.worker)}, and cannot be opened here`;
    throw new Refusal("wrong-status", `${where}. \`detritus logs ${agent.workId}\` shows it.`);
  }
  if (!agent?.conversation) {
    const who = agent ? `The agent ${agent.id} has no conversation` : `No agent of ${work.id} has a conversation`;
    throw new Refusal("wrong-status", `${who}${isEnded(work.status) ? "" : " yet"}.`);
  }

  const owner = store.work.get(agent.workId);
  const { repos, settings } = store.work.input(owner.id).spec;
  const task = store.tasks.ofRun(owner.id).find(({ id }) => id === agent.taskId);
  // The client runs outside the sandbox, so it must not read the settings and hooks that an agent left in its worktree.
  const cwd = (repos.find(({ name }) => name === task?.repo) ?? repos[0])?.path ?? "";
  const runtime = runtimeNamed(runtimes, agent.runtime, settings);
  const { program, args, env } = runtime.interactiveCommand(agent.conversation, settings, environments.of(owner));
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`);
  const command = `cd ${quoted(cwd)} && ${[...variables, quoted(program), ...args.map(quoted)].join(" ")}`;
  return { workId: owner.id, agent: agentRecord(agent), program, args, cwd, env, command };
}

function namedAgent(store: Store, work: WorkRow, id: string): AgentRow {
  const agent = store.agents.find(id);
  if (agent && payersOf(store.work.get(agent.workId)).includes(work.id)) return agent;
  throw new Refusal(
    "not-found",
    `${work.id} has no agent ${id}. \`detritus logs ${work.id} --json\` names its agents.`,
  );
}

/** One on a worker is chosen only if there is no other, so that the refusal can say why. */
function newestAgent(store: Store, work: WorkRow): AgentRow | undefined {
  const agents = [work, ...store.work.runsUnder(work.id)]
    .flatMap(({ id }) => store.agents.ofWork(id))
    .sort((a, b) => b.position - a.position);
  const inOrder = [...agents.filter(({ state }) => state === "running"), ...agents];
  const found =
    inOrder.find(({ id, worker }) => !worker && store.agents.get(id).conversation !== null) ??
    inOrder.find(({ worker }) => worker);
  return found && store.agents.get(found.id);
}

const quoted = (word: string): string => (/^[\w@%+:,./-]+$/.test(word) ? word : shellQuoted(word));
