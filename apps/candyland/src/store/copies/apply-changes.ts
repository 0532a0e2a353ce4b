import { isDeepStrictEqual } from "node:util";
import type { WorkEvent } from "@candyland/contracts";
import { inForce, usersSettings } from "../../config/settings/repo-commands.ts";
import { payersOf } from "../../lineage.ts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";
import { isWarning, withoutWarner } from "../views/warnings.ts";
import type { Changes, RunProgress } from "./changes.ts";
import type { Row } from "./rows.ts";
import { type TableName, tableNamed, tableNames } from "./tables.ts";

/** A warning of which the user is to be told at once, as by `Lifecycle.alertUser`. Its notice is stored already. */
interface Alert {
  work: WorkRow;
  message: string;
}

/**
 * Writes a worker's changes into the record. It throws at whatever is not the run's own, so call it in a transaction.
 * Rows may be applied again, but events may not.
 */
export function applyChanges(
  store: Store,
  run: WorkRow,
  changes: Changes,
  workerName: string,
): { hasNewQuestion: boolean; alerts: Alert[] } {
  requireOwnNames(store, run, changes);
  for (const name of tableNames) {
    const rows = changes.rows[name];
    if (rows) applyRows(store, run, name, rows, name === "agents" ? { worker: workerName } : {});
  }
  for (const picture of changes.pictures) store.proofs.savePicture(run.id, picture);
  if (changes.run) applyProgress(store, run, changes.run);
  const hasNewQuestion = raiseQuestions(store, run, changes.run?.questions ?? []);
  return { hasNewQuestion, alerts: appendEvents(store, run, changes.events) };
}

const notOwn = (what: string, { id }: WorkRow) => new Error(`The worker sent ${what}, which does not belong to ${id}.`);

function requireOwnNames(store: Store, run: WorkRow, { rows }: Changes): void {
  const tasks = rows.tasks?.changed.map(({ row }) => row) ?? [];
  const named = [...tasks.map(({ repo }) => repo), ...(rows.repos?.changed.map(({ row }) => row.name) ?? [])];
  const repo = named.find((name) => !store.repos.ofWork(run.id).some((own) => own.name === name));
  if (repo !== undefined) throw notOwn(`the repo ${repo}`, run);
  const task = tasks.find(({ savedRef }) => savedRef && !savedRef.startsWith(`refs/candyland/${run.id}/`));
  if (task) throw notOwn(`the ref ${task.savedRef}`, run);
}

/** Rows are changed in place, since clients page by their ids. Only new ones get `ofNewRows`. */
function applyRows(
  { copies }: Store,
  run: WorkRow,
  name: TableName,
  { count, changed }: { count: number; changed: { index: number; row: Row }[] },
  ofNewRows: Row,
): void {
  const { key, shown = [], isAppendOnly, mayShrink } = tableNamed(name);
  const { redactJson } = copies.redactor.of(run);
  const stored = copies.identities(name, run.id);
  for (const { index, row } of changed) {
    const redacted = shown.filter((column) => column in row).map((column) => [column, redactJson(row[column])]);
    const values = { ...row, ...Object.fromEntries(redacted) };
    const known = key ? stored.find((other) => other[key] === row[key]) : stored[index];
    if (!known) copies.insert(name, run.id, { ...values, ...ofNewRows });
    else if (!isAppendOnly) copies.update(name, known.rowid, values);
  }
  const firstDeleted = stored[count];
  if (mayShrink && firstDeleted) copies.deleteFrom(name, run.id, firstDeleted.rowid);
}

function applyProgress(store: Store, run: WorkRow, progress: RunProgress): void {
  const { phase, summary, sandboxed, commands, reworksDone } = progress;
  store.work.update(run.id, { phase, summary });
  if (!sandboxed) for (const id of payersOf(run)) store.work.update(id, { sandboxed });
  if (commands.length > 0) adoptCommands(store, run, commands);
  const done = store.told.dueReworks(run.id).filter(({ at }) => reworksDone.includes(at));
  store.told.markReworked(done.map(({ id }) => id));
}

function adoptCommands(store: Store, run: WorkRow, commands: RunProgress["commands"]): void {
  const { spec } = store.work.input(run.id);
  const repos = spec.repos.map((repo) => {
    const adopted = commands.find((given) => given.repo === repo.name);
    return adopted ? { ...repo, ...inForce(usersSettings(repo), adopted) } : repo;
  });
  if (!isDeepStrictEqual(repos, spec.repos)) store.work.reviseSpec(run.id, { ...spec, repos });
}

/** Returns whether any was new. */
function raiseQuestions(store: Store, { id, parentId }: WorkRow, questions: RunProgress["questions"]): boolean {
  if (!parentId) return false;
  const added = questions.filter(({ key }) => !store.escalations.find(id, key));
  for (const question of added) store.escalations.raise({ ...question, workId: parentId, from: id });
  return added.length > 0;
}

function appendEvents(store: Store, run: WorkRow, events: WorkEvent[]): Alert[] {
  if (events.length === 0) return [];
  const agentIds = store.copies.identities("agents", run.id).map(({ id }) => id);
  return events.flatMap((event) => {
    const { at, taskId, agentId } = event;
    if (event.kind === "work.notice") return addNotice(store, run, event);
    if (agentId !== null && !agentIds.includes(agentId)) throw notOwn(`an event of the agent ${agentId}`, run);
    store.events.append(run, event, { taskId, agentId: agentId ?? undefined }, at);
    return [];
  });
}

function addNotice(store: Store, run: WorkRow, event: Extract<WorkEvent, { kind: "work.notice" }>): Alert[] {
  const id = event.runId ?? event.questId ?? event.campaignId;
  if (!id || !payersOf(run).includes(id)) throw notOwn(`a notice for ${id}`, run);
  const work = store.work.get(id);
  const message = store.copies.redactor.of(run).redactSuspected(event.data.message);
  // The copy does not know what the run's siblings have told an ancestor meanwhile.
  if (id !== run.id && work.notices.some((notice) => withoutWarner(notice) === withoutWarner(message))) return [];

  const isAlert = work.parentId === null && isWarning(message);
  const notices = [...work.notices.filter((notice) => notice !== message), message];
  store.work.update(id, { notices, ...(isAlert && { isNoticeDue: true }) });
  store.events.append(work, event, {}, event.at);
  return isAlert ? [{ work, message }] : [];
}
