import type { StoredEnv } from "../../config/environment/stored-environment.ts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import type { Lineage } from "../../lineage.ts";
import { newId } from "../create-work.ts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";
import { applyDirections } from "./directions.ts";
import { type Ancestor, type Snapshot, typedTexts } from "./snapshot.ts";
import { learnSpelledSecrets } from "./spelled-secrets.ts";
import { tableNames } from "./tables.ts";

interface Machine {
  /** The spec with this machine's paths and settings. */
  localize(spec: WorkSpec): WorkSpec;
  envOf(work: Lineage): StoredEnv;
}

type RepoColumns = Partial<Parameters<Store["repos"]["insert"]>[0]> & { name: string };

/** Fills an empty store with a copy of the run, which is `created` and has spent nothing. */
export function restoreSnapshot(store: Store, snapshot: Snapshot, { localize, envOf }: Machine): WorkRow {
  const { run, intent, rows, redacted } = snapshot;
  const spec = localize(snapshot.spec);
  if (redacted) store.copies.redactor.of(run).relearn(typedTexts(snapshot), redacted);

  return store.transactions.run(() => {
    const from = addStandIns(store, snapshot, spec);
    const input = { intent, spec: { ...spec, from, includedPrs: undefined }, env: envOf(run) };
    store.work.insert({ ...run, status: "created", updatedAt: run.createdAt }, input);
    addRepos(store, run.id, spec, rows.repos);
    for (const name of tableNames.filter((name) => name !== "repos"))
      for (const row of rows[name]) store.copies.insert(name, run.id, row);
    for (const approval of snapshot.approvals) store.copies.addApproval({ ...approval, workId: run.id });
    learnSpelledSecrets(store, store.work.get(run.id), snapshot.secrets);
    applyDirections(store, run.id, snapshot.directions);
    return store.work.get(run.id);
  });
}

/** Writes rows for the other work that the run reads. Returns the id of the one that it goes on from, if any. */
function addStandIns(store: Store, { run, ancestors, trials, earlierTasks }: Snapshot, spec: WorkSpec) {
  for (const { row, naming, repos } of ancestors) {
    const { title, branch, issue } = naming;
    addStandIn(store, row, { ...spec, title, branch, issue }, repos);
  }
  const other = { ...run, notices: [] };
  for (const { repo, trial } of trials)
    addStandIn(store, { ...other, id: newId("run") }, spec, [{ name: repo, trial }]);
  if (earlierTasks.length === 0) return undefined;

  // One stand-in has the tasks of all earlier runs.
  const id = newId("run");
  const started = spec.repos.map(({ name, baseCommit }) => ({ name, start: baseCommit }));
  addStandIn(store, { ...other, id, parentId: null, questId: null, campaignId: null }, spec, started);
  const unknown = { instruction: "", files: [], deps: [], verify: [], checkAt: "task" };
  for (const [index, task] of earlierTasks.entries())
    store.copies.insert("tasks", id, { ...unknown, ...task, id: `earlier-${index}`, state: "done" });
  return id;
}

/** It has ended and is released, so no supervisor touches it. */
function addStandIn(store: Store, row: Ancestor["row"], spec: WorkSpec, repos: RepoColumns[]): void {
  const bare = { ...spec, instruction: "", background: {}, from: undefined, includedPrs: undefined };
  const input = { intent: "", spec: bare, env: { values: {}, secretNames: [] } };
  store.work.insert({ ...row, status: "stopped", released: true, updatedAt: row.createdAt }, input);
  addRepos(store, row.id, spec, repos);
}

function addRepos(store: Store, workId: string, spec: WorkSpec, rows: RepoColumns[]): void {
  for (const row of rows) {
    // A campaign may have repos that this run does not.
    const { path = "", baseCommit = "" } = spec.repos.find(({ name }) => name === row.name) ?? {};
    store.repos.insert({ baseCommit, checks: [], ...row, workId, path });
  }
}
