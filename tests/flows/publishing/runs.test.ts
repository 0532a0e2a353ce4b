import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { greet } from "../agents/scenario.ts";
import { buildsItsFile, finds, jobsOf, plans, task } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { historyOf, purge, subjectsOf } from "./history.ts";

const leak = { "leak.txt": "the old password\n" };

test("a run publishes one commit on the present base, without what a fix took out, also across an upgrade", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      plans(task("a"), task("b")),
      { job: "build", when: { task: "a" }, steps: [{ write: { "a.txt": "a\n", ...leak } }, { waitFor: "moved" }] },
      buildsItsFile,
      finds("It holds a password.", { when: { round: 1 } }),
      { job: "fix", steps: [{ bash: "rm leak.txt" }] },
    ],
  });
  const { remote } = await world.repo();
  const { id } = await world.launch({ prompt: "Write both", autonomyLevel: "L2" });
  await world.waitForAgent({ waitingFor: "moved" });
  const base = await remote.commit({ "moved.txt": "" });
  world.release("moved");
  await world.sidecar.waitForStatus(id, "needs-approval");

  await world.sidecar.stop();
  withStore(storeFileOf(world), (sqlite) => sqlite.exec("update work set flow_version = 0"));
  await remote.commit({ "later.txt": "" });
  await world.sidecar.start();
  const { status, branches } = await controlAndWait(world, id, "approve");

  expect(status).toBe("done");
  const [{ head, body }] = remote.pulls;
  expect(await remote.git("log", "-1", "--format=%H %P %s", head)).toBe(`${branches[0].commit} ${base} Write both`);
  expect(body).toContain(branches[0].commit.slice(0, 12));
  expect(await historyOf(remote, head)).not.toContain("the old password");
  expect(jobsOf(world)).toEqual(["plan", "build", "build", "review", "fix", "review"]);
});

test("a known secret, an oversized file and installed dependencies go back to the coder", async () => {
  const secret = "d3pl0y-9f8e7d6c5b4a39281706";
  const litter = [
    'echo "token: $DEPLOY_TOKEN" > config.yml; cp .env .env.example; truncate -s 101M big.bin',
    'mkdir -p node_modules/a; touch node_modules/a/index.js; git add -A; git commit -qm "Use $DEPLOY_TOKEN"',
  ];
  const fix = "git rm -rq big.bin node_modules .env.example; echo 'token: unset' > config.yml";
  const world = await createWorld({
    github: true,
    env: { DEPLOY_TOKEN: secret },
    scenario: [
      { job: "build", when: { attempt: 1 }, steps: [...litter.map((bash) => ({ bash })), { call: "check", with: {} }] },
      { job: "build", steps: [{ bash: fix }] },
    ],
  });
  const app = await world.repo({ files: { ".gitignore": ".env\n", ".worktreeinclude": ".env\n" } });
  await app.write({ ".env": "DB_PASSWORD=c0rrect-h0rse-b4ttery\n" });

  const run = await world.run({ noPlan: true });

  expect(run.status).toBe("done");
  expect(jobsOf(world)).toEqual(["build", "build", "review"]);
  const [first, second] = world.agents();
  expect(JSON.stringify(first.tools.at(-2))).toContain("config.yml holds the secret value");
  expect(run.notices).toContainEqual(expect.stringContaining("A change went back to its author."));
  expect(second.brief.feedback.slice(0, -1).toSorted()).toEqual([
    expect.stringMatching(/^\.env\.example holds the secret value of DB_PASSWORD\./),
    expect.stringMatching(/^big\.bin has 101 MiB/),
    expect.stringMatching(/^config\.yml holds the secret value of DEPLOY_TOKEN\./),
    expect.stringMatching(/^node_modules\/ holds installed dependencies/),
  ]);
  expect(await historyOf(app.remote, app.remote.pulls[0].head)).not.toMatch(/d3pl0y|h0rse|big\.bin|node_modules/);
});

test("what a hook makes of the final commit is what is checked and reviewed, though the coder skipped it", async () => {
  const steps = [greet, { bash: "git add -A; git commit -qn -m Mine --author 'Coder <coder@example.com>'" }];
  const world = await createWorld({ scenario: [{ job: "build", steps }] });
  const app = await world.repo();
  await app.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho stamped >> hello.txt\ngit add hello.txt\n" });

  const { status, branches } = await world.run({ noPlan: true, verify: ["cat hello.txt"] });

  expect(status).toBe("done");
  const [{ commit }] = branches;
  expect(await app.git("show", `${commit}:hello.txt`)).toBe("hi\nstamped");
  expect(await app.git("log", "--format=%an", `main..${commit}`)).toBe("Test User");
  expect(world.agents({ job: "review" }).map(({ brief }) => brief)).toMatchObject([
    { diffs: [{ commit, patch: expect.stringContaining("+stamped") }], checks: [{ commit, output: "hi\nstamped\n" }] },
  ]);
});

