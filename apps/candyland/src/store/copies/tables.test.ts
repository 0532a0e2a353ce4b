import { getTableColumns, getTableName, is, Table } from "drizzle-orm";
import { expect, test } from "vitest";
import { RepoFacts } from "./row-schemas.ts";
import { RunColumns } from "./snapshot.ts";
import { copiedTables } from "./tables.ts";

/* A new table or column must be copied, or be listed here once it is clear that no order reads or writes it. */

const names = (text: string) => text.trim().split(/\s+/);

/** These have code of their own in this folder. */
const handled = {
  inputs: names("workId intent spec revisedSpec"),
  events: names("seq at kind campaignId questId runId taskId agentId data"),
  pictures: names("workId id mediaType content"),
  told: names("workId kind text findings at isDue redacted"),
  escalations: names("workId from key kind question actions answer"),
  approvals: names("workId repo commit at"),
  work: [...Object.keys(RunColumns.shape), "windDownAt", "until"],
  repos: Object.keys(RepoFacts.shape),
};

const stayingColumns = {
  work: names(`
    position status reason resumeAt isDerivedStatus mode isNoticeDue follows payers estimate worker startAt tokens
    cacheReadTokens costUsd unpricedTokens flowVersion settingsChangedAt released updatedAt endedAt
    transcriptsDroppedAt refsDroppedAt`),
  inputs: names("env redacted"),
  repos: names("path offered offeredTree prText takeover"),
  agents: names("position worker conversation seenFields"),
  approvals: names("id tree approver"),
  ...{ tasks: ["position"], commitments: ["position"], proof_claims: ["position"] },
  ...{ messages: ["id"], checks: ["id"], proofs: ["id"], told: ["id"], escalations: ["id"] },
};

const stayingTables = names(`
  steps gate checkpoints closings prs follow_ups orders placements grants
  quests ticks findings campaigns drafts children intent_reviews
`);

test("every table and column is either copied or known to stay", () => {
  const modules = Object.values(import.meta.glob("../schema/*.ts", { eager: true }));
  const tables = modules.flatMap(Object.values).filter((value) => is(value, Table));
  const unlisted = tables.flatMap((table) => {
    const name = getTableName(table);
    const copied = Object.values(copiedTables).find((other) => other.table === table);
    const listed = [
      ...(copied ? ["workId", ...Object.keys(copied.columns.shape)] : []),
      ...(handled[name] ?? []),
      ...(stayingColumns[name] ?? []),
    ];
    const columns = stayingTables.includes(name) ? [] : Object.keys(getTableColumns(table));
    return columns.filter((column) => !listed.includes(column)).map((column) => `${name}.${column}`);
  });

  expect(tables.map(getTableName)).toEqual(expect.arrayContaining(stayingTables));
  expect(unlisted).toEqual([]);
});
