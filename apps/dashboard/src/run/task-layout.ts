import type { Task } from "@candyland/contracts";

interface Place {
  task: Task;
  column: number;
  /** From the middle, so that each column is centred. */
  row: number;
}

/** Each task stands one column after the last that it waits for. A plan with a cycle is refused, so this ends. */
export function placesOf(tasks: Task[]): Place[] {
  const columns = new Map<string, number>();
  function columnOf({ id, deps }: Task): number {
    const column =
      columns.get(id) ?? 1 + Math.max(-1, ...tasks.filter((other) => deps.includes(other.id)).map(columnOf));
    columns.set(id, column);
    return column;
  }
  return [...Map.groupBy(tasks, columnOf)].flatMap(([column, peers]) =>
    peers.map((task, index) => ({ task, column, row: index - (peers.length - 1) / 2 })),
  );
}
