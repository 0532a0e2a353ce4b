import { noAssessment } from "@candyland/contracts";
import { expect, test } from "vitest";
import { notice } from "../fixtures/scratch-store.ts";
import { WorkStore } from "../scoped/work-store.ts";
import { Changes, isEmpty } from "./changes.ts";
import { commitsIn } from "./commits.ts";
import { applyDirections, directionsFor } from "./directions.ts";
import { commit, copyOf, newAgent, newTask, scratchRecord } from "./fixtures/copied-run.ts";
import { tableNames } from "./tables.ts";

const check = { repo: "app", command: "npm test", commit: commit("a"), status: "red", output: "A long log." };
const claim = (commitmentId: string) => ({ commitmentId, command: "npm test", files: [] });
const picture = (id: string) => ({ id, mediaType: "image/png", base64: "AAAA" });
const says = (text: string) => ({ kind: "agent.text", data: { text } });

function placed(fields = {}) {
  const record = scratchRecord();
  const run = record.add(fields);
  return { record, run, copy: copyOf(record, run) };
}

function underQuest() {
  const record = scratchRecord();
  const quest = record.add({ kind: "quest" });
  const run = record.add({ parentId: quest.id, questId: quest.id });
  return { record, quest, run, copy: copyOf(record, run) };
}

function doSomeOfEverything({ run, store, row }) {
  run.savePlan("The plan.", [newTask("a"), newTask("b")], []);
  run.markTask("a", { state: "done", commit: commit("a") });
  run.setPhase("Review");
  run.updateRepo("app", { head: commit("b") });
  run.saveCommitments([{ id: "main", statement: "It greets." }]);
  run.saveProofClaims("app", [claim("main"), claim("other")], "a");
  run.checkResults("app", commit("0"), "a").add({ result: check, conditions: null }, commit("e"));
  run.addReview({ round: 1, summary: "Fine.", findings: [] }, { app: commit("c") }, noAssessment, 0);
  const outcome = { base: commit("0"), head: commit("c"), strength: "proved", explanation: "", runs: [] };
  run.addProof({ ...claim("main"), repo: "app", ...outcome });
  run.savePicture(picture("one"));
  run.savePicture(picture("two"));
  store.agents.insert(newAgent(row.id, "a-1"));
  store.messages.insert({ workId: row.id, from: "a-1", to: "tech-lead", type: "note", body: "Hello" });
}

const rowsIn = ({ store }, runId) => tableNames.map((name) => store.copies.read(name, runId));

test("the record gets what the order wrote, and the same again changes nothing", () => {
  const { record, run, copy } = placed();
  doSomeOfEverything(copy);

  expect(commitsIn(copy.sync()[0]).app).toEqual([commit("0"), commit("b"), commit("a"), commit("c")]);
  copy.forgetDigests();
  copy.sync();

  expect(rowsIn(record, run.id)).toEqual(rowsIn(copy, run.id));
  expect(record.store.work.get(run.id)).toMatchObject({ phase: "Review", summary: "The plan." });
  expect(record.store.agents.get("a-1").worker).toBe("birch");
  expect(record.store.proofs.picture(run.id, "two")).toEqual(picture("two"));
  const withoutSeq = (events) => events.map(({ seq: _, ...event }) => event);
  expect(withoutSeq(record.events().slice(1))).toEqual(withoutSeq(copy.events()));
});

test("only what has changed is sent: no brief, log or picture goes twice", () => {
  const { record, run, copy } = placed();
  doSomeOfEverything(copy);
  copy.sync();
  expect(isEmpty(copy.changes())).toBe(true);

  copy.store.agents.update("a-1", { tokens: 7 });
  copy.run.saveProofClaims("app", [claim("main")], "a");
  const [page] = copy.sync();

  expect(Object.keys(page.rows)).toEqual(["agents", "claims"]);
  expect(JSON.stringify(page)).not.toMatch(/A long|AAAA/);
  expect(rowsIn(record, run.id)).toEqual(rowsIn(copy, run.id));
});

test("what the sidecar holds of the run survives a worker's changes", () => {
  const record = scratchRecord();
  const run = record.add();
  record.store.agents.insert(newAgent(run.id, "a-0", { conversation: "kept" }));
  const copy = copyOf(record, run);
  const own = { takeover: { commit: commit("c"), head: null }, branch: "mine", delivered: commit("d") };
  record.store.repos.update(run.id, "app", own);
  new WorkStore(record.store, run).addNotice("Of the sidecar.");
  copy.run.updateRepo("app", { head: commit("b"), branch: "theirs", delivered: null });
  copy.run.addNotice("Of the worker.");
  copy.sync();

  expect(record.store.repos.ofWork(run.id)).toMatchObject([{ ...own, head: commit("b"), path: "/users/app" }]);
  expect(record.store.agents.get("a-0")).toMatchObject({ worker: null, conversation: "kept" });
  expect(record.store.work.get(run.id).notices).toEqual(["Of the sidecar.", "Of the worker."]);
});

test("a flood of events arrives in pages, once each, redacted and with the record's lineage", () => {
  const { record, quest, run, copy } = underQuest();
  record.redactor.of(run).learnFrom({ API_TOKEN: "s3cr3t-0f-th3-us3r" });
  copy.store.agents.insert(newAgent(run.id, "a-1"));
  copy.run.emit({ kind: "work.status", data: { from: "created", to: "running", reason: null } });
  const texts = Array.from({ length: 1200 }, (_, n) => `${n} s3cr3t-0f-th3-us3r`);
  for (const text of texts) copy.store.events.appendSoon(copy.row, says(text), { agentId: "a-1", taskId: "a" });

  expect(copy.sync()).toHaveLength(3);
  const events = record.events({ work: quest }).filter(({ kind }) => kind !== "work.created");
  expect(events.map(({ data }) => data.text)).toEqual(texts.map((_, n) => `${n} [redacted]`));
  expect(events[0]).toMatchObject({ runId: run.id, agentId: "a-1", taskId: "a", at: copy.events()[1].at });
});

