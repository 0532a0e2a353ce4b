import { expect, test } from "vitest";
import { manifestOf } from "./manifest.ts";

const judged = (verdict) => ({
  brief: { commitments: [{ id: "a", statement: "A" }] },
  verdicts: [{ commitmentId: "a", verdict, evidence: [] }],
  changed: ["app"],
});
const child = (round, state, shortfall?) => ({
  round,
  state,
  shortfall,
  planned: { key: `k${round}`, commitments: ["a"], deps: [] },
});

test("a cap excuses a missed commitment only if it cut the last child that served it", () => {
  expect(manifestOf(judged("missed"), ["app"], [child(1, "landed"), child(2, "cut")]).withheld).toEqual([]);
  expect(manifestOf(judged("missed"), ["app"], [child(1, "cut"), child(2, "landed")]).withheld).toEqual(["app"]);
});

test("a child that landed in part is left out, unless a later one took over", () => {
  const inPart = child(1, "landed", "An item is blocked.");
  expect(manifestOf(judged("satisfied"), ["app"], [inPart]).leftOut).toEqual([inPart]);
  expect(manifestOf(judged("satisfied"), ["app"], [inPart, child(2, "landed")]).leftOut).toEqual([]);
});
