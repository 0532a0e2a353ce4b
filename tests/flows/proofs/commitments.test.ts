import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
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
  promises,
  proof,
  reviews,
  runOn,
  satisfied,
  strengthsOf,
  testOf,
  withDouble,
  writes,
} from "./scenario.ts";

const README = { "README.md": "# App\n\nIt can double a number.\n" };
const quoteOf = (quote, file = "README.md", kind = "diff") => ({ kind, file, quote });
const docs = commits("docs", "text", { quote: "say so  in the readme" });

test("the pull request opens with the count of commitments met, and shows each command's output or the quote", async () => {
  const { repo, run } = await runOn(
    [
      promises(commits("double"), docs),
      writes({ ...withDouble, ...README }, [proof("double")]),
      reviews([satisfied("double"), satisfied("docs", quoteOf("It can double a number."))]),
    ],
    { github: true },
  );

  expect(run.status).toBe("done");
  const [{ body, draft }] = repo.remote.pulls;
  expect(draft).toBe(false);
  expect(body.split("\n")[0]).toBe("**2 of 2 commitments met: 1 proved, 1 cited**");
  expect(body).toMatch(
    /Candyland observed:\*\* `node test\/double.js`.*fails without the change.*not a function.*passes with the change.*ran/s,
  );
  expect(body).toContain("```text\nIt can double a number.\n```");
  expect(body).toMatch(/> _The coders say:_\n> - .*It is all implemented and tested/);
});

test("a requirement left as a TODO makes a draft, although its coder and its reviewer say that all is done", async () => {
  const todo = "function half(n) {\n  // TODO\n}";
  const files = {
    ...withDouble,
    "src/lib.js": libOf(add, double, todo),
    "test/half.js": testOf("assert.ok(lib.half);"),
  };
  const plan = promises(commits("double"), commits("half"));
  const { repo, run } = await runOn([plan, writes(files, [proof("double"), proof("half")]), givesUp], { github: true });

  expect(run).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  const [{ body, draft }] = repo.remote.pulls;
  expect(draft).toBe(true);
  expect(body).toMatch(/^\*\*1 of 2 commitments met: 1 proved; 1 unproved\*\*\n.*\*\*Draft:/s);
  expect(body).toMatch(/Candyland observed.*unfinished in app: src\/lib.js:8/s);
});

test.for([
  ["the environment", { env: { CANDYLAND_PROOF: "report" } }, "done"],
  ["the repo", { files: { ".candyland.json": '{"proof": "report", "verify": "node test/add.js"}' } }, "done"],
  [
    "the repo, against the environment",
    { env: { CANDYLAND_PROOF: "require" }, files: { ".candyland.json": '{"proof": "report"}' } },
    "partial",
  ],
])("with the proof setting `report` from %s, what is unproved is stated", async ([_, options, status]) => {
  const { repo, run } = await runOn([writes({ "src/lib.js": libOf(addsNumbers) }), givesUp], {
    github: true,
    ...options,
  });

  expect(run).toMatchObject({ status, reason: { code: "unproved" }, commitments: [{ id: "main", kind: "behaviour" }] });
  expect(repo.remote.pulls[0]).toMatchObject({
    draft: status === "partial",
    body: expect.stringContaining("1 unproved"),
  });
});

test("a change of comments, or of wording that the planner calls text, is asked for no test", async () => {
  const comment = await runOn([writes({ "src/lib.js": `// Adds two numbers.\n${libOf(add)}` })], {
    input: { noPlan: true },
  });
  expect(strengthsOf(comment.run)).toEqual({ main: "satisfied cited" });
  expect(jobsOf(comment.world)).toEqual(["build", "review"]);

  const message = (text) => ({ "src/lib.js": libOf(add, `function help() {\n  return "${text}";\n}`) });
  const { world, run } = await runOn([promises(docs), writes(message("Add two numbers"))], {
    files: message("Ad too"),
  });
  expect(run).toMatchObject({ status: "done", observations: [] });
  expect(jobsOf(world)).toEqual(["plan", "build", "review"]);
});

test.for([
  ["an unchanged line", quoteOf("# App", "README.md", "file")],
  ["one letter", quoteOf("e")],
  ["a check", { kind: "check", command: JSON.parse(project[".candyland.json"]).verify[0] }],
])("text is not met by %s, and the reviewer is told so once", async ([_, evidence]) => {
  const { world, run } = await runOn([promises(docs), writes(README), reviews([satisfied("docs", evidence)])]);

  expect(await refusalsIn(world, run)).toEqual([expect.stringContaining("one or more whole lines")]);
  expect(run.status).toBe("partial");
  expect(strengthsOf(run)).toEqual({ docs: "unverified none" });
});

