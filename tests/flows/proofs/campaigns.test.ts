import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { briefs, campaign, child, decomposes, judges, refusalsIn } from "../campaigns/scenario.ts";
import { discovers, finding, steers } from "../quests/scenario.ts";
import { task } from "../runs/scenario.ts";
import { buildsDouble, buildsFor, campaignOn, citesDouble, withHalf } from "./campaign-scenario.ts";
import {
  add,
  commits,
  double,
  givesUp,
  half,
  libOf,
  PROMPT,
  project,
  promises,
  proof,
  satisfied,
  strengthsOf,
  testOf,
  writes,
} from "./scenario.ts";

test("a campaign runs its children's proofs and checks again on the whole", async () => {
  const lint = { kind: "check", command: "node --check src/lib.js" };
  const { repo, record } = await campaignOn([
    briefs([commits("double"), commits("lint", "preserve")]),
    decomposes([child("double", { commitments: ["double", "lint"] })]),
    { job: "plan", report: { summary: "One task.", tasks: [task("main", { files: ["**"], verify: [lint.command] })] } },
    buildsDouble,
    judges([satisfied("double"), satisfied("lint", lint)]),
  ]);

  expect(record.status).toBe("done");
  expect(strengthsOf(record)).toEqual({ double: "satisfied proved", lint: "satisfied held" });
  expect(record.proofs[0]).toMatchObject({ command: "node test/double.js", head: record.branches[0].commit });
  expect(repo.remote.pulls[0].body).toMatch(/^\*\*2 of 2 commitments met: 1 proved, 1 held\*\*/);
});

test.each([
  ["a quote", citesDouble],
  ["another child's proof", { kind: "proof", command: "node test/double.js", files: ["test/double.js"] }],
  ["the whole suite", { kind: "proof", command: 'for file in test/*.js; do node "$file" || exit 1; done' }],
])("%s does not cover a share that its child left unproved", async (_, evidence) => {
  const { world, repo, record } = await campaignOn([
    briefs([commits("double")]),
    decomposes([child("double"), child("half", { commitments: ["double"], deps: ["double"] })]),
    buildsDouble,
    buildsFor("half", withHalf),
    givesUp,
    judges([satisfied("double", evidence)]),
  ]);

  expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(world.agents({ job: "intent-review" })[0].brief.proofs).toMatchObject([
    { command: "node test/double.js", explanation: expect.stringContaining("only a part") },
  ]);
  expect(repo.remote.pulls[0].draft).toBe(true);
});

test("a child cannot prove its share with a sibling's test", async () => {
  const { repo, record } = await campaignOn([
    briefs([commits("double")]),
    decomposes([child("double"), child("half", { commitments: ["double"], deps: ["double"] })]),
    buildsDouble,
    buildsFor("half", { "src/lib.js": libOf(add, double, half) }, [proof("main", "test/double.js")]),
    givesUp,
    judges([satisfied("double", citesDouble)]),
  ]);

  expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(repo.remote.pulls[0].draft).toBe(true);
});

/** A followed campaign whose only proof shows a part of its commitment. Later runs add a note to its pull request. */
async function partlyProved() {
  const addsNote = (instruction) => writes({ "NOTES.md": "Notes.\n" }, [], { when: { instruction } });
  const scenario = [
    briefs([commits("double")]),
    decomposes([child("double"), child("half", { commitments: ["double"], deps: ["double"] })]),
    addsNote("Follow up"),
    addsNote("Document it"),
    buildsDouble,
    buildsFor("half", withHalf),
    givesUp,
    judges([satisfied("double", { kind: "proof", command: "node test/double.js", files: ["test/double.js"] })]),
  ];
  const world = await createWorld({ github: true, env: { CANDYLAND_PR_POLL_MS: "300" }, scenario });
  const { remote } = await world.repo({ files: project });
  const record = await campaign(world, { input: PROMPT, follow: true });
  expect(record.proofs).toMatchObject([{ command: "node test/double.js", strength: "none", showsOnlyPart: true }]);
  return { world, remote, record };
}

test("a follow-up does not count a proof that shows only a part of a commitment", async () => {
  const { world, remote, record } = await partlyProved();

  const failure = { name: "unit", result: "failure", log: "Boom" };
  remote.runWorkflow(record.branches[0].commit, { result: "failure" }, [failure]);
  const followUp = await until(
    "a follow-up",
    async () => (await world.sidecar.get("/api/runs?mode=follow-up")).items[0],
  );
  await world.sidecar.waitUntilEndedOrHeld(followUp.id);

  const after = await world.sidecar.record(record.id);
  expect(after.proofs).toMatchObject([{ strength: "none", showsOnlyPart: true }]);
  expect(strengthsOf(after)).toEqual({ double: "unverified none" });
});

test("such a proof does not count when a later run on the pull request repeats it", async () => {
  const { world, remote } = await partlyProved();

  await world.run({ prompt: "Document it", pr: 1, noPlan: true });

  expect(remote.pulls[0].body).toMatch(/^\*\*1 of 2 commitments met/);
  expect(remote.pulls[0].body).toContain("only a part");
});

test("a requirement that the brief left out is shown to the gate, and is built once the intent reviewer names it", async () => {
  const first = judges([satisfied("double")], { round: 1 });
  const { world, record } = await campaignOn([
    briefs([commits("double")]),
    decomposes([child("double")], { round: 1 }),
    decomposes([child("half", { commitments: ["uncovered-1"] })]),
    buildsDouble,
    buildsFor("half", withHalf, [proof("main", "test/half.js")]),
    { ...first, report: { ...first.report, uncovered: ["half works"] } },
    judges([satisfied("double"), satisfied("uncovered-1")]),
  ]);

  expect(world.agents({ job: "gate" })[0].brief.unquoted).toContain("Add half.");
  expect(record.status).toBe("done");
  expect(strengthsOf(record)).toEqual({ double: "satisfied proved", "uncovered-1": "satisfied proved" });
});

