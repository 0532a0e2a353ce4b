import { expect } from "vitest";
import { plans, task } from "../../flows/runs/scenario.ts";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { createWorld } from "../../support/world.ts";

const WORKER_TIMEOUT_MS = 4000;

/** Two tasks, one after the other. Each writes who built it, and the second first waits for "go". */
export const buildsAs = (name: string) => [
  plans(task("first"), task("second", { deps: ["first"] })),
  { job: "build", when: { task: "first" }, steps: [{ write: { "first.txt": `${name}\n` } }] },
  { job: "build", steps: [{ waitFor: "go" }, { write: { "second.txt": `${name}\n` } }] },
];

/** A user with a repo on GitHub, whose own machine has no rule for any agent. */
export async function createUser() {
  const temporal = await startTemporal();
  const settings = { CANDYLAND_WORKER_TIMEOUT_MS: String(WORKER_TIMEOUT_MS), ...temporal.env };
  const world = await createWorld({ github: true, env: settings });
  return { temporal, world, repo: await world.repo() };
}

/** Launches a run, and gives its id once the record has the first task as done and `worker` is at the second. */
export async function launchUntilSecondTask(world, worker) {
  const { id } = await world.launch({ remote: true });
  await worker.machine.waitForAgent({ waitingFor: "go" });
  await until(
    "the record to have the first task",
    async () => (await world.sidecar.record(id)).tasks[0]?.state === "done",
  );
  return id;
}

/** Gives the reason once the run waits with this code. */
export function waitForReason(world, id: string, code: string) {
  return until(`${id} to wait with ${code}`, async () => {
    const { status, reason } = await world.sidecar.record(id);
    if (!["running", "waiting"].includes(status)) throw new Error(`${id} is ${status}: ${JSON.stringify(reason)}`);
    return status === "waiting" && reason.code === code && reason;
  });
}

/** Waits for the run's end, and asserts that its one pull request has each task as the named worker built it. */
export async function expectOnePullRequest({ world, repo }, id: string, [first, second]: string[]) {
  const run = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(run).toMatchObject({ status: "done", worker: second });
  expect(repo.remote.pulls).toHaveLength(1);
  const files = await repo.remote.files(repo.remote.pulls[0].head);
  expect([files["first.txt"].trim(), files["second.txt"].trim()]).toEqual([first, second]);
  expect(world.agents()).toEqual([]);
}

/** What a worker's agents were started for: a job, or the task of a build. */
export const workOf = ({ machine }) => machine.agents().map(({ job, task }) => task ?? job);

/** Resolves once the worker has reviewed the run, which is its last agent. */
export const waitForReview = ({ machine }) => machine.waitForAgent({ job: "review", finished: true });
