import type { AgentWithResult, Task } from "@candyland/contracts";
import { useState } from "react";
import { useAgents } from "../api/queries.ts";
import { useUrlState } from "../layout/url-state.ts";
import { Loaded } from "../ui/loaded.tsx";
import { Empty, Panel } from "../ui/panel.tsx";
import { Inspector } from "./inspector.tsx";
import { Timeline } from "./timeline.tsx";

export function Agents({ id, tasks = [] }: { id: string; tasks?: Task[] }) {
  return (
    <Loaded query={useAgents(id)}>
      {(agents) =>
        agents.length === 0 ? <Empty>No agent has started.</Empty> : <Selection id={id} agents={agents} tasks={tasks} />
      }
    </Loaded>
  );
}

/**
 * The timeline beside an inspector. Until an agent is chosen, it follows the one at work, or else the last. It stays
 * with an agent for as long as its transcript is being searched.
 */
function Selection({ id, agents, tasks }: { id: string; agents: AgentWithResult[]; tasks: Task[] }) {
  const { get, set } = useUrlState();
  const [search, setSearch] = useState<{ agentId: string; text: string }>();
  const task = tasks.find(({ id }) => id === get("task"));
  const candidates = task ? agents.filter(({ taskId }) => taskId === task.id) : agents;
  const selected =
    agents.find((agent) => agent.id === get("agent")) ??
    candidates.find((agent) => agent.id === search?.agentId) ??
    candidates.find(({ state }) => state === "running") ??
    candidates.at(-1);

  return (
    <div className="columns stretched">
      <Timeline
        agents={agents}
        tasks={tasks}
        selected={selected}
        onSelect={(agent) => set({ agent: agent.id, task: agent.taskId ?? undefined })}
      />
      {selected ? (
        <Inspector
          key={selected.id}
          id={id}
          agent={selected}
          search={search?.agentId === selected.id ? search.text : ""}
          onSearch={(text) => setSearch(text ? { agentId: selected.id, text } : undefined)}
        />
      ) : (
        <Panel title="Agent">
          <Empty>No agent has worked on “{task?.title}”.</Empty>
        </Panel>
      )}
    </div>
  );
}