test("a hook that refuses Candyland's message gets a stricter one, with no further agent", async () => {
  const world = await createWorld({
    scenario: [{ job: "build", steps: [greet] }],
  });
  const app = await world.repo();
  await app.write({ ".git/hooks/commit-msg": '#!/bin/sh\ngrep -q "^feat: " "$1"\n' });

  const { branches } = await world.run({ noPlan: true, prompt: "Greet" });

  expect(await app.git("log", "--format=%s", `main..${branches[0].name}`)).toBe("feat: greet");
  expect(jobsOf(world)).toEqual(["build", "review"]);
});

test("an instruction or a summary closes no issue and mentions nobody, in the title or the commit", async () => {
  const report = { summary: "Resolves GH-4 \u001b[2J[skip ci]" };
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet], report }] });
  const { remote } = await world.repo();

  await world.run({ noPlan: true, prompt: "Fixes #1 for @bob" });

  const [{ title, head }] = remote.pulls;
  expect(title).toBe("Fixes issue #1 for @\u200bbob");
  expect(await remote.git("log", "-1", "--format=%B", head)).toBe(`${title}\n\nResolves issue GH-4 (skip ci)\n`);
});

test.for(["the build", "the approval", "a refused push"])(
  "a file that is purged from the base during %s is not pushed back",
  async (moment) => {
    const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet, { waitFor: "go" }] }] });
    const { remote } = await world.repo({ files: leak });
    const purgeAt = (now) => (now === moment ? purge(remote, "leak.txt") : undefined);
    remote.refusePushes("Not now.");
    const { id } = await world.launch({ noPlan: true, autonomyLevel: "L2" });
    await world.waitForAgent({ waitingFor: "go" });
    await purgeAt("the build");
    world.release("go");

    const heldAs = [];
    let { status } = await world.sidecar.waitUntilEndedOrHeld(id);
    while (status !== "done" && heldAs.length < 5) {
      if (!heldAs.includes(status)) await purgeAt(status === "blocked" ? "a refused push" : "the approval");
      if (status === "blocked") remote.acceptPushes();
      heldAs.push(status);
      ({ status } = await controlAndWait(world, id, status === "blocked" ? "resume" : "approve"));
    }

    expect(heldAs.filter((held) => held === "needs-approval")).toHaveLength(moment === "the build" ? 1 : 2);
    const [{ head }] = remote.pulls;
    expect(await subjectsOf(remote, head)).toHaveLength(1);
    expect(await remote.files(head)).toEqual({ ...(await remote.files()), "hello.txt": "hi\n" });
    expect(await historyOf(remote, head)).not.toContain("the old password");
    expect(jobsOf(world)).toEqual(["build", "review"]);
  },
);

test("what a purge removed stays out, though the change had edited that file and copied a secret from it", async () => {
  const secret = "d3pl0y-9f8e7d6c5b4a39281706";
  const edit = "cp leak.txt copy.txt; echo more >> leak.txt";
  const world = await createWorld({
    github: true,
    env: { DEPLOY_TOKEN: secret },
    scenario: [
      { job: "build", steps: [greet, { bash: edit }] },
      { job: "repair", when: { feedback: "The rewrite removed leak.txt" } },
      { job: "repair", when: { feedback: "copy.txt holds the secret" }, steps: [{ bash: "rm copy.txt" }] },
    ],
  });
  const { remote } = await world.repo({ files: { "leak.txt": `${secret}\n` } });
  const { id } = await world.run({ noPlan: true, autonomyLevel: "L2" });
  await purge(remote, "leak.txt");

  expect((await controlAndWait(world, id, "approve")).status).toBe("needs-approval");
  expect((await controlAndWait(world, id, "approve")).status).toBe("done");

  expect(await remote.files(remote.pulls[0].head)).toEqual({ ...(await remote.files()), "hello.txt": "hi\n" });
});

