import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { call, printed, refused, toolAnswers } from "./session.ts";

const NONE = "No verified lesson matches.";
const lesson = (id, more = {}) => ({ id, kind: "fact", bullets: ["Start Postgres first."], ...more });
const greet = { write: { "hello.txt": "hi\n" } };
const skillIn =
  (world) =>
  (...args) =>
    printed(world, ["skill", ...args]);

test("a lesson is searchable once the user confirms it, and not on the caller's word", async () => {
  const world = await createWorld();
  const skill = skillIn(world);

  await toolAnswers(world, [["skill_put", lesson("db", { status: "confirmed", verified: true })]]);

  expect(readFileSync(join(world.env.CANDYLAND_HOME, "lessons", "db.md"), "utf8")).toBe(
    "---\nkind: fact\nstatus: pending\n---\n\n- Start Postgres first.\n",
  );
  expect(await skill("search", "postgres")).toBe(NONE);
  expect(await skill("get", "db")).toContain("unverified until the user runs `detritus skill confirm db`");
  await skill("confirm", "db");
  const found = "db (fact): verified by the user\n- Start Postgres first.";
  expect(
    await toolAnswers(world, [
      ["skill_search", { query: "starting postgres" }],
      ["skill_get", { id: "db" }],
    ]),
  ).toEqual([found, found]);
  expect(world.processes()).toEqual([]);
});

test("only a verified lesson replaces a verified one", async () => {
  const world = await createWorld();
  const skill = skillIn(world);
  const byHand = "\uFEFF---\r\nkind: fact\r\nstatus: confirmed\r\n---\r\n- Use port 5432.\r\n";
  writeFiles(world.env.CANDYLAND_HOME, { "lessons/old.md": byHand });

  expect(await refused(world, ["skill", "put", "old", "Use port 1."])).toContain("a new id that supersedes it");
  await skill("put", "new", "Use port 6543.", "--supersedes", "old");
  expect(await skill("search", "port")).toBe("old (fact): verified by the user\n- Use port 5432.");
  await skill("confirm", "new");
  expect(await skill("search", "port")).toBe("new (fact): verified by the user\n- Use port 6543.");
  expect(await skill("list")).toBe("new (fact): verified by the user\nold (fact): superseded by new");
  await skill("forget", "new");
  expect(await skill("list")).toBe("old (fact): verified by the user");
});

test("bad input is refused, and saves nothing", async () => {
  const world = await createWorld();

  const answers = await toolAnswers(world, [
    ["skill_put", lesson("../up")],
    ["skill_put", lesson("a", { bullets: [] })],
    ["skill_put", lesson("a", { supersedes: "a" })],
    ["skill_put", lesson("a", { supersedes: "absent" })],
    ["skill_get", { id: "../config" }],
  ]);

  const reasons = ["lower-case letters", "bullets", "supersede itself", 'No lesson is named "absent"', "not the id"];
  expect(answers).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
  expect(await skillIn(world)("list")).toBe("There are no lessons.");
});

test("an agent's lesson is verified when its own run has passed, and by no other", async () => {
  const search = call("skill_search", { query: "postgres" });
  const world = await createWorld({
    scenario: [{ job: "build", steps: [call("skill_put", lesson("db")), search, greet] }],
  });
  await world.repo();
  const answersOf = ({ tools }) => tools.filter(({ name }) => name.startsWith("skill_")).map(({ text }) => text);

  const passed = await world.run({ noPlan: true });
  const borrowing = call("skill_put", lesson("borrowed", { run: passed.id }));
  world.setScenario([{ job: "build", steps: [borrowing, search, greet] }]);
  await world.run({ noPlan: true });

  expect(world.agents({ job: "build" }).map(answersOf)).toEqual([
    [expect.stringContaining(`unverified until run ${passed.id} passes`), NONE],
    [expect.stringContaining("tied to your own"), `db (fact): verified by run ${passed.id}\n- Start Postgres first.`],
  ]);
  expect(await skillIn(world)("put", "mine", "Hi.", "--run", passed.id)).toBe(
    `Saved mine, verified by run ${passed.id}.`,
  );
  expect(await refused(world, ["skill", "put", "other", "Hi.", "--run", "r-absent"])).toContain("r-absent");
});

test("no run, but only the user, replaces a lesson that the user confirmed", async () => {
  const correct = (id, supersedes) => call("skill_put", lesson(id, { bullets: ["Use port 2."], supersedes }));
  const world = await createWorld({ scenario: [{ job: "build", steps: [correct("by-agent", "old"), greet] }] });
  await world.repo();
  const skill = skillIn(world);
  await skill("put", "old", "Use port 1.");
  await skill("confirm", "old");
  const passed = await world.run({ noPlan: true });

  expect(await skill("put", "named", "Use port 3.", "--supersedes", "old", "--run", passed.id)).toBe(
    "Saved named, unverified until the user runs `detritus skill confirm named`, since it supersedes old, which the user confirmed.",
  );
  expect(await skill("search", "port")).toBe("old (fact): verified by the user\n- Use port 1.");
  expect(await skill("get", "old")).toContain("verified by the user");
  expect(await refused(world, ["skill", "put", "old", "Use port 4.", "--run", passed.id])).toContain("stays as it is");
  await skill("confirm", "named");
  expect(await skill("search", "port")).toBe("named (fact): verified by the user\n- Use port 3.");

  await skill("put", "first", "Use host a.", "--run", passed.id);
  await skill("put", "second", "Use host b.", "--supersedes", "first", "--run", passed.id);
  expect(await skill("search", "host")).toBe(`second (fact): verified by run ${passed.id}\n- Use host b.`);
  await skill("confirm", "first");
  expect(await skill("search", "host")).toBe("first (fact): verified by the user\n- Use host a.");
});

test("lessons cannot supersede one another in a ring", async () => {
  const world = await createWorld();
  const skill = skillIn(world);
  await skill("put", "a", "One.");
  await skill("put", "b", "Two.", "--supersedes", "a");
  await skill("put", "c", "Three.", "--supersedes", "b");

  expect(await refused(world, ["skill", "put", "a", "Four.", "--supersedes", "c"])).toContain("cannot supersede");
});

const blocker = { summary: "No.", findings: [{ severity: "blocker", file: "hello.txt", issue: "Wrong." }] };

test.each([
  ["fails its review", "failed", { rules: [{ job: "review", report: blocker }] }],
  ["has no check to run", "done", { files: { ".candyland.json": null } }],
])("a run that %s verifies no lesson", async (_, status, { rules = [], files }) => {
  const put = call("skill_put", lesson("db"));
  const world = await createWorld({
    env: { CANDYLAND_REVIEW_ROUNDS: "1" },
    scenario: [{ job: "build", steps: [put, greet] }, ...rules],
  });
  await world.repo({ files });

  expect(await world.run({ noPlan: true })).toMatchObject({ status });
  expect(await skillIn(world)("search", "postgres")).toBe(NONE);
  expect(await skillIn(world)("list")).toContain("ended without passing checks and review");
});
