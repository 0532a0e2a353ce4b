import { expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { copyAsVersion } from "../../support/other-version.ts";
import { until } from "../../support/until.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { buildsAs, createUser, expectOnePullRequest, waitForReason, workOf } from "./story.ts";

test("a run says that it waits for the server and then for a worker, and needs neither once it is placed", async () => {
  const user = await createUser();
  const { temporal, world } = user;
  await temporal.kill();
  const { id } = await world.launch({ remote: true });

  expect((await waitForReason(world, id, "temporal-down")).message).toContain(`${temporal.address} cannot be reached`);
  await temporal.start();
  expect((await waitForReason(world, id, "no-worker")).message).toContain("detritus worker");

  const worker = await startWorker(world, { name: "a", scenario: buildsAs("a") });
  await worker.machine.waitForAgent({ waitingFor: "go" });
  await temporal.kill();
  worker.machine.release("go");

  await expectOnePullRequest(user, id, ["a", "a"]);
  await until("the worker to say that the server is down", () => worker.output.includes("cannot be reached"));
});

test("a worker of another version is refused, and one of this version then takes the run", async () => {
  const user = await createUser();
  const { world } = user;
  const program = copyAsVersion(world, "99.0.0").candyland;
  const newer = await startWorker(world, { name: "newer", scenario: buildsAs("newer"), program });

  const { id, status, reason } = await world.run({ remote: true });

  expect([status, reason.code]).toEqual(["blocked", "worker-declined"]);
  expect(reason.message).toMatch(new RegExp(`newer .*version 99.0.0.*the sidecar ${manifest.version}`));

  const fit = await startWorker(world, { name: "a", scenario: buildsAs("a") });
  fit.machine.release("go");
  await world.sidecar.control(id, "resume");

  await expectOnePullRequest(user, id, ["a", "a"]);
  expect(workOf(newer)).toEqual([]);
});
