import { expect, test } from "vitest";
import { planDelivery } from "./delivery-plan.ts";

const judged = (verdict) => ({
  assessment: {
    commitments: [{ id: "a", statement: "A" }],
    verdicts: [{ commitmentId: "a", verdict, evidence: [] }],
    proofs: [],
  },
  changed: ["app"],
  blocked: [],
});
const child = (round, state, undone?) => ({
  round,
  state,
  undone,
  planned: { key: `k${round}`, commitments: ["a"], deps: [] },
});

const planFor = (judged, children) => planDelivery(judged, ["app"], children, () => []);

test("a cap excuses a missed commitment only if it cut the last child that served it", () => {
  expect(planFor(judged("missed"), [child(1, "landed"), child(2, "cut")]).withheld).toEqual([]);
  expect(planFor(judged("missed"), [child(1, "cut"), child(2, "landed")]).withheld).toEqual(["app"]);
});

test("a child that landed in part is left out, unless a later one took over", () => {
  const inPart = child(1, "landed", "An item is blocked.");
  expect(planFor(judged("satisfied"), [inPart]).leftOut).toEqual([inPart]);
  expect(planFor(judged("satisfied"), [inPart, child(2, "landed")]).leftOut).toEqual([]);
});
