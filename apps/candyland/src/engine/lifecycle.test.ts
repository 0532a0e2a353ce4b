import { Control, isEnded, needsPerson, Status } from "@candyland/contracts";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Refusal } from "../errors.ts";
import { scratchEngine } from "./fixtures/scratch-engine.ts";

/** For each control, the status that it leads to from each status that takes it. It is refused in any other. */
const outcomes = {
  begin: { created: "running", paused: "running", blocked: "running", running: "running", waiting: "waiting" },
  resume: { created: "running", paused: "running", blocked: "running", waiting: "running", running: "running" },
  pause: { running: "paused", waiting: "paused", "needs-decision": "paused", paused: "paused" },
  approve: { "needs-approval": "running" },
  reject: { "needs-approval": "stopped" },
  stop: Object.fromEntries(
    [...Status.options.filter((one) => !isEnded(one)), "stopped"].map((one) => [one, "stopped"]),
  ),
};

const ANN = { user: "ann", via: "token" };

function mayMove(from, to) {
  if (isEnded(from) || to === "created") return false;
  if (from === "needs-decision" && (to === "paused" || to === "blocked")) return true;
  if (from === "created" && to === "waiting") return true;
  if (from === "created" || needsPerson(from)) return to === "running" || to === "stopped";
  return from !== "running" || to !== "running";
}

test("any series of moves and controls keeps to the rules, and each change is logged and announced once", () => {
  const { store, sqlite, lifecycle, addWork, events } = scratchEngine();
  sqlite.pragma("synchronous = OFF");
  const announced = [];
  lifecycle.on("changed", ({ status }) => announced.push(status));

  const keepsToTheRules = (first, actions) => {
    const work = addWork({ status: first });
    const changes = [];
    announced.length = 0;
    let from = first;
    for (const { move, control } of actions) {
      const to = move ? mayMove(from, move) && move : outcomes[control][from];
      const act = () => {
        if (move) lifecycle.move(work.id, move);
        else if (control === "approve") lifecycle.approve(work.id, ANN);
        else lifecycle.control(work.id, control);
      };
      if (to) act();
      else expect(act).toThrow(move ? `cannot become ${move}: it is ${from}` : Refusal);
      if (move && !to) expect(lifecycle.moveIfAllowed(work.id, move)).toBe(false);

      if (to && to !== from) changes.push({ from, to });
      from = to || from;
      expect(store.work.get(work.id).status).toBe(from);
    }
    const logged = events({ work }).filter(({ kind }) => kind === "work.status");
    expect(logged.map(({ data }) => data)).toMatchObject(changes);
    expect(announced).toEqual(changes.map(({ to }) => to));
    expect(store.work.get(work.id).endedAt !== null).toBe(isEnded(from) && !isEnded(first));
  };
  const status = fc.constantFrom(...Status.options);
  const action = fc.oneof(fc.record({ move: status }), fc.record({ control: fc.constantFrom(...Control.options) }));
  fc.assert(fc.property(status, fc.array(action), keepsToTheRules), { seed: 1, numRuns: 400 });
});

test("a control passes down to the descendants whose status takes it", () => {
  const { store, lifecycle, addWork } = scratchEngine();
  const campaign = addWork({ kind: "campaign" });
  const quest = addWork({ kind: "quest", parentId: campaign.id });
  const runs = ["running", "done"].map((status) => addWork({ status, parentId: quest.id }));
  const after = (control) => {
    lifecycle.control(campaign.id, control);
    return [campaign, quest, ...runs].map(({ id }) => store.work.get(id).status);
  };

  expect(after("pause")).toEqual(["paused", "paused", "paused", "done"]);
  expect(after("resume")).toEqual(["running", "running", "running", "done"]);
  expect(after("stop")).toEqual(["stopped", "stopped", "stopped", "done"]);
});

test("approving stores the commits that descendants request approval for, with who approved, and nothing that is not waiting", () => {
  const { store, lifecycle, addWork, events } = scratchEngine();
  const quest = addWork({ kind: "quest" });
  const [waiting, busy] = ["needs-approval", "running"].map((status) => addWork({ status, parentId: quest.id }));
  for (const { id } of [waiting, busy]) {
    for (const name of ["app", "lib"])
      store.repos.insert({ workId: id, name, path: name, baseCommit: "b", checks: [] });
    store.approvals.request(id, [{ repo: "lib", commit: "c0", tree: "t0" }]);
    store.approvals.request(id, [{ repo: "app", commit: "c1", tree: "t1" }]);
  }
  expect(() => lifecycle.approve(busy.id, ANN)).toThrow(Refusal);
  lifecycle.approve(quest.id, ANN);

  expect(store.approvals.of(waiting.id, "app")).toMatchObject([{ commit: "c1", tree: "t1", approver: ANN }]);
  expect([store.approvals.of(waiting.id, "lib"), store.approvals.of(busy.id, "app")]).toEqual([[], []]);
  expect(events().filter(({ kind }) => kind === "work.approved")).toMatchObject([
    { runId: waiting.id, data: { by: ANN, repos: [{ repo: "app", commit: "c1", tree: "t1" }] } },
  ]);
});

test("a change that is rolled back is not announced", () => {
  const { store, lifecycle, addWork } = scratchEngine();
  const { id } = addWork();
  const listener = vi.fn();
  lifecycle.on("changed", listener);
  const moveAndFail = () => {
    lifecycle.move(id, "done");
    throw new Error("no good");
  };

  expect(() => store.transactions.run(moveAndFail)).toThrow("no good");
  expect(store.work.get(id).status).toBe("running");
  expect(listener).not.toHaveBeenCalled();
});

test("a reason is stored and logged without its secrets", () => {
  const { store, redactor, lifecycle, addWork, events } = scratchEngine();
  const { id } = addWork();
  redactor.learn("opensesame");
  lifecycle.control(id, "stop", "It printed opensesame.");

  const reason = { code: "stopped", message: "It printed [redacted]." };
  expect([store.work.get(id).reason, events()[0].data.reason]).toEqual([reason, reason]);
});
