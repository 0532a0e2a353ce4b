import type { Task } from "@candyland/contracts";
import { Background, Controls, Handle, type Node, type NodeProps, Position, ReactFlow } from "@xyflow/react";
import { useMemo } from "react";
import { TaskCard } from "./task-card.tsx";
import { CARD, type PlacedTask } from "./task-layout.ts";

const FIT = { maxZoom: 1, minZoom: 0.6, padding: 0.06 };

type TaskNode = Node<{ task: Task }>;

const nodeTypes = { task: TaskWithHandles };

export function TaskCanvas({ placedTasks }: { placedTasks: PlacedTask[] }) {
  const { nodes, edges } = useMemo(() => graphOf(placedTasks), [placedTasks]);
  return (
    <ReactFlow
      key={nodes.map(({ id }) => id).join()}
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
  );
}

function graphOf(placedTasks: PlacedTask[]) {
  const nodes = placedTasks.map(
    ({ task, position }): TaskNode => ({ id: task.id, type: "task", data: { task }, position, ...CARD }),
  );
  const edges = placedTasks.flatMap(({ task: { id, deps, state } }) =>
    deps.map((dep) => ({ id: `${dep} ${id}`, source: dep, target: id, animated: state === "running" })),
  );
  return { nodes, edges };
}

function TaskWithHandles({ data: { task } }: NodeProps<TaskNode>) {
  return (
    <>
      <Handle type="target" position={Position.Left} />
      <TaskCard task={task} />
      <Handle type="source" position={Position.Right} />
    </>
  );
}
