import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { buildsItsFile, decides, delivered, finds, jobsOf, plans, statesOf, task } from "./scenario.ts";

const bothEditTheReadme = [
  plans(task("a"), task("b")),
  { job: "build", steps: [{ write: { "README.md": "# {{task.id}}\n" } }] },
];

test("a conflict between tasks goes to a debugger, who cannot leave markers behind", async () => {
  const world = await createWorld({
    scenario: [
      ...bothEditTheReadme,
      { job: "repair", when: { attempt: 1 }, steps: [{ bash: "git add -A" }] },
      { job: "repair", steps: [{ write: { "README.md": "# a and b\n" } }] },
    ],
  });
  const repo = await world.repo();

  const run = await world.run();

  expect(run.status).toBe("done");
  const [first, second] = world.agents({ job: "repair" });
  expect(first.brief.feedback.join()).toContain("conflicts in: README.md");
  expect(second.brief.feedback.join()).toContain("markers are still in: README.md");
  expect(await repo.git("show", `${run.branches[0].name}:README.md`)).toContain("# a and b");
});

test("a task whose conflict is never resolved is left out", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [...bothEditTheReadme, { job: "repair", steps: [{ bash: "git merge --abort" }] }],
  });
  await world.repo();

  const run = await world.run();

  expect(run.status).toBe("partial");
  expect(statesOf(run)).toEqual({ a: "done", b: "failed" });
});

test("tasks that are green apart and red together ship only once repaired", async () => {
  const verify = ["! { test -e a.txt && test -e b.txt; } || test -e glue.txt"];
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      plans(task("a"), task("b")),
      buildsItsFile,
      { job: "repair", times: 1 },
      { job: "repair", steps: [{ write: { "glue.txt": "" } }] },
    ],
  });
  const repo = await world.repo();

  expect(await world.run({ verify })).toMatchObject({ status: "failed", reason: { code: "checks-red" }, branches: [] });
  expect(await delivered(repo, await world.run({ verify }))).toEqual(["a.txt", "b.txt", "glue.txt"]);
});

test("a blocker drives fix, check and review again, and the commit that passed is the one delivered", async () => {
  const world = await createWorld({
    scenario: [
      buildsItsFile,
      finds("It has no test.", { when: { round: 1 } }),
      { job: "fix", steps: [{ write: { "test.txt": "", broken: "" } }] },
      { job: "repair", steps: [{ bash: "rm broken" }] },
    ],
  });
  await world.repo();

  const run = await world.run({ noPlan: true });

  expect(jobsOf(world)).toEqual(["build", "review", "fix", "repair", "review"]);
  expect(world.agents({ job: "fix" })[0].brief.findings).toMatchObject([{ issue: "It has no test." }]);
  const { commit } = run.branches[0];
  expect(world.agents({ job: "review" })[1].brief).toMatchObject({
    intent: "Add a greeting",
    rounds: [{ round: 1, findings: [{ issue: "It has no test." }] }],
    checks: [{ status: "green", commit }],
    diffs: [{ commit, patch: expect.stringContaining("b/test.txt") }],
  });
});

test("used-up review rounds fail the run with no PR, and --from takes its work up again", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REVIEW_ROUNDS: "2" },
    scenario: [buildsItsFile, finds("Wrong.", { times: 2 }), { job: "fix", steps: [{ write: { "fix.txt": "" } }] }],
  });
  const repo = await world.repo();

  const first = await world.run({ noPlan: true });
  expect(first).toMatchObject({ status: "failed", reason: { code: "review-rounds" }, prs: [], branches: [] });
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);

  await repo.remote.commit({ "moved.txt": "" });
  world.setScenario([plans(task("rest")), buildsItsFile]);
  expect(await world.run({ from: first.id.slice(0, 6) })).toMatchObject({ status: "done" });
  expect(world.agents({ job: "plan" })[0].brief.feedback.join()).toContain("Wrong.");
  expect(Object.keys(await repo.remote.files(repo.remote.pulls[0].head))).toEqual(
    expect.arrayContaining(["main.txt", "fix.txt", "moved.txt", "rest.txt"]),
  );
});

const disputes = {
  job: "fix",
  times: 1,
  report: { summary: "It is fine.", disputed: [{ finding: 0, reason: "By design." }] },
};

