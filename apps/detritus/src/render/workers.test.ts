import { expect, test } from "vitest";
import { rowsOf } from "./fixtures/records.ts";
import { workersLines } from "./workers.ts";

test("a run on a worker is shown with its status unless it is running", () => {
  const worker = {
    name: "a",
    address: "10.0.0.2:7000",
    version: "1",
    hasSameVersion: true,
    isListed: true,
    slots: 2,
    runs: ["running", "waiting"].map((status, n) => ({ id: `r-${n}`, kind: "run", title: "Fix it", status })),
  };

  const rows = rowsOf(workersLines({ server: "temporal:7233", problem: null, version: "1", workers: [worker] }));

  expect(rows.slice(-2)).toEqual(["    [▶] r-0 Fix it", "    [▶] r-1 Fix it · waiting"]);
});
