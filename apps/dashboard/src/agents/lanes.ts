import type { Agent, Task } from "@candyland/contracts";
import { inWords } from "../kit/wording.ts";

const phaseOfJob: Record<string, string> = { repair: "Integrate", fix: "Review" };

interface Bar {
  agent: Agent;
  /** Percentages of the whole timeline. */
  left: number;
  width: number;
}

export interface Lane {
  key: string;
  title: string;
  bars: Bar[];
}

/** Agents by task, or by what they did outside any, in the order they began and on one scale of time. */
export function lanesOf(agents: Agent[], tasks: Task[], now: number): { lanes: Lane[]; span: number } {
  const startOf = ({ startedAt }: Agent) => Date.parse(startedAt);
  const endOf = (agent: Agent) => Math.max(startOf(agent), agent.endedAt ? Date.parse(agent.endedAt) : now);
  const start = Math.min(...agents.map(startOf));
  const span = Math.max(1, Math.max(...agents.map(endOf)) - start);

  const titleOf = ({ taskId, job }: Agent) =>
    tasks.find(({ id }) => id === taskId)?.title ?? taskId ?? phaseOfJob[job] ?? inWords(job);
  const keyOf = (agent: Agent) => (agent.taskId ? `task ${agent.taskId}` : titleOf(agent));

  const lanes = new Map<string, Lane>();
  for (const agent of agents.toSorted((a, b) => startOf(a) - startOf(b))) {
    const key = keyOf(agent);
    const lane = lanes.get(key) ?? { key, title: titleOf(agent), bars: [] };
    const left = (100 * (startOf(agent) - start)) / span;
    lane.bars.push({ agent, left, width: (100 * (endOf(agent) - startOf(agent))) / span });
    lanes.set(key, lane);
  }
  return { lanes: [...lanes.values()], span };
}
