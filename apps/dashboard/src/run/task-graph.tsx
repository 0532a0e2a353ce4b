import type { Task } from "@candyland/contracts";
import { useMediaQuery } from "@mantine/hooks";
import { useMemo } from "react";
import { Loaded } from "../ui/loaded.tsx";
import { useModule } from "../ui/module.ts";
import { Panel } from "../ui/panel.tsx";
import { TaskCard } from "./task-card.tsx";
import { heightOf, placeTasks } from "./task-layout.ts";

const MAX_HEIGHT = 420;

/** The canvas takes every drag for itself, so a finger on it could not scroll the page. */
const NO_CANVAS = "(width < 52rem), (pointer: coarse)";

export function TaskGraph({ tasks }: { tasks: Task[] }) {
  const isList = useMediaQuery(NO_CANVAS, undefined, { getInitialValueInEffect: false });
  const done = tasks.filter(({ state }) => state === "done").length;
  return (
    <Panel title="Tasks" aside={`${done} of ${tasks.length} done`}>
      {isList ? <TaskCards tasks={tasks} /> : <Graph tasks={tasks} />}
    </Panel>
  );
}

function Graph({ tasks }: { tasks: Task[] }) {
  const placedTasks = useMemo(() => placeTasks(tasks), [tasks]);
  const canvas = useModule("graph", () => import("./task-canvas.tsx"));
  return (
    <div className="task-graph" style={{ height: Math.min(MAX_HEIGHT, heightOf(placedTasks)) }}>
      <Loaded query={canvas}>{({ TaskCanvas }) => <TaskCanvas placedTasks={placedTasks} />}</Loaded>
    </div>
  );
}

function TaskCards({ tasks }: { tasks: Task[] }) {
  const awaitedBy = ({ deps }: Task) => tasks.filter(({ id }) => deps.includes(id)).map(({ title }) => title);
  return (
    <ul className="task-cards">
      {tasks.map((task) => (
        <li key={task.id}>
          <TaskCard task={task} detail={task.deps.length > 0 ? `After: ${awaitedBy(task).join(", ")}` : undefined} />
        </li>
      ))}
    </ul>
  );
}
