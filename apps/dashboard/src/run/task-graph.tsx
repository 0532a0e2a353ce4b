import type { Task } from "@candyland/contracts";
import { Background, Controls, Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import { useMemo } from "react";
import { Panel } from "../kit/panel.tsx";
import { StateIcon } from "../kit/state.tsx";
import { counted } from "../kit/wording.ts";
import { useAddress } from "../shell/address.ts";
import { placesOf } from "./task-layout.ts";

const CARD = { width: 240, height: 52 };
const STRIDE = { x: 300, y: 64 };
const MAX_HEIGHT = 420;
const FIT = { maxZoom: 1, minZoom: 0.6, padding: 0.06 };

type TaskNode = Node<{ task: Task }>;

const nodeTypes = { task: TaskCard };

export function TaskGraph({ tasks }: { tasks: Task[] }) {
  const { nodes, edges, height } = useMemo(() => graphOf(tasks), [tasks]);
  const done = tasks.filter(({ state }) => state === "done").length;
  return (
    <Panel title="Tasks" aside={`${done} of ${tasks.length} done`}>
      <div className="task-graph" style={{ height }}>
        <ReactFlow
          key={tasks.map(({ id }) => id).join()}
          nodes={nodes}
          edges={edges}
          nodeTypes={nodeTypes}
          fitView
          fitViewOptions={FIT}
          minZoom={0.1}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          zoomOnScroll={false}
          preventScrolling={false}
        >
          <Background />
          <Controls showInteractive={false} fitViewOptions={{ maxZoom: 1 }} orientation="horizontal" />
        </ReactFlow>
      </div>
    </Panel>
  );
}

function graphOf(tasks: Task[]) {
  const nodes = placesOf(tasks).map(({ task, column, row }): TaskNode => {
    const position = { x: column * STRIDE.x, y: row * STRIDE.y };
    return { id: task.id, type: "task", data: { task }, position, ...CARD };
  });
  const edges = tasks.flatMap(({ id, deps, state }) =>
    deps.map((dep) => ({ id: `${dep} ${id}`, source: dep, target: id, animated: state === "running" })),
  );
  const tallest = 2 * Math.max(...nodes.map(({ position }) => position.y)) + CARD.height;
  return { nodes, edges, height: Math.min(MAX_HEIGHT, tallest + STRIDE.y) };
}

function TaskCard({ data: { task } }: NodeProps<TaskNode>) {
  const { get, set } = useAddress();
  return (
    <>
      <Handle type="target" position={Position.Left} />
      <button
        type="button"
        className="task-card"
        title={task.note ?? task.title}
        aria-pressed={get("task") === task.id}
        onClick={() => set({ task: task.id, agent: undefined })}
      >
        <StateIcon state={task.state} />
        <b className="clipped">{task.title}</b>
        <span className="quiet clipped">
          {task.attempt > 1 && `${counted(task.attempt, "attempt")} · `}
          {task.files.join(", ")}
        </span>
      </button>
      <Handle type="source" position={Position.Right} />
    </>
  );
}
