import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startGateway } from "../../support/workers/temporal-gateway.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { createWorld } from "../../support/world.ts";

const API_KEY = "tk-5f0c9a1e7b3d4c6a8e2f";

/** Everything that Temporal has of its workflows, with the payloads decoded. */
async function historiesIn(temporal) {
  const workflows = await temporal.cli("workflow", "list");
  const shown = workflows.map(({ execution: { workflowId, runId } }) =>
    temporal.cli("workflow", "show", "--workflow-id", workflowId, "--run-id", runId),
  );
  const decoded = (key: string, value) => (key === "data" ? Buffer.from(value, "base64").toString() : value);
  return JSON.stringify(await Promise.all(shown), decoded);
}

function filesWith(text: string, folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => readFileSync(file).includes(text));
}

test("the real claude works in a worker's sandbox, Temporal sees none of it, and nothing sees Temporal's keys", async () => {
  const temporal = await startTemporal();
  const { env } = await startGateway(temporal, { apiKey: API_KEY, isMutual: true });
  const keyFile = env.CANDYLAND_TEMPORAL_TLS_KEY;
  const look = `{ env | grep TEMPORAL; cat ${keyFile}; echo looked; } 2>/dev/null`;
  const scenario = [{ job: "build", steps: [{ say: "Words of the transcript", bash: `${look} > seen.txt` }] }];
  const world = await createWorld({ github: true, scenario, env });
  const verify = [`test "$(${look})" = looked || test ! -e seen.txt`];
  const repo = await world.repo({ files: { ".candyland.json": JSON.stringify({ verify }) } });
  const worker = await startWorker(world, { name: "a", agent: "claude" });
  const launch = (...flags: string[]) =>
    world.detritus(["run", "Words of the instruction", "--no-plan", "--json", ...flags]);

  const { json: remote } = await launch("--remote");
  const { json: local } = await launch();

  expect(remote).toMatchObject({ status: "done", worker: "a", sandboxed: true });
  expect(local).toMatchObject({ status: "done", worker: null });
  expect(worker.machine.agents().map(({ client }) => client)).toEqual(["claude", "claude"]);
  expect(JSON.stringify(await world.sidecar.events(remote.id))).toContain("Words of the transcript");
  expect(repo.remote.pulls).toHaveLength(2);
  for (const { head } of repo.remote.pulls) expect((await repo.remote.files(head))["seen.txt"].trim()).toBe("looked");

  const histories = await historiesIn(temporal);
  expect(histories).toContain(remote.id);
  expect(histories).not.toMatch(/Words of|seen\.txt|\b[\da-f]{40}\b/);
  expect(histories).not.toContain(API_KEY);
  expect([world, worker.machine].flatMap(({ folder }) => filesWith(API_KEY, folder))).toEqual([]);
});
