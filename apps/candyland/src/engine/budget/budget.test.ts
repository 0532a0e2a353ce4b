import { expect, test } from "vitest";
import { ConcurrencyLimit } from "../concurrency.ts";
import { Budget } from "./budget.ts";

const run = (id, parent = {}) => ({ id, kind: "run", questId: null, campaignId: null, ...parent });

function budgetOf(rows) {
  const get = (id) => ({ id, tokens: 0, tokenCap: 100, costUsd: 0, costCap: null, ...rows[id] });
  const charge = (work, { tokens }) => Object.assign(rows[work.questId], { tokens });
  const noGrants = { placements: { grantsUnder: () => [] }, grants: { all: () => [] } };
  const transactions = { onCommit: (then) => then() };
  return new Budget({ work: { get, charge }, agents: { charge() {} }, transactions, ...noGrants });
}

test.each([
  [79, [], ["new-work", "finishing"]],
  [80, ["r"], ["new-work", "finishing"]],
  [90, ["r"], ["finishing"]],
  [100, ["r"], []],
])("at %i%% of either cap, serial scopes are %j and %j may start", (share, serial, purposes) => {
  for (const spend of [{ tokens: share }, { costUsd: share / 10, costCap: 10 }]) {
    const budget = budgetOf({ r: spend });
    const allowed = ["new-work", "finishing"].filter((purpose) => !budget.capOnStarting(run("r"), purpose));
    expect([budget.serialScopes(run("r")), allowed]).toEqual([serial, purposes]);
  }
});

test("a child is held to its parent's cap", () => {
  expect(budgetOf({ q: { tokens: 95 } }).capOnStarting(run("r", { questId: "q" }), "new-work")).toEqual({
    code: "token-cap",
    message: "q has used 95 of its 100 tokens.",
  });
});

test("one agent's spend ends every agent under that cap: new work at 95%, and a review at 100%", () => {
  const budget = budgetOf({ q: { tokens: 0 } });
  const ended = new Set();
  for (const purpose of ["new-work", "finishing"])
    budget.watch(run("r", { questId: "q" }), purpose, () => ended.add(purpose));
  budget.watch(run("elsewhere"), "new-work", () => ended.add("elsewhere"));
  budget.watch(run("r", { questId: "q" }), "finishing", () => ended.add("gone"))();

  const endedAt = (tokens) => {
    budget.charge(run("sibling", { questId: "q" }), "agent", { tokens });
    return [...ended];
  };
  expect([94, 95, 100].map(endedAt)).toEqual([[], ["new-work"], ["new-work", "finishing"]]);
});

test("a campaign's children leave its last 5% for the intent review", () => {
  const budget = budgetOf({ c: { costUsd: 9, costCap: 10 }, r: { costUsd: 1, costCap: 5 } });
  const campaign = { id: "c", kind: "campaign", questId: null, campaignId: null };
  const left = [run("r", { campaignId: "c" }), campaign, run("free")].map((work) =>
    budget.dollarsLeft(work, "finishing"),
  );
  expect(left).toEqual([0.5, 1, Number.POSITIVE_INFINITY]);
});

function requester(concurrency, budget) {
  const limit = new ConcurrencyLimit(concurrency);
  const atWork = new Map();
  const request = (name, work, signal = new AbortController().signal) =>
    limit.use({ work, serialScopes: () => budget.serialScopes(work) }, signal, () =>
      new Promise((finish) => atWork.set(name, finish)).then(() => atWork.delete(name)),
    );
  const names = () => new Promise(setImmediate).then(() => [...atWork.keys()]);
  return { request, names, finish: (name) => atWork.get(name)() };
}

test("agents start first come first served, and a request that is cancelled takes no turn", async () => {
  const { request, names, finish } = requester(2, budgetOf({}));
  const calledOff = new AbortController();
  const requests = ["a", "b", "c", "d"].map((name) =>
    request(name, run("r"), name === "c" ? calledOff.signal : undefined),
  );
  expect(await names()).toEqual(["a", "b"]);
  calledOff.abort(new Error("stopped"));
  await expect(requests[2]).rejects.toThrow("stopped");
  finish("a");
  expect(await names()).toEqual(["b", "d"]);
});

test("work near its cap runs one agent at a time, and holds up no other work", async () => {
  const { request, names, finish } = requester(4, budgetOf({ near: { tokens: 80 } }));
  request("a", run("near"));
  request("b", run("near"));
  request("c", run("far"));
  expect(await names()).toEqual(["a", "c"]);
  finish("a");
  expect(await names()).toEqual(["c", "b"]);
});
