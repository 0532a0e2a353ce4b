import { expect, test } from "vitest";
import { waitForFollowUp } from "../follow-up/scenario.ts";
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

const both = promises(commits("double"), commits("half"));
const borrowed = proof("half", "test/double.js", { command: "node ./test/double.js" });

test("two commitments may share a proof, and that is pointed out however its command is spelled", async () => {
  const files = {
    "src/lib.js": libOf(add, double, half),
    "test/double.js": testOf("assert.equal(lib.half(lib.double(2)), 2);"),
  };
  const { run } = await runOn([both, writes(files, [proof("double"), borrowed])]);

  expect(run).toMatchObject({ status: "done", observations: [expect.stringContaining("double, half share one")] });
});

test("code that has changed under commitments which are all text is pointed out", async () => {
  const { run } = await runOn([promises(commits("double", "text")), writes(withDouble)]);

  expect(run.observations).toContain("Every commitment is text and needs no test, but code has changed in app.");
});

test.for([
  ["a function that nothing calls", { "src/lib.js": libOf(add, double, half) }, borrowed, "It never calls half"],
  ["a TODO", { "src/lib.js": `// TODO: half\n${libOf(add, double)}` }, borrowed, "given for double, half alike"],
  [
    "a placeholder",
    {
      "src/lib.js": libOf(add, double, "function half(n) {\n  // TODO\n}"),
      "test/half.js": testOf("assert.equal(lib.double(2), 4);\nlib.half(4);"),
    },
    proof("half"),
    "still to be written: half",
  ],
])("a commitment that is only %s is not proved by another's test", async ([_, files, claim, explanation]) => {
  const { run } = await runOn([both, writes({ ...withDouble, ...files }, [proof("double"), claim])], ONE_ATTEMPT);

  expect(run).toMatchObject({ status: "partial", reason: { message: expect.stringContaining(explanation) } });
  expect(strengthsOf(run).half).toBe("unverified none");
});

test.for([
  ["stays withdrawn after an unrelated edit", {}, "It never calls half", 2],
  [
    "counts once its test calls the function",
    { "test/double.js": testOf("assert.equal(lib.half(lib.double(2)), 2);") },
    "2 proved",
    3,
  ],
])("on an open pull request, a borrowed proof %s", async ([_, edits, text, met]) => {
  const { world, repo } = await runOn(
    [
      both,
      writes({ "NOTES.md": "Notes.\n", ...edits }, [], { when: { instruction: "Go on" } }),
      writes({ ...withDouble, "src/lib.js": libOf(add, double, half) }, [proof("double"), borrowed]),
    ],
    { ...ONE_ATTEMPT, github: true },
  );

  await world.run({ prompt: "Go on", pr: 1, noPlan: true });

  expect(repo.remote.pulls[0].body).toContain(`**${met} of 3 commitments met`);
  expect(repo.remote.pulls[0].body).toContain(text);
});

test("checks that call nothing of a change do not hold once a later run edits tested code", async () => {
  const broken = half.replace("/ 2", "% 2");
  const [command] = JSON.parse(project[".candyland.json"]).verify;
  const { world, repo, run } = await runOn(
    [
      promises(commits("kept", "preserve")),
      writes({ "src/lib.js": libOf(addsNumbers, broken) }, [], { when: { instruction: "Go on" } }),
      writes({ "src/lib.js": libOf(add, broken) }, [{ commitmentId: "kept", command, files: [] }]),
    ],
    { ...ONE_ATTEMPT, github: true, files: { "src/lib.js": libOf(add, half) } },
  );
  expect(strengthsOf(run)).toEqual({ kept: "unverified none" });

  await world.run({ prompt: "Go on", pr: 1, noPlan: true });

  expect(repo.remote.pulls[0].body).toMatch(/^\*\*0 of 2 commitments met/);
  expect(repo.remote.pulls[0].body).toContain("call none of the edited functions");
});

test("with no planner, a reviewer can call a changed message text, but neither changed code nor a TODO", async () => {
  const says = (body) => `exports.complain = () => ${body};`;
  const strengthWith = async (line) => {
    const cites = { ...satisfied("main", { kind: "diff", file: "src/message.js", quote: line }), kind: "text" };
    const { run } = await runOn([writes({ "src/message.js": `${line}\n` }), givesUp, reviews([cites])], {
      files: { "src/message.js": `${says('"recieve"')}\n` },
      input: { noPlan: true },
    });
    return strengthsOf(run).main;
  };

  expect(await strengthWith(says('"receive"'))).toBe("satisfied cited");
  expect(await strengthWith(says('"receive".trim()'))).toBe("unverified none");
  expect(await strengthWith(`${says('"recieve"')} // TODO: answer 413`)).toBe("unverified none");
});

test("the suite does not hold an edit that it never calls, even if the reviewer cites it", async () => {
  const [command] = JSON.parse(project[".candyland.json"]).verify;
  const { run } = await runOn(
    [
      promises(commits("kept", "preserve")),
      writes({ "src/lib.js": libOf(add, half.replace("/", "%")) }),
      reviews([satisfied("kept", { kind: "check", command })]),
    ],
    { ...ONE_ATTEMPT, files: { "src/lib.js": libOf(add, half) } },
  );

  expect(strengthsOf(run)).toEqual({ kept: "unverified none" });
});

test.for([
  ["its import still holds the behaviour", add, OLD_TEST, "satisfied held"],
  ["its expectation too holds nothing", add.replace("+", "*"), "assert.equal(lib.add(1, 2), 2);", "unverified none"],
])("a test that follows a renamed file and changes %s", async ([_, code, body, strength]) => {
  const files = { "src/math.js": libOf(code), "test/add.js": testOf(body).replace("lib.js", "math.js") };
  const renames = writes(files, [proof("kept", "test/add.js")], {
    steps: [{ write: files }, { bash: "rm src/lib.js" }],
  });
  const ties = reviews([satisfied("kept")], { oldTestsChangedBy: [{ commitmentId: "kept", reason: "It moved." }] });
  const { run } = await runOn([promises(commits("kept", "preserve")), renames, ties], ONE_ATTEMPT);

  expect(strengthsOf(run)).toEqual({ kept: strength });
});

test.for([
  ["weakens", "partial", "echo 'require(`../src/lib.js`).double.name' > test/double.js"],
  ["deletes", "partial", "rm test/double.js"],
  ["renames", "done", "mv test/double.js test/twice.js"],
])("a follow-up that %s the test of the pull request's proof ends %s", async ([_, status, bash]) => {
  const steps = [{ bash: `${bash} && echo Tidied. > NOTES.md` }];
  const edits = { job: "build", when: { instruction: "Follow up" }, steps };
  const { world, repo } = await runOn([edits, writes(withDouble, [proof("main", "test/double.js")])], {
    github: true,
    env: { CANDYLAND_PR_POLL_MS: "300" },
    input: { noPlan: true, follow: true },
  });
  const [pull] = repo.remote.pulls;
  repo.remote.checks.push({ commit: (await repo.remote.branches())[pull.head], name: "ci", result: "failure" });

  expect((await waitForFollowUp(world)).status).toBe(status);
  expect(pull.comments.some(({ body }) => body.includes("no longer hold"))).toBe(status === "partial");
});
