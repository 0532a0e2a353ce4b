import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { finds, jobsOf, task } from "../runs/scenario.ts";

const hello = { write: { "hello.txt": "hi\n" } };
const says = (commitMessage) => ({ summary: "Done.", commitMessage });
const greet = { noPlan: true, prompt: "Greet the user" };
const published = async (remote) => (await remote.git("log", "-1", "--format=%B", remote.pulls[0].head)).trim();
const SIGN_OFF = /\n\nSigned-off-by: Test User <[^>]+>$/;

test("briefs name the repo's conventions, and the commit follows them unasked", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [hello] }] });
  const files = {
    ".github/PULL_REQUEST_TEMPLATE.md": "## Why\n",
    "AGENTS.md": "Use tabs.\n",
    ".claude/CLAUDE.md": "Use short names.\n",
    "CONTRIBUTING.md": "Please open pull requests against `develop`.\r\n",
  };
  const { remote } = await world.repo({ files });
  for (const name of ["a", "b", "c"])
    await remote.commit({ [name]: "" }, { message: `fix(core): mend ${name}\n\nSigned-off-by: A <a@example.com>` });
  await remote.git("branch", "develop", "main");

  const { notices } = await world.run(greet);

  const [{ head, base }] = remote.pulls;
  expect(head).toMatch(/^candyland\/greet-user-\w{5}$/);
  expect(base).toBe("main");
  expect(notices).toContainEqual(expect.stringContaining("--base develop"));
  expect(await published(remote)).toMatch(/^feat: greet the user\n/);
  expect(await published(remote)).toMatch(SIGN_OFF);
  for (const { brief } of world.agents())
    expect(brief.repos).toMatchObject([
      {
        base: "main",
        branch: head,
        prTemplate: ".github/PULL_REQUEST_TEMPLATE.md",
        contributing: "CONTRIBUTING.md",
        agentGuides: ["AGENTS.md", ".claude/CLAUDE.md"],
        conventions: { conventionalCommits: true, signOff: true },
      },
    ]);
});

test("the launch says if the guide asks for a develop branch that the remote lacks", async () => {
  const world = await createWorld({ github: true });
  await world.repo({ files: { "CONTRIBUTING.md": "Please submit pull requests against the develop branch.\n" } });

  expect((await world.detritus(["run", "Greet", "--dry-run"])).stdout).toMatch(/remote\s+has\s+no\s+develop/);
});

test("a checkout that is set up for git-flow starts from its develop branch", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [hello] }] });
  const app = await world.repo();
  await app.remote.git("branch", "develop", "main");
  await app.git("config", "gitflow.branch.develop", "develop");

  const { notices } = await world.run(greet);

  expect(app.remote.pulls).toMatchObject([{ base: "develop" }]);
  expect(notices).toContainEqual(expect.stringContaining("git-flow"));
});

test("several tasks share the planner's subject, and a fix can replace the message", async () => {
  const plan = { summary: "The plan.", commitSubject: "Add both files", tasks: [task("a"), task("b")] };
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "plan", report: plan },
      { job: "build", steps: [{ write: { "{{task.id}}.txt": "x\n" } }], report: says("Add {{task.id}}") },
      finds("No b.", { when: { round: 1 } }),
      finds("A typo.", { when: { round: 2 } }),
      { job: "fix", when: { findings: "No b." }, steps: [{ bash: "rm b.txt" }], report: says("Add a alone") },
      { job: "fix", steps: [{ write: { "a.txt": "y\n" } }] },
    ],
  });
  const { remote } = await world.repo();

  await world.run();

  const told = world.agents({ job: "fix" }).map(({ brief }) => brief.commitMessage);
  expect(told).toEqual(["Add both files\n\nAdd a\n\nAdd b", "Add a alone"]);
  expect(await published(remote)).toBe("Add a alone");
});

test("a message that no rule of thumb can mend is reworded once, with no attempt and no debugger", async () => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      { job: "build", steps: [hello], report: says("Greet") },
      { job: "reword", when: { feedback: "Start with [APP]" }, report: { commitMessage: "[APP] Greet" } },
      finds("Too short.", { when: { round: 1 } }),
      { job: "fix", steps: [{ write: { "hello.txt": "hello\n" } }] },
    ],
  });
  const app = await world.repo({ files: { ".candyland.json": '{"signOff": true}' } });
  await app.write({
    ".git/hooks/commit-msg": `#!/bin/sh\ngrep -qF '[APP]' "$1" || { echo "Start with [APP]"; exit 1; }\n`,
  });

  expect((await world.run(greet)).status).toBe("done");

  expect(jobsOf(world)).toEqual(["build", "reword", "review", "fix", "review"]);
  expect((await published(app.remote)).replace(SIGN_OFF, "")).toBe("[APP] Greet");
  expect(await published(app.remote)).toMatch(SIGN_OFF);
});

const commitMsgHook = (app, script) => app.write({ ".git/hooks/commit-msg": `#!/bin/sh\n${script}\n` });

test("a message that stays refused loses its body only after rewording, and never its footers", async () => {
  const footers = "BREAKING CHANGE: it greets.\nRefs: #12";
  const message = `Greet\n\n    ${"x".repeat(120)}\n\n${footers}`;
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [hello], report: says(message) }],
  });
  const app = await world.repo();
  await commitMsgHook(app, `! grep -q '.\\{100\\}' "$1"`);

  await world.run(greet);

  expect(jobsOf(world)).toEqual(["build", "reword", "review"]);
  expect(await published(app.remote)).toBe(`Greet\n\n${footers}`);
});

