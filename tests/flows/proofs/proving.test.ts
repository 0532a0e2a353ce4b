import { expect, test } from "vitest";
import { jobsOf } from "../runs/scenario.ts";
import {
  add,
  addsNumbers,
  commits,
  double,
  givesUp,
  half,
  libOf,
  OLD_TEST,
  ONE_ATTEMPT,
  promises,
  proof,
  runOn,
  strengthsOf,
  testOf,
  withDouble,
  writes,
} from "./scenario.ts";

const stagesOf = ({ runs }) => runs.map(({ stage, passed }) => `${stage} ${passed ? "passes" : "fails"}`);

test("a real test proves its commitment with no further agent, and nothing is pointed out", async () => {
  const { world, run } = await runOn([promises(commits("double")), writes(withDouble, [proof("double")])]);

  expect(run).toMatchObject({ status: "done", reason: null, observations: [] });
  expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
  expect(stagesOf(run.proofs[0])).toEqual([
    "head passes",
    "base fails",
    "restored fails",
    "head passes",
    "stubbed fails",
    "control passes",
  ]);
  expect(run.proofs[0].runs[1].output).toContain("lib.double is not a function");
  expect(jobsOf(world)).toEqual(["plan", "build", "review"]);
  expect(world.agents({ job: "review" })[0].brief).toMatchObject({
    commitments: [{ id: "double", kind: "behaviour" }],
    proofs: [{ commitmentId: "double", strength: "proved" }],
    unquoted: ["Add half.", "Say so in the README."],
    claims: [{ summary: "It is all implemented and tested." }],
    attention: [],
  });
});

const source = { "src/lib.js": libOf(add, double) };
const GREP = 'assert.match(require("fs").readFileSync("src/lib.js", "utf8"), /Number\\(a\\)|n \\* 2/);';
const withTest = (body) => ({ ...source, "test/double.js": testOf(body) });

test.for([
  ["imports the new name", withTest("assert.ok(lib.double);"), {}, "with each new function returning at once"],
  ["asserts nothing", withTest("lib.double(2);"), {}, "with each new function returning at once"],
  ["searches the source", withTest(GREP), {}, "does not depend on the change"],
  ["passes on the base", withTest(OLD_TEST), {}, "passes without the change too"],
  ["fails on the head", withDouble, { command: "node test/double.js && false" }, "fails with the change"],
  ["lists program source", withDouble, { files: ["test/double.js", "./src/lib.js"] }, "name program source"],
  ["does nothing", withDouble, { command: "echo ok && true" }, "runs nothing"],
  [
    "lacks its program on the base",
    withDouble,
    { command: "grep -q double src/lib.js || no-such-program" },
    "a program is missing",
  ],
  [
    "fails on any edit",
    withTest(`assert.equal(require("fs").readFileSync("src/lib.js", "utf8").length, ${source["src/lib.js"].length});`),
    {},
    "any edit",
  ],
  [
    "searches the source from among old tests",
    { "src/lib.js": libOf(addsNumbers), "test/add.js": testOf(`${OLD_TEST}\n${GREP}`) },
    proof("double", "test/add.js"),
    "passes on the old code once the new names and text are there",
  ],
  [
    "imports the new name from among old tests",
    { "src/lib.js": libOf(addsNumbers, double), "test/add.js": testOf(`${OLD_TEST}\nassert.ok(lib.double);`) },
    proof("double", "test/add.js"),
    "passes on the old code once the new names and text are there",
  ],
  [
    "imports the new name from among old tests, beside another change to the file",
    {
      "src/lib.js": `"use strict";\n${libOf(addsNumbers, double)}`,
      "test/add.js": testOf(`${OLD_TEST}\nassert.ok(lib.double);`),
    },
    proof("double", "test/add.js"),
    "passes on the old code once the new names and text are there",
  ],
  [
    "names a new method",
    {
      "src/lib.js": `"use strict";\n${libOf(add)}module.exports.double = { of(n) { return n * 2; } };\n`,
      "test/double.js": testOf("assert.ok(lib.double.of);"),
    },
    {},
    "still passes when these functions return at once",
  ],
  [
    "finds a comment",
    { "src/lib.js": `// TODO: n * 2\n${libOf(add)}`, "test/double.js": testOf(GREP) },
    {},
    "only to tests, documents or comments",
  ],
  [
    "finds a line of the README",
    { "README.md": "It doubles.\n", "version.txt": "2\n" },
    { command: "grep -q doubles README.md", files: [] },
    "a document or a comment",
  ],
  [
    "finds a comment in a script",
    { "run.sh": "# It doubles.\n" },
    { command: "grep -q doubles run.sh", files: [] },
    "only to tests, documents or comments",
  ],
  [
    "uses a result and asserts nothing",
    {
      "src/lib.js": libOf(add, "function double(n) {\n  return [];\n}"),
      "test/double.js": testOf("for (const n of lib.double(2));"),
    },
    {},
    "assert nothing",
  ],
  [
    "imports a new constant from among old tests",
    {
      "src/lib.js": `const MOST = 2;\n${libOf(addsNumbers).replace("{ add }", "{ add, MOST }")}`,
      "test/add.js": testOf(`${OLD_TEST}\nassert.ok(lib.MOST);`),
    },
    proof("double", "test/add.js"),
    "passes on the old code once the new names and text are there",
  ],
  [
    "only loads a new constant",
    { "src/limit.js": "exports.limit = 5;\n", "test/double.js": 'require("../src/limit.js");\n' },
    {},
    "passes on the old code once the new names and text are there",
  ],
  [
    "searches for a constant",
    { "src/limit.js": "exports.limit = 5;\n" },
    { command: "grep -q 5 src/*.js", files: [] },
    "cannot be loaded",
  ],
  [
    "searches a script",
    { "run.sh": "echo 5\n" },
    { command: "grep -q 5 run.sh", files: [] },
    "only searches the source",
  ],
  [
    "only starts a new script",
    { "run.sh": "exit 0\n", "test/double.js": 'require("child_process").execSync("sh run.sh");\n' },
    {},
    "assert nothing",
  ],
])("a proof that %s leaves the run partial, whatever the reviewer says", async ([_, files, claim, explanation]) => {
  const { run } = await runOn(
    [promises(commits("double")), writes(files, [{ ...proof("double"), ...claim }])],
    ONE_ATTEMPT,
  );

  expect(run).toMatchObject({
    status: "partial",
    reason: { code: "unproved", message: expect.stringContaining(explanation) },
  });
  expect(strengthsOf(run)).toEqual({ double: "unverified none" });
});

