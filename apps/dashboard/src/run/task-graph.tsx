import type { Task } from "@candyland/contracts";
import { lazy, Suspense, useMemo } from "react";
import { Empty, Panel } from "../kit/panel.tsx";
import { heightOf, type Place, placesOf } from "./task-layout.ts";

const MAX_HEIGHT = 420;

/** The graph library is large, so the page does not wait for it. An update of the sidecar takes its file away. */
const TaskCanvas = lazy(() =>
  import("./task-canvas.tsx").then(
    (loaded) => ({ default: loaded.TaskCanvas }),
    () => ({ default: (_: { places: Place[] }) => <Empty>The graph could not be loaded. Reload the page.</Empty> }),
  ),
);

export function TaskGraph({ tasks }: { tasks: Task[] }) {
  const places = useMemo(() => placesOf(tasks), [tasks]);
  const done = tasks.filter(({ state }) => state === "done").length;
  return (
    <Panel title="Tasks" aside={`${done} of ${tasks.length} done`}>
      <div className="task-graph" style={{ height: Math.min(MAX_HEIGHT, heightOf(places)) }}>
        <Suspense>
          <TaskCanvas places={places} />
        </Suspense>
      </div>
    </Panel>
  );
}
