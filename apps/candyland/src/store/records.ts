import type { Agent, RunRecord, Task, Usage, WorkRecord } from "@candyland/contracts";
import type { AgentRow } from "./agent-rows.ts";
import type { Store } from "./store.ts";
import type { TaskRow } from "./task-rows.ts";
import type { WorkRow } from "./work-rows.ts";

export const usageOf = ({ tokens, cacheReadTokens, costUsd }: Usage): Usage => ({
  tokens,
  cacheReadTokens,
  costUsd: Math.round(costUsd * 1e6) / 1e6,
});

export function taskRecord(row: TaskRow): Task {
  const { id, title, state, repo, files, deps, attempt, note, savedRef } = row;
  return { id, runId: row.workId, title, state, repo, files, deps, attempt, note, savedRef };
}

export function agentRecord(row: Omit<AgentRow, "brief" | "outcome" | "conversation">): Agent {
  const { id, role, job, taskId, attempt, state, model, worktree, doctrine, startedAt, endedAt } = row;
  return { id, role, job, taskId, attempt, state, model, worktree, doctrine, usage: usageOf(row), startedAt, endedAt };
}

export function runRecord(store: Store, row: WorkRow): RunRecord {
  const { position, parentId, flowVersion, round, released, tokens, cacheReadTokens, costUsd, ...shown } = row;
  const { spec } = store.work.input(row.id);
  const progress = store.repos.ofWork(row.id);
  return {
    ...shown,
    kind: "run",
    usage: usageOf(row),
    repos: spec.repos.map(({ name, path, base, destination, ...atLaunch }) => {
      const { baseCommit, checks } = progress.find((repo) => repo.name === name) ?? atLaunch;
      return { name, path, base, baseCommit, checks, destination };
    }),
    prs: store.repos.prs(row.id),
    branches: progress.flatMap(({ name, branch, delivered }) =>
      branch && delivered ? [{ repo: name, name: branch, commit: delivered }] : [],
    ),
    activeAgents: store.agents.ofWork(row.id, "running").map(agentRecord),
    prompt: spec.instruction,
    deliver: spec.deliver,
    tasks: store.tasks.ofRun(row.id).map(taskRecord),
    reviews: store.evidence.reviews(row.id).map(({ round, summary, findings }) => ({ round, summary, findings })),
  };
}

/** The public record of a piece of work, read from its rows. */
export const workRecord = (store: Store, row: WorkRow): WorkRecord => runRecord(store, row);
