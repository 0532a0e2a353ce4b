import { expect, test } from "vitest";
import { olderStore, scratchStore } from "../fixtures/scratch-store.ts";

test("an older store keeps its events, and gives up only the output of work that is marked", () => {
  const { folder, sqlite: older } = olderStore();
  const insertWork = older.prepare(
    `insert into work (id, kind, title, status, autonomy_level, notices, token_cap, created_at, updated_at)
     values (?, 'run', '', 'done', 'L3', '[]', 1, '', '')`,
  );
  const insertEvent = older.prepare("insert into events (at, kind, run_id, agent_id, data) values ('', ?, ?, ?, '{}')");
  for (const id of ["r-1", "r-2"]) {
    insertWork.run(id);
    for (const kind of ["agent.text", "agent.ended"]) insertEvent.run(kind, id, `of-${id}`);
  }
  older.close();

  const { store, sqlite } = scratchStore(folder);
  expect(store.work.get("r-1")).toMatchObject({ transcriptsDroppedAt: null, refsDroppedAt: null });
  expect(() => store.transcripts.delete("of-r-1")).toThrow("append-only");

  store.work.markDropped("r-1", { transcriptsDroppedAt: new Date().toISOString() });
  expect(() => store.transcripts.delete("of-r-2")).toThrow("append-only");
  expect(() => sqlite.exec("delete from events where run_id = 'r-1'")).toThrow("append-only");
  expect(store.transcripts.delete("of-r-1")).toBe(1);
  store.vacuum();
  expect(sqlite.prepare("select seq from events order by seq").pluck().all()).toEqual([2, 3, 4]);
});
