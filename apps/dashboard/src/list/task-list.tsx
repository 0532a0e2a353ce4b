import { counted, pagePath, routes, type Task, TaskQuery, taskNote } from "@candyland/contracts";
import { Link } from "react-router";
import { call } from "../api/client.ts";
import { usePages } from "../api/queries.ts";
import { useUrlState } from "../layout/url-state.ts";
import { StateBadge } from "../ui/state.tsx";
import { LinkById } from "../work/work-link.tsx";
import { parseFilters } from "./filters.ts";
import { Listing, type ListProps } from "./listing.tsx";

const groups: Record<Task["state"], string> = {
  blocked: "Blocked",
  failed: "Failed",
  running: "Running",
  pending: "Pending",
  done: "Done",
  skipped: "Skipped",
};

const UNFINISHED = "blocked,failed,running,pending";

export function TaskList(props: ListProps) {
  const { state, status: runStatus, ...others } = props.filters;
  const wanted = { ...others, runStatus, status: state ?? (props.isHistory || runStatus ? undefined : UNFINISHED) };
  const query = usePages(["tasks", wanted], (cursor) =>
    call(routes.tasks, { input: parseFilters(TaskQuery, { ...wanted, cursor }) }),
  );
  return (
    <Listing
      {...props}
      query={query}
      groups={Object.values(groups)}
      groupOf={({ state }) => groups[state]}
      whenEmpty={<b>{props.isHistory ? "No tasks yet" : "No unfinished tasks"}</b>}
    >
      {(task) => <TaskRow key={`${task.runId}/${task.id}`} task={task} />}
    </Listing>
  );
}

function TaskRow({ task }: { task: Task }) {
  const { linkTo } = useUrlState();
  return (
    <li className="list-row">
      <StateBadge state={task.state} />
      <div className="list-subject">
        <div className="row">
          <Link className="work-link clipped" to={linkTo(pagePath({ kind: "run", id: task.runId }), { task: task.id })}>
            {task.title}
          </Link>
          <LinkById kind="run" id={task.runId} />
        </div>
        <p className="quiet clipped">{taskNote(task) ?? task.files.join(", ")}</p>
      </div>
      <div className="list-facts">
        <span className="clipped">{task.repo}</span>
        <span>{counted(task.attempt, "attempt")}</span>
      </div>
    </li>
  );
}
