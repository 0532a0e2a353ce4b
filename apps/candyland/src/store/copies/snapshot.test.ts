import { expect, test } from "vitest";
import { RunStore } from "../scoped/run-store.ts";
import { commitsIn } from "./commits.ts";
import { applyDirections, Directions, directionsFor } from "./directions.ts";
import { commit, copyOf, newAgent, newTask, overTheWire, scratchRecord } from "./fixtures/copied-run.ts";
import { Snapshot } from "./snapshot.ts";

const says = (text: string, kind = "tell") => ({ kind, text, findings: [] });

test("a copy has the run's rows, and nothing that belongs to the user's machine", () => {
  const record = scratchRecord();
  const run = record.add({ env: { API_TOKEN: "s3cr3t-0f-th3-us3r" } });
  const { store } = record;
  store.tasks.replan(run.id, [], [{ ...newTask("a"), state: "done", commit: commit("a") }]);
  store.agents.insert(newAgent(run.id, "a-1", { key: "4/build", conversation: { id: "a-conversation" } }));
  store.repos.update(run.id, "app", { head: commit("b"), takeover: { commit: commit("c"), head: null } });
  store.work.update(run.id, { tokens: 500, notices: ["It printed s3cr3t-0f-th3-us3r."] });

  const copy = copyOf(record, run);

  expect(copy.row).toMatchObject({ id: run.id, status: "created", tokens: 0, generation: 6, flowVersion: null });
  expect(copy.run.tasks()).toMatchObject([{ id: "a", state: "done", commit: commit("a") }]);
  expect(copy.run.repos()).toMatchObject([{ path: "/mirror", head: commit("b"), takeover: null }]);
  expect(copy.store.agents.get("a-1")).toMatchObject({ state: "interrupted", conversation: null });
  expect(copy.events()).toEqual([]);
  expect(JSON.stringify(copy.snapshot)).not.toMatch(/s3cr3t|users-editor|a-conversation/);
  expect(commitsIn(copy.snapshot)).toEqual({ app: [commit("0"), commit("b"), commit("a")] });
});

test("a copy reads its ancestors, their trials and earlier runs as the record does, and starts none of them", () => {
  const record = scratchRecord();
  const { store } = record;
  const first = record.add();
  const second = record.add({ spec: { from: first.id } });
  for (const { id } of [first, second]) {
    store.repos.update(id, "app", { start: commit("0") });
    store.tasks.replan(id, [], [{ ...newTask("a"), note: id, state: "done", commit: commit("a") }]);
  }
  const campaign = record.add({ kind: "campaign", title: "Big", spec: { branch: "team/{title}", from: first.id } });
  const quest = record.add({ kind: "quest", parentId: campaign.id, campaignId: campaign.id });
  const lineage = { parentId: quest.id, questId: quest.id, campaignId: campaign.id };
  const trial = { tree: commit("e"), settings: "digest", checks: ["npm test"], problem: null };
  store.repos.update(record.add(lineage).id, "app", { trial });
  store.repos.update(campaign.id, "app", { baseCommit: commit("d"), editedByUser: ["a.txt"] });
  const run = record.add({ ...lineage, spec: { from: second.id } });

  const copy = copyOf(record, run);

  expect(copy.run.relatedTrials("app")).toEqual([trial]);
  expect(copy.run.campaignRepos()).toMatchObject([{ baseCommit: commit("d"), editedByUser: ["a.txt"] }]);
  expect(copy.run.publisher()).toMatchObject({ work: { title: "Big" }, spec: { branch: "team/{title}" } });
  expect(copy.run.earlierTasks("/mirror").map(({ note }) => note)).toEqual([first.id, second.id]);
  expect(commitsIn(copy.snapshot).app).toContain(commit("d"));
  expect([...copy.store.work.unended(), ...copy.store.work.unreleased()]).toEqual([copy.row]);
});

test("a snapshot that names a path as a repo or a task is refused", () => {
  const record = scratchRecord();
  const run = record.add();
  record.store.tasks.replan(run.id, [], [newTask("a")]);
  const json = JSON.stringify(copyOf(record, run).snapshot);

  expect(Snapshot.safeParse(JSON.parse(json.replace('"name":"app"', '"name":".."'))).success).toBe(false);
  expect(Snapshot.safeParse(JSON.parse(json.replace('"id":"a"', '"id":"../a"'))).success).toBe(false);
});

test("the user's words count the same on both sides, and each arrives once", () => {
  const record = scratchRecord();
  const quest = record.add({ kind: "quest" });
  const run = record.add({ parentId: quest.id, questId: quest.id });
  record.store.told.add(quest, says("For runs that waited", "rework"));
  record.store.told.add(quest, says("In French"));
  const copy = copyOf(record, run);
  let interruptions = 0;
  copy.store.told.on("added", () => interruptions++);
  const direct = (heard?: number) =>
    applyDirections(copy.store, run.id, overTheWire(Directions, directionsFor(record.store, run.id, heard)));

  expect(direct()).toEqual({ hasChanged: false });
  record.store.told.add(run, says("And German"));
  expect([direct(1), direct(1)]).toEqual([{ hasChanged: true }, { hasChanged: false }]);

  expect(interruptions).toBe(1);
  expect(copy.run.told.all()).toEqual(new RunStore(record.store, run).told.all());
  expect(directionsFor(record.store, run.id, copy.changes().cursor.heard).words).toEqual([]);
});

test("a deadline that is lifted is lifted on the worker", () => {
  const record = scratchRecord();
  const until = new Date().toISOString();
  const run = record.add({ until, windDownAt: until });
  const copy = copyOf(record, run);
  expect(copy.row).toMatchObject({ until, windDownAt: until });

  record.store.work.update(run.id, { until: null, windDownAt: null });
  applyDirections(copy.store, run.id, directionsFor(record.store, run.id));
  expect(copy.run.row()).toMatchObject({ until: null, windDownAt: null });
});

test("the worker redacts a secret of the user's shell that the user has typed", () => {
  const record = scratchRecord();
  const env = { A_TOKEN: "first-s3cr3t-value", B_TOKEN: "second-s3cr3t-value" };
  const run = record.add({ intent: `Log in with ${env.A_TOKEN}`, env });
  record.store.told.add(run, says(`No, with ${env.B_TOKEN} instead`));

  const { redactKnown } = copyOf(record, run).redactor.of(run);
  expect(redactKnown(`${env.A_TOKEN} ${env.B_TOKEN}`)).toBe("[redacted] [redacted]");
});
