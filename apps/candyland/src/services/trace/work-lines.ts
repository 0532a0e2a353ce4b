import type { TraceLine } from "@candyland/contracts";
import { idsOf, outermostIdOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { creditsOf } from "../../store/views/credits.ts";
import { providedFields } from "../../store/views/provided.ts";
import { agentRecord, checkRecord, usageOf } from "../../store/views/records.ts";
import { envelope } from "./envelope.ts";

/** What the line of a run, a quest or a campaign holds, whichever it is. */
export function workFields(store: Store, work: WorkRow) {
  const { intent, spec } = store.work.input(work.id);
  const launch = store.work.input(outermostIdOf(work));
  const { USER, LOGNAME, USERNAME } = launch.env.values;
  const told = store.told.of(work);
  return {
    ...work,
    ...idsOf(work),
    usage: usageOf(work),
    ...creditsOf(store, work),
    intent,
    told,
    ...providedFields(spec, told),
    instruction: spec.instruction,
    surface: spec.surface,
    issue: spec.issue ?? null,
    requester: {
      user: USER ?? LOGNAME ?? USERNAME ?? null,
      account: launch.spec.repos.find(({ hosted }) => hosted?.account)?.hosted?.account ?? null,
    },
    retries: store.history.retries(work),
  };
}

/** The records that any kind of work may have. */
export function* sharedLines(store: Store, work: WorkRow): Generator<TraceLine> {
  const { history } = store;
  const { spec } = store.work.input(work.id);
  for (const { name, head, delivered, ...repo } of store.repos.ofWork(work.id)) {
    const base = spec.repos.find((repo) => repo.name === name)?.base ?? "";
    yield { ...repo, ...envelope(work, "repo", name), repo: name, base, headCommit: head, deliveredCommit: delivered };
  }
  for (const agent of history.rows("agents", work)) {
    const { id: agentId, brief, outcome } = agent;
    yield { ...envelope(work, "agent"), ...agentRecord(agent), agentId, brief, outcome };
  }
  for (const check of history.rows("checks", work)) {
    yield { ...checkRecord(check), ...envelope(work, "check", check.id), taskId: check.taskId };
  }
  for (const review of store.results.reviews(work.id)) yield { ...review, ...envelope(work, "review", review.round) };
  for (const message of history.rows("messages", work)) {
    yield { ...message, ...envelope(work, "message", message.id), messageType: message.type };
  }
  for (const escalation of history.rows("escalations", work)) {
    yield { ...escalation, ...envelope(work, "escalation", escalation.id) };
  }
  if (spec.issue && !work.parentId) yield { ...spec.issue, ...envelope(work, "issue", spec.issue.number) };
  for (const pr of store.prs.ofWork(work.id)) yield { ...pr, ...envelope(work, "pr", pr.repo) };
}
