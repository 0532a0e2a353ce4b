import { isDeepStrictEqual } from "node:util";
import { Brief } from "@candyland/contracts";
import type { SidecarRedactor } from "../config/secrets/sidecar-redactor.ts";
import { turnLimitOf } from "../config/settings/settings.ts";
import { idsOf } from "../lineage.ts";
import { newId } from "../store/create-work.ts";
import type { Store } from "../store/store.ts";
import type { AgentRow } from "../store/tables/agents.ts";
import { generationKey, type WorkRow } from "../store/tables/work.ts";
import type { AgentContext, AgentWorkspace, Assignment } from "./assignment.ts";
import { doctrineOf, type JobName, jobs, nameOf } from "./jobs.ts";
import { describeMessage, Mailbox } from "./mailbox.ts";
import { warningsGiven } from "./warnings.ts";

const StoredBrief = Brief.omit({ intent: true, instruction: true });

const BEGUN_BY_ANOTHER =
  "Another agent began this job, and was interrupted by its provider. Whatever it edited is in your worktree, unchecked " +
  "and perhaps half done. Look at `git status` and `git diff` first, and go on from there.";

/** The agent for a step, with its brief: the one that was interrupted there, or else a new one. */
export function createOrResumeAgent<J extends JobName>(
  { store, redactor }: { store: Store; redactor: SidecarRedactor },
  { execution: { work }, intent, instruction, background, settings }: AgentContext,
  assignment: Assignment<J>,
  { key, workspace, runtime }: { key: string; workspace: AgentWorkspace; runtime: string },
): { agent: AgentRow; brief: Brief; mailbox: Mailbox } {
  const job = nameOf(assignment.job);
  const { attempt, taskId = null, continues } = assignment;
  const { role, access } = jobs[assignment.job];
  const turnLimit = turnLimitOf(role, settings);
  const interrupted = store.agents.ofStep(work.id, key);
  const identity = { id: interrupted?.id ?? newId("agent"), role, taskId };
  const mailbox = new Mailbox(store, work, identity);

  const { redactKnown, redactJson } = redactor.of(work);
  /** The stored brief is redacted, but the agent is given the original text. */
  const unredacted = (stored: string) => assignment.feedback.find((text) => redactKnown(text) === stored) ?? stored;

  return store.transactions.run(() => {
    const earlierFeedback = interrupted
      ? StoredBrief.parse(interrupted.brief).feedback.map(unredacted)
      : assignment.feedback;
    const hasMoved = interrupted !== undefined && interrupted.runtime !== runtime;
    const takesOverEdits = hasMoved && access === "edit" && !earlierFeedback.includes(BEGUN_BY_ANOTHER);
    const feedback = [
      ...earlierFeedback,
      ...(takesOverEdits ? [BEGUN_BY_ANOTHER] : []),
      ...mailbox.collectUndelivered().map(describeMessage),
    ];
    const head = { agentId: identity.id, role, job, attempt, turnLimit, ...idsOf(work) };
    const told = store.told.of(work);
    const rest = {
      ...(told.length > 0 && { told }),
      doctrine: doctrineOf(assignment.job, { ...assignment.extras, ...workspace.extras }),
      repos: workspace.repos,
      feedback,
      warningsGiven: warningsGiven(store, work),
      ...background,
      ...assignment.extras,
      ...workspace.extras,
    };
    const columns = { state: "running", worktree: workspace.cwd, brief: redactJson({ ...head, ...rest }) };
    const brief = { ...head, intent, instruction, ...rest };
    if (interrupted) {
      const changes = { ...columns, ...heldBy(interrupted), ...(hasMoved && movedTo(runtime, interrupted)) };
      store.agents.update(interrupted.id, changes);
      return { agent: { ...interrupted, ...changes }, brief, mailbox };
    }
    const earlier = continues ? store.agents.get(continues) : undefined;
    const predecessor = earlier?.runtime === runtime ? earlier : undefined;
    const agent = store.agents.insert({
      ...identity,
      ...columns,
      workId: work.id,
      key,
      job,
      attempt,
      runtime,
      ...heldBy(predecessor),
      startedAt: new Date().toISOString(),
    });
    return { agent, brief, mailbox };
  });
}

/** An agent's conversation, with what has been read in it. One that began on another worker has stayed there. */
function heldBy(agent: AgentRow | undefined) {
  if (!agent?.conversation) return { conversation: null, doctrine: [], seenFields: null };
  const { conversation, doctrine, seenFields } = agent;
  return { conversation, doctrine, seenFields };
}

/** No runtime can read another's conversation, so the doctrine must be fetched again too. */
function movedTo(runtime: string, agent: AgentRow) {
  const left = { runtime: agent.runtime, model: agent.model };
  const isNoted = agent.earlierRuntimes.some((earlier) => isDeepStrictEqual(earlier, left));
  // An agent that met the limit before its first turn did no work there.
  const hasWorked = agent.doctrine.length > 0;
  const earlierRuntimes = [...agent.earlierRuntimes, ...(hasWorked && !isNoted ? [left] : [])];
  return { runtime, model: null, earlierRuntimes, ...heldBy(undefined) };
}

/**
 * The key under which the agent of a step is stored. A new generation of the journal has new agents, since the old
 * ones reported on commits that may have changed. Two are kept: the planner, while its plan is not yet stored, and
 * the latest coder of each task, whose edits are checked anyway.
 */
export function agentKeyFor({ agents, tasks }: Store, work: WorkRow, stepKey: string, name: JobName): string {
  const job = nameOf(name);
  const previousKey = generationKey({ generation: work.generation - 1 }, stepKey);
  const previous = agents.ofStep(work.id, previousKey);
  const latest =
    previous && agents.ofWork(work.id).findLast((other) => other.job === job && other.taskId === previous.taskId);
  const isLatest = previous && latest?.id === previous.id;
  const planned = tasks.ofRun(work.id);
  // The edits of a failed task are rolled back, so its coder's report no longer describes anything.
  const hasFailed = planned.some((task) => task.id === previous?.taskId && task.state === "failed");
  const isKept = (job === "build" && !hasFailed) || (job === "plan" && planned.length === 0);
  return isKept && isLatest ? previousKey : generationKey(work, stepKey);
}