test("a disputed finding that the tech lead dismisses becomes a note", async () => {
  const world = await createWorld({
    scenario: [buildsItsFile, finds("Odd."), disputes, decides("drop", "It is by design.")],
  });
  await world.repo();

  const run = await world.run({ noPlan: true });

  expect(run.status).toBe("done");
  expect(run.reviews.at(-1).findings).toMatchObject([
    { severity: "note", issue: expect.stringContaining("Dismissed") },
  ]);
});

test("the pull request has the notes and the dismissed blockers of every round, once each", async () => {
  const finding = (severity, issue) => ({ severity, file: "main.txt", issue });
  const reviews = (round, ...findings) => ({ job: "review", when: { round }, report: { summary: "Read.", findings } });
  const world = await createWorld({
    github: true,
    scenario: [
      buildsItsFile,
      reviews(
        1,
        finding("blocker", "Odd."),
        finding("blocker", "Wrong."),
        finding("note", "Slow."),
        finding("note", "Long."),
      ),
      reviews(2, finding("note", "Long.")),
      { ...disputes, steps: [{ write: { "main.txt": "right\n" } }] },
      decides("drop", "It is by design."),
    ],
  });
  const repo = await world.repo();

  const { id, status } = await world.run({ noPlan: true });

  expect(status).toBe("done");
  expect((await world.sidecar.events(id)).filter(({ kind }) => kind === "review.ended")).toHaveLength(2);
  expect(repo.remote.pulls[0].body.match(/(?<=^> )- .*`main\.txt`.*/gm)).toEqual([
    "- Before the last fix: `main.txt`: Odd. (Dismissed by the tech lead: It is by design.)",
    "- Before the last fix: `main.txt`: Slow.",
    "- `main.txt`: Long.",
  ]);
});

test("dismissing a blocker does not dismiss the same words about another line", async () => {
  const blocker = (line) => ({ severity: "blocker", file: "main.txt", line, issue: "Unchecked null." });
  const world = await createWorld({
    env: { CANDYLAND_REVIEW_ROUNDS: "2" },
    scenario: [
      buildsItsFile,
      { job: "review", report: { summary: "No.", findings: [blocker(1), blocker(9)] } },
      disputes,
      decides("drop", "Line 1 is guarded."),
    ],
  });
  await world.repo();

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "failed", reason: { code: "review-rounds" }, branches: [] });
  expect(run.reviews.at(-1).findings).toMatchObject([{ severity: "note", line: 1 }, blocker(9)]);
});

test("dismissing one of two identical blockers leaves the other, also in the next round", async () => {
  const blocker = { severity: "blocker", file: "main.txt", issue: "Unchecked null." };
  const world = await createWorld({
    env: { CANDYLAND_REVIEW_ROUNDS: "2" },
    scenario: [
      buildsItsFile,
      { job: "review", times: 1, report: { summary: "No.", findings: [blocker, blocker] } },
      { job: "review", report: { summary: "Still no.", findings: [blocker] } },
      disputes,
      decides("drop"),
    ],
  });
  await world.repo();

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "failed", reason: { code: "review-rounds" }, branches: [] });
  expect(run.reviews).toMatchObject([{ findings: [{ severity: "note" }, blocker] }, { findings: [blocker] }]);
});

test("a disputed finding that is upheld goes back to the coder", async () => {
  const world = await createWorld({
    scenario: [
      buildsItsFile,
      finds("Odd.", { times: 1 }),
      disputes,
      { job: "fix", steps: [{ write: { "fix.txt": "" } }] },
      decides("answer", "Fix it."),
    ],
  });
  await world.repo();

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  expect(jobsOf(world)).toEqual(["build", "review", "fix", "decide", "fix", "review"]);
  expect(world.agents({ job: "fix" })[1].brief.feedback.join()).toContain("Fix it.");
});

test("a reviewer that never reports is no approval", async () => {
  const world = await createWorld({
    scenario: [buildsItsFile, { job: "review", steps: [{ say: "Looks good to me." }], report: false }],
  });
  await world.repo();

  expect(await world.run({ noPlan: true })).toMatchObject({
    status: "failed",
    reason: { code: "no-review", message: expect.stringContaining("no valid report") },
    branches: [],
  });
  expect(world.agents({ job: "review" })).toHaveLength(3);
});