test("a warning reaches the top-level work and alerts the user, unless a sibling has given it", () => {
  const { record, quest, run, copy } = underQuest();
  new WorkStore(record.store, quest).addNotice("The coder of r-sibling warns: Old.");
  const standIn = new WorkStore(copy.store, copy.store.work.get(quest.id));
  for (const text of ["Old.", "New."]) standIn.addNotice(`The coder of ${run.id} warns: ${text}`);

  const message = `The coder of ${run.id} warns: New.`;
  expect(copy.sync()).toMatchObject([{ alerts: [{ work: { id: quest.id }, message }] }]);
  expect(record.store.work.get(quest.id)).toMatchObject({ isNoticeDue: true, notices: [expect.any(String), message] });
});

test("work outside the sandbox counts against the run's ancestors too", () => {
  const { record, quest, run, copy } = underQuest();
  copy.store.work.update(run.id, { sandboxed: false });
  copy.sync();
  expect([run, quest].map(({ id }) => record.store.work.get(id).sandboxed)).toEqual([false, false]);
});

test("a question goes to the parent once, and its answer comes back", () => {
  const { record, quest, run, copy } = underQuest();
  const question = { key: "3/ask", kind: "technical", question: "Which?", actions: { answer: "it goes on" } };
  copy.store.escalations.raise({ ...question, workId: quest.id, from: run.id });
  copy.run.emit({ kind: "escalation.raised", data: { kind: "technical", question: "Which? ".repeat(6000) } });
  expect(copy.sync()).toMatchObject([{ hasNewQuestion: true }]);
  copy.forgetDigests();
  expect(copy.sync()).toMatchObject([{ hasNewQuestion: false }]);

  const answer = { role: "quest-lead", action: "answer", text: "That." };
  record.store.escalations.answer(record.store.escalations.oldestOpen(quest.id, [run.id]).id, answer);
  expect(applyDirections(copy.store, run.id, directionsFor(record.store, run.id))).toEqual({ hasChanged: true });
  expect(copy.store.escalations.find(run.id, "3/ask").answer).toEqual(answer);
});

test("a rework that one worker has done is due on no other", () => {
  const record = scratchRecord();
  const run = record.add();
  record.store.told.add(run, { kind: "rework", text: "Shorter", findings: [] }, { isDue: true });
  const copy = copyOf(record, run);
  copy.sync();
  expect(record.store.told.dueReworks(run.id)).toHaveLength(1);

  copy.run.told.markReworked(copy.run.told.dueReworks());
  copy.sync();
  expect(copyOf(record, run).run.told.dueReworks()).toEqual([]);
});

test("proposed commands revise the record's spec, and the worker's paths and settings do not", () => {
  const { record, run, copy } = placed();
  const { spec } = copy.store.work.input(run.id);
  const commands = { setup: ["make deps"], checks: ["make test"], proposed: ["setup", "checks"] };
  const settings = { ...spec.settings, claude: "/of/the/worker" };
  copy.store.work.reviseSpec(run.id, { ...spec, settings, repos: [{ ...spec.repos[0], ...commands }] });
  copy.sync();

  expect(record.store.work.input(run.id).spec).toMatchObject({
    settings: { claude: "claude" },
    repos: [{ ...commands, path: "/users/app", settings: { setup: ["make deps"] } }],
  });
});

test.each([
  ["another run's ref", ({ run }) => run.addTask({ ...newTask("a"), savedRef: "refs/candyland/r-other/a" })],
  ["a branch as a saved ref", ({ run }) => run.addTask({ ...newTask("a"), savedRef: "refs/heads/main" })],
  ["an option as a commit", ({ run }) => run.updateRepo("app", { head: "--output=file" })],
  ["a task in another repo", ({ run }) => run.addTask({ ...newTask("a"), repo: "other" })],
  ["another run's agent", ({ store, row }) => store.agents.insert(newAgent(row.id, "a-9"))],
  ["an event of that agent", ({ run }) => run.emit(says("Hello"), { agentId: "a-9" })],
  ["a notice for other work", ({ store }, other) => store.events.append(other, notice("Hello"))],
  ["a page as a picture", ({ run }) => run.savePicture({ ...picture("one"), mediaType: "text/html" })],
])("a worker cannot write %s", (_, write) => {
  const { record, run, copy } = placed();
  const other = record.add();
  record.store.agents.insert(newAgent(other.id, "a-9"));
  const stored = () => [rowsIn(record, run.id), rowsIn(record, other.id), record.events()];
  const before = stored();
  write(copy, other);

  expect(copy.sync).toThrow();
  expect(stored()).toEqual(before);
});

test("a worker cannot send an approval's event", () => {
  const { copy } = placed();
  copy.run.addNotice("Hello");
  const changes = copy.changes();
  const data = { by: { user: "me", via: "token" }, repos: [] };
  const approved = { ...changes.events[0], kind: "work.approved", data };

  expect(Changes.safeParse({ ...changes, events: [approved] }).error?.message).toContain("is not an event of an order");
});