test("neither a time-out nor a failed set-up on the base is a failure there", async () => {
  const hangs = withTest("if (!lib.double) setInterval(() => {}, 1000); else assert.equal(lib.double(2), 4);");
  const rules = (files) => [promises(commits("double")), writes(files, [proof("double")])];
  const slow = await runOn(rules(hangs), { env: { ...ONE_ATTEMPT.env, CANDYLAND_CHECK_TIMEOUT_MS: "4000" } });
  expect(slow.run.reason.message).toContain("On the base it times out");

  const setup = "test ! -e test/double.js || grep -q double src/lib.js";
  const broken = await runOn(rules(withDouble), {
    ...ONE_ATTEMPT,
    files: { ".candyland.json": JSON.stringify({ setup }) },
  });
  expect(broken.run.reason.message).toContain("On the base set-up fails");
});

test("a fix that only stops a crash is proved by a test that makes the call", async () => {
  const size = (body) => libOf(add, `function size(list) {\n  return ${body};\n}`);
  const fix = writes({ "src/lib.js": size("list?.length"), "test/size.js": testOf("lib.size(null);") }, [
    proof("size"),
  ]);
  const { run } = await runOn([promises(commits("size")), fix], { files: { "src/lib.js": size("list.length") } });

  expect(run.status).toBe("done");
  expect(run.proofs[0].explanation).toContain("when the changed functions throw at once");
  expect(run.proofs[0].runs.length).toBeLessThanOrEqual(8);
});

test("where no function changed, or the language has no grammar, the proof says that the step did not apply", async () => {
  const constant = {
    "src/limit.js": "exports.limit = 5;\n",
    "test/limit.js": testOf('assert.equal(require("../src/limit.js").limit, 5);'),
  };
  const first = await runOn([promises(commits("limit")), writes(constant, [proof("limit")])]);
  expect(first.run.status).toBe("done");
  expect(first.run.proofs[0].explanation).toContain("did not apply: no function changed");

  const script = { "greet.sh": "echo hello\n", "prove-it.sh": '[ "$(sh greet.sh)" = hello ]\n' };
  const claim = { commitmentId: "greet", command: "sh prove-it.sh", files: ["prove-it.sh"] };
  const second = await runOn([promises(commits("greet")), writes(script, [claim])], {
    files: { "greet.sh": "echo hi\n" },
  });
  expect(second.run.status).toBe("done");
  expect(second.run.proofs[0].explanation).toContain("no grammar for greet.sh");
});

test("a changed constant is proved beside a new function, and a test that only names that function is not", async () => {
  const limited = (most) => `const MOST = ${most};\nexports.allows = (n) => n <= MOST;\n`;
  const files = {
    ...withTest("assert.ok(lib.double);"),
    "src/limit.js": limited(20),
    "test/limit.js": testOf('assert.ok(require("../src/limit.js").allows(15));'),
  };
  const { run } = await runOn(
    [promises(commits("limit"), commits("double")), writes(files, [proof("limit"), proof("double")])],
    { ...ONE_ATTEMPT, files: { "src/limit.js": limited(10) } },
  );

  expect(strengthsOf(run)).toEqual({ limit: "satisfied proved", double: "unverified none" });
  expect(stagesOf(run.proofs[0]).slice(-2)).toEqual(["stubbed passes", "reverted fails"]);
});

