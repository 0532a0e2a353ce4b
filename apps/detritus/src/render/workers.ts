import {
  counted,
  NO_WORKERS,
  type WorkerSummary,
  type Workers,
  workerFacts,
  workerProblem,
  workerText,
} from "@candyland/contracts";
import { checkboxLine, indent, statusCheckboxes } from "./checklist/items.ts";
import { blank, type Line } from "./terminal/layout.ts";
import { shortLine } from "./terminal/text.ts";

/** All that `workers` shows. */
export function workersLines({ server, problem, version, workers }: Workers): Line[] {
  const summary: Line = problem
    ? { text: problem, tone: "bad" }
    : { text: `Temporal at ${server} has ${counted(workers.filter(({ isListed }) => isListed).length, "worker")}.` };
  if (workers.length === 0) return problem ? [summary] : [summary, { text: NO_WORKERS }];
  return [summary, blank, ...workers.flatMap((worker) => workerLines(worker, version))];
}

function workerLines(worker: WorkerSummary, wanted: string): Line[] {
  const { name, runs } = worker;
  const problem = workerProblem(worker, wanted);
  return [
    { text: `${workerText(name)} (${workerFacts(worker).join(", ")})`, tone: "strong" },
    ...(problem ? [{ prefix: indent(1), text: problem }] : []),
    ...runs.map(runLine),
  ];
}

function runLine({ id, title, status }: WorkerSummary["runs"][number]): Line {
  const remark = status === "running" ? "" : ` · ${status}`;
  return checkboxLine(statusCheckboxes[status], `${id} ${shortLine(title)}${remark}`, 1);
}