/** A campaign whose second child shares a behaviour with the first, and writes only a note. */
const withNoteFrom = (options, ...rules) =>
  campaignOn([
    ...rules,
    briefs([commits("double")]),
    decomposes([child("double"), child("half", { commitments: ["double"], deps: ["double"], ...options })]),
    buildsDouble,
    buildsFor("half", { "NOTES.md": "It halves too.\n" }),
    givesUp,
    judges([satisfied("double", citesDouble)]),
  ]);

const servesDocsToo = [
  briefs([commits("double"), commits("docs", "text")]),
  judges([
    satisfied("double", citesDouble),
    satisfied("docs", { kind: "diff", file: "NOTES.md", quote: "It halves too." }),
  ]),
];
const promisesOnlyToPreserve = {
  ...promises(commits("kept", "preserve", { quote: "Write half.txt" })),
  when: { instruction: "Write half.txt" },
};

test.for([
  ["a small one", { small: true }, []],
  ["one with a planner", {}, []],
  ["one that serves a text commitment too", { small: true, commitments: ["double", "docs"] }, servesDocsToo],
  ["one whose planner promises only to preserve", {}, [promisesOnlyToPreserve]],
])(
  "a child that delivers only text for its part of a behaviour leaves that unproved: %s",
  async ([_, options, rules]) => {
    const { repo, record } = await withNoteFrom(options, ...rules);

    expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" } });
    expect(strengthsOf(record).double).toBe("unverified none");
    expect(repo.remote.pulls[0].draft).toBe(true);
  },
);

test("a child that was planned as text needs no proof, and is pointed out", async () => {
  const { world, repo, record } = await withNoteFrom({ small: true, textOnly: true });

  const warning = "was planned to change no code for double";
  expect(record.status).toBe("done");
  expect(world.agents({ job: "intent-review" })[0].brief.attention).toEqual([expect.stringContaining(warning)]);
  expect(repo.remote.pulls[0].body).toContain(warning);
});

test("a child that was planned as text and changes code needs a proof", async () => {
  const { record } = await withNoteFrom(
    { textOnly: true },
    { ...promises(commits("note", "text", { quote: "Write half.txt" })), when: { instruction: "Write half.txt" } },
    buildsFor("half", { "NOTES.md": "It halves too.\n", "src/lib.js": libOf(add, double, half) }),
  );

  expect(strengthsOf(record)).toEqual({ double: "unverified none" });
  expect(record.observations).toContainEqual(expect.stringContaining("planned to change no code, but did"));
});

test("a child that was planned to add only a test needs no proof of its own", async () => {
  const test = { "test/twice.js": testOf("assert.equal(lib.double(lib.double(1)), 4);") };
  const { record } = await withNoteFrom(
    { small: true, textOnly: true },
    buildsFor("half", test, [proof("double", "test/twice.js")]),
  );

  expect(record.status).toBe("done");
  expect(record.proofs.map(({ strength }) => strength)).toEqual(["proved", "proved"]);
});

const failsAtHalf = buildsFor("half", {});
const findsOnly = (...keys) => [
  discovers(1, ...keys.map((key) => finding(key, { evidence: `Write ${key}.txt` }))),
  steers(),
];

test.for([
  ["a run that fails", { small: true }, [failsAtHalf]],
  ["a quest that finds nothing", { kind: "quest" }, findsOnly()],
])("a child that lands nothing leaves its part unproved: %s", async ([_, options, rules]) => {
  const { world, repo, record } = await withNoteFrom(options, ...rules);

  expect(record).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(record.children[1].work.status).toMatch(/failed|no-change/);
  expect(world.agents({ job: "intent-review" })[0].brief.attention).toEqual([
    '"Part half" did not prove its part of double.',
  ]);
  expect(repo.remote.pulls[0].draft).toBe(true);
});

test("a quest that gives up an item leaves its part unproved", async () => {
  const { record } = await campaignOn([
    briefs([commits("double")]),
    decomposes([child("all", { kind: "quest", commitments: ["double"] })]),
    ...findsOnly("double", "half"),
    buildsDouble,
    failsAtHalf,
    judges([satisfied("double", citesDouble)]),
  ]);

  expect(strengthsOf(record)).toEqual({ double: "unverified none" });
});

test("a quest that proves its part is not pointed out for another of its runs that writes only text", async () => {
  const { world, record } = await campaignOn([
    briefs([commits("double")]),
    decomposes([child("all", { kind: "quest", commitments: ["double"] })]),
    ...findsOnly("double", "notes"),
    buildsDouble,
    buildsFor("notes", { "NOTES.md": "It doubles.\n" }),
    judges([satisfied("double")]),
  ]);

  expect(record.children[0].runs).toMatchObject([{ status: "done" }, { status: "done" }]);
  expect(strengthsOf(record)).toEqual({ double: "satisfied proved" });
  expect(world.agents({ job: "intent-review" })[0].brief.attention ?? []).toEqual([]);
});

test("a commitment that binds two repos needs evidence in both", async () => {
  const { world, record } = await campaignOn(
    [
      briefs([commits("double")]),
      decomposes([child("double", { repo: "app" })]),
      buildsDouble,
      judges([satisfied("double", { ...citesDouble, repo: "app" })]),
    ],
    ["app", "web"],
  );

  expect((await refusalsIn(world, record))[0]).toContain("citation in web");
  expect(world.agents({ job: "intent-review" })[0].brief.attention).toEqual([
    "Nothing has changed in web, so no proof shows that double holds there too.",
  ]);
  expect(record.status).toBe("failed");
});
