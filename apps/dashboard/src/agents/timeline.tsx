import { type AgentWithResult as Agent, counted, duration, sentenceCase, type Task } from "@candyland/contracts";
import { Panel } from "../ui/panel.tsx";
import { appearanceOf, StateIcon } from "../ui/state.tsx";
import { Elapsed, useNow } from "../ui/time.tsx";
import { outcomeOf } from "./outcome.ts";

interface Props {
  agents: Agent[];
  tasks: Task[];
  selected: Agent | undefined;
  onSelect(agent: Agent): void;
}

export function Timeline({ agents, tasks, selected, onSelect }: Props) {
  const now = useNow(agents.some(({ endedAt }) => endedAt === null));
  const { groups, span } = timelineGroups(agents, tasks, now);
  return (
    <Panel title="Timeline" aside={`${counted(agents.length, "agent")} over ${duration(span)}`}>
      <ol className="timeline">
        {groups.map(({ key, title, bars }) => (
          <li key={key}>
            <h3 className="clipped">{title}</h3>
            {bars.map(({ agent, left, width }) => (
              <button key={agent.id} type="button" aria-pressed={agent === selected} onClick={() => onSelect(agent)}>
                <span className="row">
                  <StateIcon state={outcomeOf(agent)} />
                  <span className="clipped">{sentenceCase(agent.role)}</span>
                  {agent.attempt > 1 && <span className="quiet">try {agent.attempt}</span>}
                </span>
                <span className="track">
                  <span
                    data-tone={appearanceOf(outcomeOf(agent)).tone}
                    style={{ left: `${left}%`, width: `${width}%` }}
                  />
                </span>
                <span className="quiet">
                  <Elapsed from={agent.startedAt} to={agent.endedAt} />
                </span>
              </button>
            ))}
          </li>
        ))}
      </ol>
    </Panel>
  );
}

const phaseOfJob: Record<string, string> = { repair: "Integrate", fix: "Review" };

interface Bar {
  agent: Agent;
  /** Percentages of the whole timeline. */
  left: number;
  width: number;
}

interface TimelineGroup {
  key: string;
  title: string;
  bars: Bar[];
}

/** Groups agents by task, or by job if they have none, in the order they began and on one time scale. */
function timelineGroups(agents: Agent[], tasks: Task[], now: number): { groups: TimelineGroup[]; span: number } {
  const startOf = ({ startedAt }: Agent) => Date.parse(startedAt);
  const endOf = (agent: Agent) => Math.max(startOf(agent), agent.endedAt ? Date.parse(agent.endedAt) : now);
  const start = Math.min(...agents.map(startOf));
  const span = Math.max(1, Math.max(...agents.map(endOf)) - start);

  const titleOf = ({ taskId, job }: Agent) =>
    tasks.find(({ id }) => id === taskId)?.title ?? taskId ?? phaseOfJob[job] ?? sentenceCase(job);
  const keyOf = (agent: Agent) => (agent.taskId ? `task ${agent.taskId}` : titleOf(agent));

  const groups = new Map<string, TimelineGroup>();
  for (const agent of agents.toSorted((a, b) => startOf(a) - startOf(b))) {
    const key = keyOf(agent);
    const group = groups.get(key) ?? { key, title: titleOf(agent), bars: [] };
    const left = (100 * (startOf(agent) - start)) / span;
    group.bars.push({ agent, left, width: (100 * (endOf(agent) - startOf(agent))) / span });
    groups.set(key, group);
  }
  return { groups: [...groups.values()], span };
}
