import type { PlannedTask } from "@candyland/contracts";
import { headline } from "../../../text/strings.ts";
import { ancestorsOf, graphProblems } from "../../shared/graph.ts";
import { isTooComplex, leavesRepo, overlap } from "../../shared/task-files.ts";

const MOST_PROBLEMS = 20;

/** Why a plan cannot be carried out, each problem with its fix. */
export function taskPlanProblems(tasks: PlannedTask[], repos: string[], completed: string[]): string[] {
  const problems = [
    ...graphProblems(tasks, completed),
    ...tasks.flatMap((task) => taskProblems(task, repos, completed)),
  ];
  return (problems.length > 0 ? problems : overlaps(tasks, repos)).slice(0, MOST_PROBLEMS);
}

function taskProblems({ id, repo, files, kind }: PlannedTask, repos: string[], completed: string[]): string[] {
  const isPlaced = repo === undefined ? repos.length === 1 || kind === "research" : repos.includes(repo);
  const isDone = completed.some((done) => done.toLowerCase() === id.toLowerCase());
  return [
    ...(isPlaced ? [] : [`${id} needs \`repo\`, one of: ${repos.join(", ")}.`]),
    ...(isDone ? [`${id} is already completed. Leave it out, or give new work a new id.`] : []),
    ...files
      .filter(isTooComplex)
      .map((file) => `${id} names ${headline(file)}. Give a short path, or a glob with few wildcards.`),
    ...files.filter(leavesRepo).map((file) => `${id} names ${file}. Give paths relative to the repo, and inside it.`),
  ];
}

function overlaps(tasks: PlannedTask[], [onlyRepo]: string[]): string[] {
  const ancestors = new Map(tasks.map(({ id }) => [id, ancestorsOf(id, tasks)]));
  const couldRunTogether = (a: PlannedTask, b: PlannedTask) =>
    a.kind !== "research" &&
    b.kind !== "research" &&
    (a.repo ?? onlyRepo) === (b.repo ?? onlyRepo) &&
    !ancestors.get(a.id)?.has(b.id) &&
    !ancestors.get(b.id)?.has(a.id);
  return tasks.flatMap((a, n) =>
    tasks.slice(n + 1).flatMap((b) => {
      const shared = couldRunTogether(a, b) && a.files.find((file) => b.files.some((other) => overlap(file, other)));
      return shared
        ? [
            `${a.id} and ${b.id} could run together and overlap in ${shared}. Join them, or make one depend on the other.`,
          ]
        : [];
    }),
  );
}