test("a hook that wants a ticket blocks with no debugger, until the branch names one", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [hello], report: says("Greet") },
      { job: "reword", when: { repos: "APP-7" }, report: { commitMessage: "APP-7 Greet" } },
    ],
  });
  const app = await world.repo();
  await commitMsgHook(app, `grep -q APP- "$1" || { echo "Name a ticket"; exit 1; }`);

  const { id, reason } = await world.run(greet);
  expect(reason).toMatchObject({ code: "commit-refused", message: expect.stringContaining("Name a ticket") });
  await world.sidecar.control(id, "resume", { branch: "APP-7" });
  await world.sidecar.waitForStatus(id, "done");

  expect(jobsOf(world)).toEqual(["build", "reword", "reword", "review"]);
  expect(await published(app.remote)).toBe("APP-7 Greet");
});

test.for(["GREET", "-v '^Greet'"])(
  "a message that a pre-push hook with grep %s refuses is reworded",
  async (pattern) => {
    const world = await createWorld({
      github: true,
      scenario: [
        { job: "build", steps: [hello], report: says("GREET\n\nBREAKING CHANGE: loud") },
        { job: "reword", when: { feedback: "GREET" }, report: { commitMessage: "Greet" } },
      ],
    });
    const app = await world.repo();
    await app.write({ ".git/hooks/pre-push": `#!/bin/sh\n! git log -1 --format=%s | grep ${pattern}\n` });

    expect((await world.run(greet)).status).toBe("done");

    expect(jobsOf(world)).toEqual(["build", "reword", "review"]);
    expect(await published(app.remote)).toBe("Greet\n\nBREAKING CHANGE: loud");
  },
);

test("a pre-push hook that refuses the name blocks before the review, and then sends its lint to a debugger", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [{ write: { "hello.txt": "hi TODO\n" } }] },
      { job: "repair", steps: [hello] },
    ],
  });
  const app = await world.repo();
  const hook = 'grep -q feature/ || { echo "Bad branch name"; exit 1; }\n! git grep TODO';
  await app.write({ ".git/hooks/pre-push": `#!/bin/sh\n${hook}\n` });

  const { id, reason } = await world.run(greet);
  expect(reason.code).toBe("branch-refused");
  await world.sidecar.control(id, "resume", { branch: "feature/hi" });
  await world.sidecar.waitForStatus(id, "done");

  expect(jobsOf(world)).toEqual(["build", "repair", "review"]);
});

test("a resume with a new name and signOff makes the commit again, and keeps the review and the approval", async () => {
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [hello], report: says("Greet") }],
  });
  const app = await world.repo({ files: { ".candyland.json": '{"verify": ["true"]}' } });
  await app.remote.git("branch", "taken", "main");
  await commitMsgHook(app, 'sed -i.bak "1s|^|[$(git branch --show-current)] |" "$1"');
  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\necho Not today; exit 1\n" });
  const { id } = await world.run({ ...greet, branch: "one", autonomyLevel: "L2" });
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "blocked");

  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\n", ".candyland.json": '{"verify": ["true"], "signOff": true}' });
  await expect(world.sidecar.control(id, "resume", { branch: "taken" })).rejects.toThrow("exists already");
  await world.sidecar.control(id, "resume", { branch: "two" });
  await world.sidecar.waitForStatus(id, "done");

  expect(jobsOf(world)).toEqual(["build", "review"]);
  expect(await published(app.remote)).toMatch(/^\[two\] Greet\n\nSigned-off-by/);
});

test("a coder is told once that its subject is too long, and the user that their title is", async () => {
  const [long, short] = ["Greet the user, whoever that may be", "Greet the user"];
  const steps = [hello, { call: "report", with: says(long) }];
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps, report: says(short) }] });
  const { remote } = await world.repo({ files: { ".gitlint": "[title-max-length]\nline-length=20\n" } });

  const { notices } = await world.run({ ...greet, title: long });

  expect(await published(remote)).toBe(short);
  expect(notices).toContainEqual(expect.stringMatching(/--title.*within 20 characters/));
});

test("a follow-up's commit has its own message, and its hooks see the pull request's branch", async () => {
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [hello], report: says("Greet") }],
  });
  const app = await world.repo();
  await world.run({ ...greet, branch: "hi" });
  await app.write({ ".git/hooks/commit-msg": '#!/bin/sh\nprintf "\\nOn: $(git branch --show-current)\\n" >> "$1"\n' });
  world.setScenario([{ job: "build", steps: [{ write: { "bye.txt": "" } }], report: says("Say goodbye") }]);

  await world.run({ noPlan: true, prompt: "And leave", pr: 1 });

  expect(await published(app.remote)).toBe("Say goodbye\n\nOn: hi");
});

test("a pre-push hook that objects to the change goes to a debugger, before the review", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [{ write: { "hello.txt": "hi TODO\n" } }], report: says("Greet") },
      { job: "repair", when: { feedback: "hello.txt:hi TODO" }, steps: [hello] },
    ],
  });
  const app = await world.repo();
  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\n! git grep TODO\n" });

  expect((await world.run(greet)).status).toBe("done");

  expect(jobsOf(world)).toEqual(["build", "repair", "review"]);
  expect(await published(app.remote)).toBe("Greet");
});

test("a pre-push hook that refuses the base too blocks, and no debugger is paid", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [hello] }] });
  const app = await world.repo();
  await app.write({ ".git/hooks/pre-push": "#!/bin/sh\necho Not on Fridays; exit 1\n" });

  const { reason } = await world.run(greet);

  expect(reason).toMatchObject({ code: "push-refused", message: expect.stringContaining("Not on Fridays") });
  expect(jobsOf(world)).toEqual(["build", "review"]);
});
