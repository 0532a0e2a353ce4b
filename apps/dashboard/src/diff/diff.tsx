import { itemOf, type RepoDiff, routes } from "@candyland/contracts";
import { useQuery } from "@tanstack/react-query";
import { call } from "../api/client.ts";
import { keys } from "../api/keys.ts";
import { Loaded } from "../ui/loaded.tsx";
import { useModule } from "../ui/module.ts";
import { Empty } from "../ui/panel.tsx";

export const readDiffs = async (id: string): Promise<RepoDiff[]> =>
  (await call(routes.diff, { params: itemOf(id), input: { binary: "false" } })).items;

export const useDiffViewer = () => useModule("diff viewer", () => import("./repo-changes.tsx"));

/** What the work has changed so far. */
export function Diff({ id }: { id: string }) {
  const query = useQuery({ queryKey: keys.state("diff", id), queryFn: () => readDiffs(id) });
  // The viewer loads while the diff does.
  useDiffViewer();
  return <Loaded query={query}>{(diffs) => <Diffs diffs={diffs} />}</Loaded>;
}

export function Diffs({ diffs }: { diffs: RepoDiff[] }) {
  const viewer = useDiffViewer();
  if (diffs.length === 0) return <Empty>Nothing has changed.</Empty>;
  return (
    <Loaded query={viewer}>
      {({ RepoChanges }) => diffs.map((diff) => <RepoChanges key={`${diff.repo}/${diff.taskId}`} diff={diff} />)}
    </Loaded>
  );
}
