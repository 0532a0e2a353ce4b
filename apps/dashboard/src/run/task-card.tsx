import { counted, type Task, taskNote } from "@candyland/contracts";
import { useUrlState } from "../layout/url-state.ts";
import { StateIcon } from "../ui/state.tsx";

/** `detail` takes the place of the task's files. */
export function TaskCard({ task, detail }: { task: Task; detail?: string }) {
  const { get, set } = useUrlState();
  return (
    <button
      type="button"
      className="task-card"
      title={taskNote(task) ?? task.title}
      aria-pressed={get("task") === task.id}
      onClick={() => set({ task: task.id, agent: undefined })}
    >
      <StateIcon state={task.state} />
      <b className="clipped">{task.title}</b>
      <span className="quiet clipped">
        {task.attempt > 1 && `${counted(task.attempt, "attempt")} · `}
        {detail || task.files.join(", ")}
      </span>
    </button>
  );
}
