import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { buildsItsFile } from "../runs/scenario.ts";
import { tell } from "../steering/scenario.ts";
import { worldWithWorker } from "./with-worker.ts";

const SECRET = "us3rs-0wn-9f8e7d6c5b4a";

const takesItOut = (job: string) => ({ job, steps: [{ write: { "deploy.cfg": "clean\n" } }] });

/** A held run starts no agent, so only the worker's store shows that words have arrived. */
const hasStored = (machine, text: string) =>
  readdirSync(machine.env.CANDYLAND_HOME, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.db(-wal)?$/.test(file))
    .some((file) => readFileSync(join(machine.env.CANDYLAND_HOME, file)).includes(text));

async function expectClean(world, repo, id: string) {
  const run = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(run).toMatchObject({ status: "done", worker: "birch" });
  expect(await repo.git("show", `${run.branches[0].name}:deploy.cfg`)).toBe("clean");
}

test("a worker takes the user's secret out of work that was saved on the user's machine", async () => {
  const { world, machine } = await worldWithWorker({
    scenario: [{ job: "build", steps: [{ bash: 'echo "$NPM_TOKEN" > deploy.cfg' }, { waitFor: "never" }] }],
    env: { NPM_TOKEN: SECRET },
  });
  machine.setScenario([buildsItsFile, takesItOut("repair")]);
  const repo = await world.repo();
  const local = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.control(local.id, "stop");

  const { id } = await world.launch({ remote: true, noPlan: true, from: local.id });

  await expectClean(world, repo, id);
});

test("the sidecar delivers no secret of the user's that a worker has come by in another way", async () => {
  const { world, machine } = await worldWithWorker({
    scenario: [{ job: "build", steps: [{ write: { "deploy.cfg": SECRET } }] }],
    env: { NPM_TOKEN: SECRET },
  });
  const repo = await world.repo();

  const run = await world.run({ remote: true, noPlan: true });

  const reason = { code: "commit-refused", message: expect.stringContaining("the secret value of NPM_TOKEN") };
  expect(run).toMatchObject({ status: "failed", reason, branches: [] });
  machine.setScenario([buildsItsFile, takesItOut("repair")]);
  const { id } = await world.launch({ remote: true, noPlan: true, from: run.id });
  await expectClean(world, repo, id);
});

test("a secret stays out of commits if the worker hears it from a sidecar that has restarted without it", async () => {
  const { world, worker, machine } = await worldWithWorker({
    scenario: [
      { job: "build", when: { attempt: 1 }, steps: [{ waitFor: "go" }, { write: { "deploy.cfg": SECRET } }] },
      takesItOut("build"),
    ],
  });
  const repo = await world.repo();
  const env = { ...world.env, NPM_TOKEN: SECRET };
  const { id } = await world.launch({ remote: true, noPlan: true, env });
  await machine.waitForAgent({ waitingFor: "go" });
  await worker.stop();
  await tell(world, id, `Deploy with ${SECRET}`);
  await world.sidecar.restart();
  await world.sidecar.waitForStatus(id, "blocked");

  await worker.start();
  await until("the worker to hear the words", () => hasStored(machine, "Deploy with"));
  await world.sidecar.control(id, "resume", { env });
  await machine.waitForAgent(({ job, brief }) => job === "build" && brief.told);
  machine.release("go");

  await expectClean(world, repo, id);
});
