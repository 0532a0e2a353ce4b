import type { Task } from "@candyland/contracts";
import { useMediaQuery } from "@mantine/hooks";
import { lazy, Suspense, useMemo } from "react";
import { Empty, Panel } from "../ui/panel.tsx";
import { TaskCard } from "./task-card.tsx";
import { heightOf, type PlacedTask, placeTasks } from "./task-layout.ts";

const MAX_HEIGHT = 420;

/** The graph library is large, so the page does not wait for it. Loading fails once an update has replaced its file. */
const TaskCanvas = lazy(() =>
  import("./task-canvas.tsx").then(
    (loaded) => ({ default: loaded.TaskCanvas }),
    () => ({
      default: (_: { placedTasks: PlacedTask[] }) => <Empty>The graph could not be loaded. Reload the page.</Empty>,
    }),
  ),
);

/** The canvas takes every drag for itself, so a finger on it could not scroll the page. */
const NO_CANVAS = "(width < 52rem), (pointer: coarse)";

export function TaskGraph({ tasks }: { tasks: Task[] }) {
  const placedTasks = useMemo(() => placeTasks(tasks), [tasks]);
  const isList = useMediaQuery(NO_CANVAS, undefined, { getInitialValueInEffect: false });
  const done = tasks.filter(({ state }) => state === "done").length;
  return (
    <Panel title="Tasks" aside={`${done} of ${tasks.length} done`}>
      {isList ? (
        <TaskCards tasks={tasks} />
      ) : (
        <div className="task-graph" style={{ height: Math.min(MAX_HEIGHT, heightOf(placedTasks)) }}>
          <Suspense>
            <TaskCanvas placedTasks={placedTasks} />
          </Suspense>
        </div>
      )}
    </Panel>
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