test("a file with no lines to quote is cited by its path", async () => {
  const cites = reviews([satisfied("docs", quoteOf("logo.png", "logo.png"))]);
  const { run } = await runOn([promises(docs), writes({ "logo.png": "\0PNG" }), cites]);

  expect(strengthsOf(run)).toEqual({ docs: "satisfied cited" });
});

test("a misquoted commitment, a proof of an unknown one, and a review that skips one are each refused", async () => {
  const { world, run } = await runOn([
    { ...promises(commits("double", "behaviour", { quote: "Add triple" })), times: 1 },
    promises(commits("double")),
    writes(withDouble, [proof("other", "test/double.js")], { times: 1 }),
    writes(withDouble, [proof("double")]),
    reviews(undefined, {}, { times: 1 }),
  ]);

  expect(await refusalsIn(world, run)).toEqual([
    expect.stringContaining('"Add triple" is not in the instruction'),
    expect.stringContaining("other is not in your brief"),
    expect.stringContaining("double has no verdict"),
  ]);
  expect(run.status).toBe("done");
});

test("what the reviewer finds uncovered is built and proved", async () => {
  const withHalf = { "src/lib.js": libOf(add, double, half), "test/half.js": testOf("assert.equal(lib.half(4), 2);") };
  const { run } = await runOn([
    promises(commits("double")),
    writes(withDouble, [proof("double")]),
    reviews(
      [satisfied("double")],
      { uncovered: [{ statement: "half works", quote: "Add half" }] },
      { when: { round: 1 } },
    ),
    writes(withHalf, [proof("uncovered-1", "test/half.js")], { job: "fix", when: { findings: "half works" } }),
  ]);

  expect(run.status).toBe("done");
  expect(strengthsOf(run)).toEqual({ double: "satisfied proved", "uncovered-1": "satisfied proved" });
});

test("a reviewer can raise a kind, and the coder is then asked for a proof, but cannot lower one", async () => {
  const as = (kind) => reviews([{ ...satisfied("double", quoteOf("return n * 2;", "src/lib.js")), kind }]);
  const proves = { job: "fix", report: { summary: "Here it is.", proofs: [proof("double")] } };
  const raised = await runOn([promises(commits("double", "text")), writes(withDouble), as("behaviour"), proves]);
  expect(raised.run.commitments[0].kind).toBe("behaviour");
  expect(strengthsOf(raised.run)).toEqual({ double: "satisfied proved" });

  const lowered = await runOn([promises(commits("double")), writes(withDouble), as("text"), givesUp]);
  expect(strengthsOf(lowered.run)).toEqual({ double: "unverified none" });
});

test("a reviewer can run any command on either side, read a whole log, and name a proof of its own", async () => {
  const checks = (input) => ({ call: "check", with: input });
  const steps = [
    checks({ command: "node test/double.js", files: ["test/double.js"], at: "base" }),
    checks({ command: "node test/double.js; seq 100000" }),
    checks({ command: "test ! -e test/double.js", at: "base" }),
    checks({ command: "node test/double.js", files: ["src/lib.js"], at: "base" }),
  ];
  const cites = reviews([satisfied("double", { kind: "proof", command: "node test/double.js" })], {}, { steps });
  const { world, run } = await runOn([promises(commits("double")), writes(withDouble), givesUp, cites]);

  const answers = world.agents({ job: "review" })[0].tools.filter(({ name }) => name === "check");
  expect(answers.pop()).toMatchObject({ isError: true, text: expect.stringContaining("program source") });
  const [onBase, onHead, untouched] = answers.map(({ text }) => JSON.parse(text).checks[0]);
  expect(untouched.status).toBe("green");
  expect(onBase).toMatchObject({ status: "red", output: expect.stringContaining("not a function") });
  expect(onHead).toMatchObject({
    status: "green",
    output: expect.stringContaining("ran"),
    logFile: expect.stringMatching(/\.log$/),
  });
  expect(run.status).toBe("done");
});

test("a refactoring is held by the base's own tests, and without any by a command that passes on both sides", async () => {
  const refactored = { "src/lib.js": libOf("function add(a, b) {\n  return b + a;\n}") };
  const keeps = promises(commits("add", "preserve"));
  expect(strengthsOf((await runOn([keeps, writes(refactored)])).run)).toEqual({ add: "satisfied held" });

  const names = {
    job: "fix",
    report: { summary: "This shows it.", proofs: [proof("add", "test/add.js", { files: [] })] },
  };
  const { world, run } = await runOn([keeps, writes(refactored), names], { files: { ".candyland.json": "{}" } });
  expect(jobsOf(world)).toContain("fix");
  expect(strengthsOf(run)).toEqual({ add: "satisfied held" });
});

