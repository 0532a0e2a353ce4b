import { heldStatuses, ListQuery, routes, Status, sentenceCase, TaskState } from "@candyland/contracts";
import { Button, Checkbox, NativeSelect, TextInput } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { useState } from "react";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { useUrlState } from "../layout/url-state.ts";
import { type FilterName, filterNames } from "./filters.ts";

interface SelectOption {
  value: string;
  label: string;
}

const named = (values: readonly string[]): SelectOption[] =>
  values.map((value) => ({ value, label: sentenceCase(value) }));

const statuses = [{ value: heldStatuses.join(","), label: "Needs you" }, ...named(Status.options)];
const noFilters = Object.fromEntries(filterNames.map((name) => [name, undefined]));

export function FilterBar({ ofTasks, isFiltered }: { ofTasks: boolean; isFiltered: boolean }) {
  const { get, set } = useUrlState();
  const [isOpen, setOpen] = useState(false);
  const chosen = filterNames.filter((name) => name !== "q" && get(name)).length;
  const campaigns = useParents("campaigns");
  const quests = useParents("quests");
  const bound = (name: FilterName) => ({
    value: get(name) ?? "",
    onChange: ({ target }: { target: { value: string } }) => set({ [name]: target.value }),
  });
  const choice = (name: FilterName, label: string, options: SelectOption[]) => {
    const value = get(name);
    const unlisted = value && !options.some((option) => option.value === value) ? [{ value, label: value }] : [];
    const data = [{ value: "", label }, ...options, ...unlisted];
    return <NativeSelect aria-label={label} data={data} {...bound(name)} />;
  };

  return (
    <search className="filters" data-open={isOpen}>
      <TextInput aria-label="Search" placeholder="Search" leftSection={<Search size={14} />} {...bound("q")} />
      <Button className="phone-only" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Filters{chosen > 0 && ` (${chosen})`}
      </Button>
      {ofTasks && choice("state", "State", named(TaskState.options))}
      {choice("status", ofTasks ? "Run's status" : "Status", statuses)}
      {choice("campaignId", "Campaign", campaigns)}
      {choice("questId", "Quest", quests)}
      {choice("prState", "PR state", named(ListQuery.shape.prState.unwrap().options))}
      <TextInput aria-label="Repo" placeholder="Repo" {...bound("repo")} />
      <div className="filters-more">
        <Checkbox
          size="xs"
          label="No parent"
          checked={get("parent") === "none"}
          onChange={({ target }) => set({ parent: target.checked ? "none" : undefined })}
        />
        <TextInput type="date" label="From" {...bound("from")} />
        <TextInput type="date" label="To" {...bound("to")} />
        {isFiltered && <Button onClick={() => set(noFilters)}>Clear filters</Button>}
      </div>
    </search>
  );
}

function useParents(kind: "campaigns" | "quests"): SelectOption[] {
  const { data } = useQuery({
    queryKey: keys.state("parents", kind),
    queryFn: () => call(routes.list, { params: { kind } }),
  });
  return data?.items.map(({ id, title }) => ({ value: id, label: title })) ?? [];
}
