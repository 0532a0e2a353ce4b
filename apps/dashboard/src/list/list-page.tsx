import { useDocumentTitle } from "@mantine/hooks";
import { useUrlState } from "../layout/url-state.ts";
import { FilterBar } from "./filter-bar.tsx";
import { filterNames, toQuery } from "./filters.ts";
import { Overview } from "./overview.tsx";
import { TaskList } from "./task-list.tsx";
import { useListView } from "./views.ts";
import { WorkList } from "./work-list.tsx";

export function ListPage() {
  const { view, title, lists, section } = useListView();
  const { get } = useUrlState();
  const filters = toQuery(Object.fromEntries(filterNames.map((name) => [name, get(name)])));
  const isFiltered = Object.values(filters).some(Boolean);
  const listing = { filters, isFiltered, isHistory: section === "History" };
  const hasReport = view === "overview" && !isFiltered;
  useDocumentTitle(`${title} · Candyland`);
  return (
    <>
      <h1>{title}</h1>
      <FilterBar ofTasks={lists === "tasks"} isFiltered={isFiltered} />
      {lists === "tasks" && <TaskList {...listing} />}
      {lists !== "tasks" && (hasReport ? <Overview {...listing} /> : <WorkList kind={lists} {...listing} />)}
    </>
  );
}