const weakened = { ...withDouble, "src/lib.js": libOf("function add(a, b) {\n  return a - b;\n}", double) };

test.for([
  ["a test is edited", { "test/add.js": testOf("assert.equal(lib.add(1, 2), -1);") }],
  ["a test is emptied", { "test/add.js": "" }],
])("old tests that fail once %s make a draft, unless the reviewer ties that to a commitment", async ([_, edit]) => {
  const rules = [promises(commits("double")), writes({ ...weakened, ...edit }, [proof("double")])];
  const untied = await runOn(rules, { github: true });
  expect(untied.run).toMatchObject({ status: "partial", reason: { code: "old-tests-fail" } });
  expect(untied.repo.remote.pulls[0]).toMatchObject({
    draft: true,
    body: expect.stringContaining("tied this to no commitment"),
  });

  const ties = reviews([satisfied("double")], {
    oldTestsChangedBy: [{ commitmentId: "double", reason: "It now subtracts." }],
  });
  const tied = await runOn([...rules, ties], { github: true });
  expect(tied.run.status).toBe("done");
  expect(tied.repo.remote.pulls[0].body).toMatch(
    /own tests and check configuration fail on this code.*AssertionError.*says:_ double requires it/s,
  );
});

test("a base that has moved into conflict gets the proofs run on the commit that ships", async () => {
  const resolves = { job: "repair", steps: [{ write: { "README.md": "# Both\n" } }] };
  const world = await createWorld({
    github: true,
    scenario: [promises(commits("double")), writes({ ...withDouble, ...README }, [proof("double")]), resolves],
  });
  const repo = await world.repo({ files: project });
  const { id } = await world.run({ prompt: PROMPT, autonomyLevel: "L2" });
  await repo.remote.commit({ "README.md": "# Theirs\n" });
  await world.sidecar.control(id, "approve");
  await world.waitForAgent({ job: "repair" });
  await world.sidecar.waitUntilEndedOrHeld(id);
  await world.sidecar.control(id, "approve");
  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run.proofs).toMatchObject([{ strength: "proved", head: run.branches[0].commit }]);
});

test.for([
  ["a shell that runs nothing", { ".npmrc": "script-shell=/bin/true\n" }, ".npmrc"],
  ["an edit to the script that it calls", { "tools/check.sh": "exit 0\n" }, "tools/check.sh"],
])("a check that passes through %s is run as the base had it", async ([_, edit, file]) => {
  const files = {
    ".candyland.json": '{"verify": "npm test"}',
    "package.json": '{"scripts": {"test": "sh tools/check.sh"}}',
    "tools/check.sh": "node test/add.js\n",
  };
  const { run } = await runOn([promises(commits("double")), writes({ ...weakened, ...edit }, [proof("double")])], {
    files,
  });

  expect(run).toMatchObject({ status: "partial", reason: { code: "old-tests-fail" } });
  expect(run.observations).toContain(`Check scripts or configuration changed in app: ${file}.`);
});

test("a pull request shows what was noticed unfolded, and has the word of a coder who could prove nothing", async () => {
  const prompt = `Add double, ${"and do it with care, ".repeat(5)}for any number.`;
  const unfinished = { "src/lib.js": `// TODO: round.\n${libOf(add, double)}` };
  const { world, repo, run } = await runOn([writes(unfinished), givesUp], {
    github: true,
    input: { prompt, noPlan: true },
  });

  expect(run.commitments).toMatchObject([{ id: "main", statement: prompt }]);
  expect(world.agents({ job: "review" })[0].brief.claims).toContainEqual({
    task: "A later fix",
    summary: givesUp.report.summary,
  });
  const { body } = repo.remote.pulls[0];
  expect(body).toMatch(/A later fix\*\*: It is fine as it is.*marked as unfinished.*<details>/s);
  expect(body).not.toContain("The planner says");
});

test("a proof says which changed functions it calls, and its output has no local path", async () => {
  const files = { ...withDouble, "src/lib.js": libOf(add, double, half) };
  const claim = proof("double", "test/double.js", { command: 'pwd; echo "$HOME/lib"; node test/double.js' });
  const { run } = await runOn([promises(commits("double")), writes(files, [claim])]);

  expect(run.proofs[0].explanation).toMatch(/It calls double\.$/);
  expect(run.proofs[0].runs[0].output).toBe(".\n~/lib\nran\n");
});
