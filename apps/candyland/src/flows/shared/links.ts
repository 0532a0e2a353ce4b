import type { Context } from "../context.ts";
import { ancestorsOf, inDependencyOrder } from "./graph.ts";

const graphOf = ({ workspaces }: Context) =>
  workspaces.repos.map(({ name, spec }) => ({ id: name, deps: spec.links?.map(({ repo }) => repo) ?? [] }));

/** The repos of the work that this one depends on, directly or through another. */
export function librariesOf(context: Context, name: string): string[] {
  const graph = graphOf(context);
  const needed = ancestorsOf(name, graph);
  return graph.flatMap(({ id }) => (needed.has(id) ? id : []));
}

/** Each repo after its libraries, and otherwise in the order of the launch. */
export function librariesFirst(context: Context, names: string[]): string[] {
  return inDependencyOrder(graphOf(context)).flatMap(({ id }) => (names.includes(id) ? id : []));
}