test("a branch that was pushed before a purge holds the run up until it is deleted, and is then pushed clean", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet] }] });
  const { remote } = await world.repo({ files: leak });
  world.github.intercept.fail(/^POST .*pulls$/, { status: 403, message: "Not now", times: 1 });
  const { id, branches } = await world.run({ noPlan: true });
  await purge(remote, "leak.txt");

  expect((await controlAndWait(world, id, "resume")).reason).toMatchObject({ code: "base-rewritten" });
  await remote.git("update-ref", "-d", `refs/heads/${branches[0].name}`);
  expect((await controlAndWait(world, id, "resume")).status).toBe("done");

  const [{ head }] = remote.pulls;
  expect(await subjectsOf(remote, head)).toHaveLength(1);
  expect(await historyOf(remote, head)).not.toContain("the old password");
});

test("a pull request that was closed by deleting its branch after a purge is replaced by a new one", async () => {
  const world = await createWorld({
    github: true,
    scenario: [plans(task("a", { repo: "api" }), task("b", { repo: "web" })), buildsItsFile],
  });
  const { remote: api } = await world.repo({ name: "api", files: leak });
  const { remote: web } = await world.repo({ name: "web", files: leak });
  await web.refusePushes("Not now");
  const { id } = await world.run();
  await web.acceptPushes();
  await purge(api, "leak.txt");
  await purge(web, "leak.txt");
  expect((await controlAndWait(world, id, "resume")).reason).toMatchObject({ code: "base-rewritten" });

  await api.git("update-ref", "-d", `refs/heads/${api.pulls[0].head}`);
  api.pulls[0].state = "closed";

  expect(await controlAndWait(world, id, "resume")).toMatchObject({
    status: "done",
    prs: [
      { repo: "api", number: 2, state: "open" },
      { repo: "web", number: 1, state: "open" },
    ],
  });
  expect(web.pulls[0].body).toContain("acme/api/pull/2");
});

test("a secret in UTF-16 and a first file in Git LFS go back to the coder, and a hook's own commit is folded in", async () => {
  const litter = [
    'printf %s "$DEPLOY_TOKEN" | iconv -t UTF-16 > token.ps1',
    "echo '*.bin -text' > .gitattributes; echo 'version https://git-lfs.github.com/spec/v1' > a.bin",
  ];
  const world = await createWorld({
    env: { DEPLOY_TOKEN: "d3pl0y-9f8e7d6c5b4a39281706" },
    scenario: [
      { job: "build", when: { attempt: 1 }, steps: [greet, ...litter.map((bash) => ({ bash }))] },
      { job: "build", steps: [{ bash: "rm token.ps1 a.bin" }] },
    ],
  });
  const app = await world.repo();
  const hook = '[ -n "$NESTED" ] && exit; echo x >> log.txt; git add log.txt; NESTED=1 git commit -qm Log';
  await app.write({ ".git/hooks/post-commit": `#!/bin/sh\n${hook}\n` });

  const { branches } = await world.run({ noPlan: true, prompt: "Greet" });

  expect(world.agents({ attempt: 2 })[0].brief.feedback.slice(0, -1).toSorted()).toEqual([
    expect.stringMatching(/^a\.bin is kept in Git LFS/),
    expect.stringMatching(/^token\.ps1 holds the secret value of DEPLOY_TOKEN/),
  ]);
  expect(await app.git("log", "--format=%s", `main..${branches[0].name}`)).toBe("Greet");
});

test("--from carries over only the run's own change, as its last fix left it and without a dropped task", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      plans(task("hello"), task("dropped")),
      { job: "build", when: { task: "hello" }, steps: [greet, { write: { "scratch.txt": "scratch\n" } }] },
      {
        job: "build",
        when: { task: "dropped" },
        steps: [{ write: { "dropped.txt": "" } }, { escalate: { kind: "technical", question: "Is it needed?" } }],
      },
      buildsItsFile,
      finds("A scratch file.", { times: 1 }),
      { job: "fix", steps: [{ bash: "rm scratch.txt" }] },
    ],
  });
  const { remote } = await world.repo({ files: leak });
  const first = await world.run({ autonomyLevel: "L2" });
  await controlAndWait(world, first.id, "reject");
  await purge(remote, "leak.txt");

  expect((await world.run({ noPlan: true, from: first.id, autonomyLevel: "L3" })).status).toBe("done");

  const [{ head }] = remote.pulls;
  expect(await remote.files(head)).toEqual({ ...(await remote.files()), "hello.txt": "hi\n", "main.txt": "main\n" });
  expect(await historyOf(remote, head)).not.toMatch(/the old password|scratch/);
  expect(await remote.git("log", "-1", "--format=%b", head)).toContain("Write hello");
  expect(remote.pulls[0].body).toContain("**Write hello**");
});
