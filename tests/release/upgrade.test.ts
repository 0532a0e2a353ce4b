import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { git } from "@candyland/replay";
import { describe, expect, test } from "vitest";
import { storeFileOf, withStore } from "../support/store-file.ts";
import { until } from "../support/until.ts";
import { createWorld } from "../support/world.ts";
import { archive, restore } from "./release-archive.ts";

const RELEASES = join(import.meta.dirname, "releases");

const task = (id: string, deps: string[]) => ({
  id,
  title: id,
  instruction: `Write ${id}`,
  files: [`${id}.txt`],
  deps,
});
const plan = { job: "plan", report: { summary: "Two files.", tasks: [task("a", []), task("b", ["a"])] } };
const writeFile = { write: { "{{task.id}}.txt": "{{task.id}}\n" } };

/** The runs of every archive, by their prompts, with the agents that each still needs. */
const stillNeeded = {
  Ended: [],
  Paused: ["build b", "review"],
  Building: ["build b", "review"],
  Reviewing: ["review"],
  "Awaiting approval": [],
};

async function writeArchive(file: string) {
  const scenario = [
    plan,
    { job: "build", when: { intent: "Paused", task: "a" }, steps: [writeFile, { waitFor: "pause" }] },
    { job: "build", when: { intent: "Building", task: "b" }, steps: [writeFile, { waitFor: "crash" }] },
    { job: "build", steps: [writeFile] },
    { job: "review", when: { intent: "Reviewing" }, steps: [{ waitFor: "crash" }] },
  ];
  const world = await createWorld({ scenario });
  await world.repo();
  await world.sidecar.start();
  const launch = (prompt: string) => world.launch({ prompt, autonomyLevel: prompt.includes("approval") ? "L2" : "L3" });
  const [ended, paused, , , awaiting] = await Promise.all(Object.keys(stillNeeded).map(launch));

  await world.waitForAgent({ waitingFor: "pause" });
  await world.sidecar.control(paused.id, "pause");
  world.release("pause");
  await world.sidecar.waitForEvent(paused.id, { kind: "agent.ended", taskId: "a" });
  await world.sidecar.waitForStatus(ended.id, "done");
  await world.sidecar.waitForStatus(awaiting.id, "needs-approval");
  await until("two agents at work", () => world.agents({ waitingFor: "crash" }).length === 2);
  await world.sidecar.kill();
  await archive(world, file);
  // Only a sidecar ends the agents that the last one left.
  await world.sidecar.start();
}

async function continueArchive(file: string, alter = (_sqlite) => {}) {
  // The coder that was interrupted had written its file, and does not write it again.
  const scenario = [plan, { job: "build", when: { intent: "Building" } }, { job: "build", steps: [writeFile] }];
  const world = await createWorld({ scenario });
  await restore(world, file);
  withStore(storeFileOf(world), alter);
  await world.sidecar.start();
  const { items } = await world.sidecar.get("/api/runs");
  const runs = Object.fromEntries(items.map((run) => [run.prompt, run]));
  expect(runs).toMatchObject({
    Ended: { status: "done" },
    Paused: { status: "paused" },
    "Awaiting approval": { status: "needs-approval" },
  });
  const offers = await world.sidecar.get(`/api/runs/${runs["Awaiting approval"].id}/offers`);
  expect(offers.items[0].commits[0].checks).toMatchObject([{ status: "green" }]);
  await world.sidecar.control(runs.Paused.id, "resume");
  await world.sidecar.control(runs["Awaiting approval"].id, "approve");

  const started = {};
  for (const { id, prompt } of items) {
    const { status, reason, branches } = await world.sidecar.waitUntilEndedOrHeld(id);
    expect({ prompt, status, reason }).toEqual({ prompt, status: "done", reason: null });
    const files = ["a.txt", "b.txt"].map((name) => `${branches[0].name}:${name}`);
    expect(await git(join(world.folder, "repos", "app"), world.env, "show", ...files)).toBe("a\nb");
    const agents = world.agents(({ brief }) => brief.runId === id);
    started[prompt] = agents.map(({ job, task }) => [job, task].filter(Boolean).join(" "));
  }
  expect(started).toEqual(stillNeeded);
}

const changeFlowVersion = (sqlite) => sqlite.exec("update work set flow_version = flow_version - 1");

test("a store of ended, paused and in-flight work continues elsewhere, also under a changed flow", async (context) => {
  const { KEEP_RELEASE } = process.env;
  const folder = KEEP_RELEASE ? RELEASES : mkdtempSync(join(tmpdir(), "release-"));
  if (KEEP_RELEASE) mkdirSync(RELEASES, { recursive: true });
  else context.onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, `${KEEP_RELEASE ?? "fresh"}.tar.gz`);

  await writeArchive(file);
  await continueArchive(file);
  await continueArchive(file, changeFlowVersion);
});

describe.for(existsSync(RELEASES) ? readdirSync(RELEASES) : [])("the store kept as %s", (name) => {
  test("continues", () => continueArchive(join(RELEASES, name)));
  test("continues under a changed flow", () => continueArchive(join(RELEASES, name), changeFlowVersion));
});
