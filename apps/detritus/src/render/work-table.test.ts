import { expect, test } from "vitest";
import { record, rowsOf, START } from "./fixtures/records.ts";
import { workTable } from "./work-table.ts";

const prs = [{ repo: "app", url: "u", number: 7, draft: false, state: "open" }];
const items = [
  record({ status: "done", prs }),
  record({ id: "r-def456", title: "A much longer\ntitle than fits here" }),
];
const table = (width) => rowsOf(workTable(items, width, START + 5000), width);

test("columns line up, one row an item", () => {
  expect(table(Infinity)).toEqual([
    "ID        STATUS   AGE  REPO  COST   PR  TITLE",
    "r-abc123  done     5s   app   $0.40  #7  Add rate limiting",
    "r-def456  running  5s   app   $0.40  -   A much longer title than fits here",
  ]);
});

test("a narrow screen keeps id, status and title", () => {
  expect(table(40)).toEqual([
    "ID        STATUS   TITLE",
    "r-abc123  done     Add rate limiting",
    "r-def456  running  A much longer title …",
  ]);
});

test("children name their nearest parent", () => {
  const rows = rowsOf(workTable([record({ questId: "q-1", campaignId: "c-1" }), record()], 80, START), 80);
  expect(rows.map((row) => row.split(/ +/)[2])).toEqual(["PARENT", "q-1", "-"]);
});
