import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { briefs, campaign, child, decomposes, judges, missed } from "../campaigns/scenario.ts";
import { task } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { buildsDouble, buildsFor, campaignOn, citesDouble, withHalf } from "./campaign-scenario.ts";
import {
  add,
  addsNumbers,
  commits,
  double,
  givesUp,
  half,
  libOf,
  PROMPT,
  project,
  proof,
  satisfied,
  strengthsOf,
  testOf,
  withDouble,
} from "./scenario.ts";

const part = (key, more = {}) => child(key, { commitments: ["double"], small: true, ...more });
const provedBy = (file) => [proof("double", file)];
const provesDouble = { ...buildsDouble, report: { summary: "Done.", proofs: provedBy("test/double.js") } };
const halfAsNote = buildsFor("half", { "NOTES.md": "It halves too.\n" });
const provesHalf = buildsFor("again", withHalf, provedBy("test/half.js"));
const BOTH = [part("double"), part("half", { deps: ["double"] })];

/** A campaign of one behaviour, whose reviewer is satisfied unless one of the `rules` says otherwise. */
const planned = (first, second, ...rules) =>
  campaignOn([
    ...rules,
    briefs([commits("double")]),
    decomposes(first, { round: 1 }),
    decomposes(second, { round: 2 }),
    decomposes([]),
    provesDouble,
    givesUp,
    judges([satisfied("double", citesDouble)]),
  ]);

const missedAtFirst = judges([missed("double")], { round: 1 });

test("a later plan that proves a part makes up for the child that did not, and says so", async () => {
  const { repo, record } = await planned(BOTH, [part("again")], missedAtFirst, halfAsNote, provesHalf);

  expect(record.status).toBe("done");
  expect(record.proofs.map(({ command }) => command)).toEqual(["node test/double.js", "node test/half.js"]);
  expect(repo.remote.pulls[0].body).toContain("A later plan was to make up for it.");
});

test("a later plan that adds only text does not make up for an unproved part", async () => {
  const docs = buildsFor("docs", { "DOCS.md": "Halving.\n" });
  const { record } = await planned(BOTH, [part("docs", { textOnly: true })], missedAtFirst, halfAsNote, docs);

  expect(record.children).toHaveLength(3);
  expect(strengthsOf(record)).toEqual({ double: "unverified none" });
});

test("a later child that proves nothing makes up for nothing", async () => {
  const { record } = await planned(
    BOTH,
    [part("more"), part("tests", { textOnly: true, deps: ["more"] })],
    missedAtFirst,
    buildsFor("double", { "src/lib.js": libOf(add, double) }),
    halfAsNote,
    buildsFor("more", { "src/lib.js": libOf(addsNumbers, double) }),
    buildsFor("tests", { "test/double.js": withDouble["test/double.js"] }, provedBy("test/double.js")),
  );

  expect(record.children).toHaveLength(4);
  expect(record.proofs).toMatchObject([{ strength: "none", showsOnlyPart: true }]);
});

const failsInWeb = {
  job: "plan",
  when: { instruction: "Write half.txt" },
  report: { summary: "One task.", tasks: [task("main", { repo: "web", files: ["**"] })] },
};

test.for([
  ["one that was planned for it", { repo: "web" }, [halfAsNote]],
  ["one that may change any repo, and fails", { small: false }, [failsInWeb, buildsFor("half", {})]],
])("a proof in one repo does not make up for a child in another: %s", async ([_, options, rules]) => {
  const inRepo = (repo) => ({ ...citesDouble, repo });
  const { record } = await campaignOn(
    [
      ...rules,
      briefs([commits("double")]),
      decomposes([part("double", { repo: "web" }), part("half", { deps: ["double"], ...options })], { round: 1 }),
      decomposes([part("again", { repo: "app" })]),
      provesDouble,
      buildsFor("again", withDouble, provedBy("test/double.js")),
      givesUp,
      missedAtFirst,
      judges([satisfied("double", inRepo("app"), inRepo("web"))]),
    ],
    ["app", "web"],
  );

  expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" }, children: [{}, {}, {}] });
});

test("a later child cannot prove its part with an earlier one's test", async () => {
  const borrows = buildsFor("half", { "src/lib.js": libOf(add, double, half) }, provedBy("test/double.js"));
  const { record } = await planned([part("double")], [part("half")], missedAtFirst, borrows);

  expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(record.proofs).toMatchObject([{ files: ["test/double.js"], showsOnlyPart: true }]);
});

test("an earlier proof that a later child breaks is found, though no check runs it", async () => {
  const unchecked = { "src/lib.js": libOf(add, double), "spec/double.test.js": testOf("assert(lib.double(2) === 4);") };
  const broken = { ...withHalf, "src/lib.js": libOf(add, `${double}\ndouble = (n) => n;`, half) };
  const { world, record } = await planned(
    [part("double")],
    [part("again")],
    missedAtFirst,
    buildsFor("double", unchecked, provedBy("spec/double.test.js")),
    buildsFor("again", broken, provedBy("test/half.js")),
  );

  expect(strengthsOf(record)).toEqual({ double: "unverified none" });
  expect(JSON.stringify(world.agents({ job: "decompose" })[2].brief)).toContain("spec/double.test.js` fails");
});

test("a later proof replaces an earlier one whose test is gone", async () => {
  const write = { ...withHalf, "test/half.js": testOf("assert.equal(lib.half(lib.double(2)), 2);") };
  const moves = { ...provesHalf, steps: [{ bash: "rm test/double.js" }, { write }] };
  const { record } = await planned([part("double")], [part("again")], missedAtFirst, moves);

  expect(record.proofs).toMatchObject([{ command: "node test/half.js", strength: "proved" }]);
});

test("a retry plans for a part that was left unproved", async () => {
  const { world, record } = await planned(BOTH, [part("again")], halfAsNote, provesHalf);
  expect(record).toMatchObject({ status: "partial", children: [{}, {}] });

  const retried = await controlAndWait(world, record.id, "retry");

  expect(retried.status).toBe("done");
  expect(JSON.stringify(world.agents({ job: "decompose" })[1].brief)).toContain("This is not proved.");
});

const greeting = (text) => `function greet() {\n  return "${text}";\n}`;

test.for([
  ["new code", libOf(add, greeting("hi"), double), "lib.double(2) === 4"],
  ["a changed string", libOf(add, greeting("bye")), 'lib.greet() === "bye"'],
])("a retry can prove with a test alone what one child built without any: %s", async ([_, lib, condition]) => {
  const scenario = [
    briefs([commits("double")]),
    decomposes([part("double")], { round: 1 }),
    decomposes([part("again", { textOnly: true })]),
    buildsFor("double", { "src/lib.js": lib }),
    buildsFor("again", { "test/new.js": testOf(`assert(${condition});`) }, provedBy("test/new.js")),
    givesUp,
    judges([satisfied("double", { kind: "diff", file: "src/lib.js", quote: lib.split("\n").at(-4) })]),
  ];
  const world = await createWorld({ github: true, scenario });
  await world.repo({ files: { ...project, "src/lib.js": libOf(add, greeting("hi")) } });
  const record = await campaign(world, { input: PROMPT });
  expect(record.reason.code).toBe("unproved");

  const retried = await controlAndWait(world, record.id, "retry");

  expect(retried.status).toBe("done");
  expect(strengthsOf(retried)).toEqual({ double: "satisfied proved" });
  expect(JSON.stringify(world.agents({ job: "build" }).at(-1).brief)).toContain("The campaign runs it again");
});