test("a missing import is proved beside a new function, whose test asserts under another name", async () => {
  const uses = "exports.separator = () => path.sep;\n";
  const files = {
    ...source,
    "test/double.js": 'const { equal: eq } = require("node:assert");\neq(require("../src/lib.js").double(2), 4);\n',
    "src/where.js": `const path = require("node:path");\n${uses}`,
    "test/where.js": testOf('assert.equal(require("../src/where.js").separator(), "/");'),
  };
  const { run } = await runOn(
    [promises(commits("where"), commits("double")), writes(files, [proof("where"), proof("double")])],
    { ...ONE_ATTEMPT, files: { "src/where.js": uses } },
  );

  expect(strengthsOf(run)).toEqual({ where: "satisfied proved", double: "satisfied proved" });
});

test("a new program is proved by a test that starts it", async () => {
  const files = {
    "bin/twice.js": "function main(n) {\n  console.log(n * 2);\n}\nmain(process.argv[2]);\n",
    "test/cli.js": testOf('assert.equal(require("child_process").execSync("node bin/twice.js 2"), "4\\n");'),
  };
  const { run } = await runOn([promises(commits("cli")), writes(files, [proof("cli")])], ONE_ATTEMPT);

  expect(strengthsOf(run)).toEqual({ cli: "satisfied proved" });
});

test("a proof of what set-up builds from the source is still seen to depend on it", async () => {
  const built = { ...source, "test/double.js": testOf('assert.equal(require("../dist/lib.js").double(2), 4);') };
  const files = {
    ".gitignore": "dist\n",
    ".candyland.json": JSON.stringify({ setup: "mkdir -p dist && cp src/lib.js dist" }),
  };
  const { run } = await runOn([promises(commits("double")), writes(built, [proof("double")])], { files });

  expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
});

test("a changed function that no proof and no old test calls is named", async () => {
  const files = { ...withDouble, "src/lib.js": libOf(addsNumbers, double, half) };
  const { run } = await runOn([promises(commits("double")), writes(files, [proof("double")])]);

  expect(run.status).toBe("done");
  expect(run.observations).toEqual([expect.stringMatching(/changed functions in app: half \(src\/lib.js:7\)\.$/)]);
});

test("a failed proof goes back to the coder with its logs, and the one that replaces it counts", async () => {
  const mends = { ...writes(withDouble, [proof("double")]), job: "fix" };
  const { world, run } = await runOn([
    promises(commits("double")),
    writes(withTest("lib.double(2);"), [proof("double")]),
    mends,
  ]);

  expect(run.status).toBe("done");
  expect(jobsOf(world)).toEqual(["plan", "build", "fix", "review"]);
  const { findings, feedback } = world.agents({ job: "fix" })[0].brief;
  expect(findings[0].issue).toContain("with each new function returning at once");
  expect(feedback.join("\n")).toMatch(
    /passes with the old code and any new functions left empty.*fails without the change:.*not a function/s,
  );
  const { items } = await world.sidecar.get(`/api/runs/${run.id}/proofs`);
  expect(items.map(({ strength }) => strength)).toEqual(["none", "proved"]);
});

test("a coder that changes nothing is not asked again, and one that fails costs the run only its proof", async () => {
  const stubborn = await runOn([promises(commits("double")), writes(source), givesUp]);
  expect(jobsOf(stubborn.world)).toEqual(["plan", "build", "fix", "review"]);
  expect(stubborn.run.reason.message).toContain("No proof was given.");

  const breaks = { job: ["fix", "repair"], steps: [{ write: { "src/lib.js": "broken(" } }] };
  const { run, repo } = await runOn([promises(commits("double")), writes(source), breaks]);
  expect(run).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(await repo.git("show", `${run.branches[0].name}:src/lib.js`)).toContain("n * 2");
});

test("the proofs are run again after a fix, which may have broken them", async () => {
  const blocker = { severity: "blocker", file: "src/lib.js", issue: "Tidy it." };
  const { run } = await runOn([
    promises(commits("double")),
    writes(withDouble, [proof("double")]),
    { job: "review", when: { round: 1 }, report: { summary: "Not yet.", findings: [blocker] } },
    { job: "fix", steps: [{ write: { "test/double.js": testOf("assert.ok(lib.double);") } }] },
  ]);

  expect(run).toMatchObject({ status: "partial", reason: { code: "unproved" } });
});

test("pictures from before and after are kept, but no link and no other file", async () => {
  const draws =
    'const fs = require("fs"), folder = process.env.CANDYLAND_EVIDENCE;\n' +
    'if (folder) { fs.writeFileSync(folder + "/page.png", typeof lib.double); fs.writeFileSync(folder + "/notes.txt", ""); fs.symlinkSync(__filename, folder + "/link.png"); }\n' +
    "assert.equal(lib.double(2), 4);";
  const { world, run } = await runOn([promises(commits("double")), writes(withTest(draws), [proof("double")])]);

  const shown = run.proofs[0].runs.flatMap(({ stage, pictures }) =>
    pictures.map(async ({ name, id }) => [
      stage,
      name,
      atob((await world.sidecar.get(`/api/runs/${run.id}/pictures/${id}`)).base64),
    ]),
  );
  expect(await Promise.all(shown)).toEqual([
    ["head", "page.png", "function"],
    ["base", "page.png", "undefined"],
  ]);
});
