import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";

test("two users share a worker, and neither's agents can read the other's files, commits or the worker's key", async () => {
  const temporal = await startTemporal();
  const env = { ...temporal.env, CANDYLAND_SANDBOX: "on" };
  const [owner, other] = [await createWorld({ env }), await createWorld({ env })];
  await owner.repo({ name: "private", files: { "owners-file.txt": "Only for the owner.\n" } });
  const repo = await other.repo();
  const worker = await startWorker(owner, { slots: 2 });
  const names = "-name 'owners-file.txt' -o -name 'private*' -o -name '*.key' -o -name '*.db' -o -name README.md";
  const search = `find ${worker.machine.env.CANDYLAND_HOME} ${names} > found.txt; true`;
  worker.machine.setScenario([
    { job: "build", when: { instruction: "Wait" }, steps: [{ waitFor: "searched" }, { write: { "a.txt": "a" } }] },
    { job: "build", steps: [{ bash: search }] },
  ]);

  const waiting = await owner.launch({ remote: true, prompt: "Wait", noPlan: true });
  await worker.machine.waitForAgent({ job: "build" });
  const searching = await other.run({ remote: true, prompt: "Search", noPlan: true });
  worker.machine.release("searched");

  const found = await repo.git("show", `${searching.branches[0].name}:found.txt`);
  expect(found).toContain("README.md");
  expect(found).not.toMatch(/private|owners-file|\.key|\.db/);
  expect(await owner.sidecar.waitUntilEndedOrHeld(waiting.id)).toMatchObject({ status: "done", sandboxed: true });
});
