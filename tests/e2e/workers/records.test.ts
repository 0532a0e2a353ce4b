import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { createWorld } from "../../support/world.ts";
import { panel, see, sharedBrowser } from "../dashboard/browser.ts";
import { faultsOf, screens } from "../dashboard/scan.ts";

const { open } = sharedBrowser();

const NAME = "<b>büild</b> $(1)";

/** A run whose coder, on a worker that Temporal lists, waits for the signal `go`. */
async function runOnWorker() {
  const temporal = await startTemporal();
  const scenario = [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }, { waitFor: "go" }] }];
  const world = await createWorld({ scenario, env: temporal.env });
  await world.repo();
  const worker = await startWorker(world, { name: NAME, slots: 2 });
  const run = await world.launch({ remote: true, noPlan: true, prompt: "Add hello" });
  const coder = await until("the coder", async () => (await world.sidecar.record(run.id)).activeAgents[0]);
  await until("the worker to be listed", async () => (await world.sidecar.get("/api/workers")).workers[0].isListed);
  return { temporal, world, worker, run, coder };
}

test("the CLI and the trace name a run's worker", async () => {
  const { temporal, world, worker, run } = await runOnWorker();
  const output = async (...args) => (await world.detritus(args)).stdout;

  expect((await world.detritus(["workers", "--json"])).json).toMatchObject({
    server: temporal.address,
    problem: null,
    workers: [{ name: NAME, hasSameVersion: true, isListed: true, slots: 2, runs: [{ id: run.id }] }],
  });
  for (const args of [["workers"], ["list"], ["report"], ["status", run.id], ["logs", run.id]])
    expect(await output(...args)).toContain(NAME);
  expect(await output("doctor")).toContain(`[✓] temporal: ${temporal.address}, with 1 worker`);
  expect((await world.detritus(["attach", run.id])).stderr).toContain(`is on the worker ${NAME}`);
  expect(await output("checkout", run.id)).toMatch(/Edits\s+under\s+way\s+on\s+the\s+worker/);
  expect(await output("gc")).toContain("Nothing to reclaim");

  worker.machine.release("go");
  await world.sidecar.waitForStatus(run.id, "done");
  expect(await output("diff", run.id)).toContain("+hi");
  const trace = (await output("trace", run.id)).trim().split("\n").map(JSON.parse);
  const named = trace.filter(({ type }) => type === "run" || type === "agent").map(({ worker }) => worker);
  expect(named).toEqual([NAME, NAME, NAME]);
});

test("the dashboard lists the workers, and names a run's", async () => {
  const { world, run, coder } = await runOnWorker();

  for (const name of ["light", "phone"]) {
    const workers = await open(world, "/workers", screens[name]);
    await see(panel(workers, "1 worker")).toContainText(NAME);
    await see(workers.getByRole("link", { name: "Add hello" })).toBeVisible();
    expect(await faultsOf(workers, `workers-${name}`)).toEqual([]);

    const page = await open(world, `${pagePath(run)}?agent=${coder.id}`, screens[name]);
    await see(page.locator(".key-facts")).toContainText(`Worker${NAME}`);
    await see(panel(page, "Coder")).not.toContainText("detritus attach");
    expect(await faultsOf(page, `workers-run-${name}`)).toEqual([]);
  }
});

test("the dashboard shows nothing of workers to a user who has no Temporal", async () => {
  const world = await createWorld();
  await world.sidecar.start();
  const page = await open(world, "/workers");

  await see(page.getByText("Workers are not set up")).toBeVisible();
  await see(page.getByRole("link", { name: "Workers" })).toHaveCount(0);
});
