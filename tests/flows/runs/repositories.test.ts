import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { buildsItsFile, delivered, jobsOf, plans, task } from "./scenario.ts";

test("the user's branch, edits, stash and config stay as they were, and out of the PR", async () => {
  const steps = [{ bash: "git stash pop; git config user.name Coder" }, { write: { "a.txt": "coder\n" } }];
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps }] });
  const settings = {
    copy: ".env",
    setup: "git config core.editor installer && mkdir deps && touch deps/lib",
    verify: "grep SECRET .env && test -e deps/lib",
  };
  const files = { ".candyland.json": JSON.stringify(settings), ".gitignore": ".env\n", "a.txt": "base\n" };
  const app = await world.repo({ branch: "master", files });
  await app.git("switch", "--quiet", "--create", "feature");
  await app.commit({ "feature.txt": "mine\n" });
  await app.write({ "README.md": "stashed\n" });
  await app.git("stash", "--quiet");
  await app.write({ "staged.txt": "staged\n" });
  await app.git("add", "staged.txt");
  await app.write({ "a.txt": "unstaged\n", "untracked.txt": "untracked\n", ".env": "SECRET=1\n" });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done", reason: null });

  const [{ base, head }] = app.remote.pulls;
  expect(base).toBe("master");
  expect(await app.remote.files(head)).toEqual({ ...(await app.remote.files()), "a.txt": "coder\n" });
  expect(await app.remote.git("log", "-1", "--format=%an", head)).toBe("Test User");
});

test("repos with no remote or another host get a reviewed branch, even with one folder name", async () => {
  const tasks = ["mon app é", "mon app é-2"].map((repo, n) => ({
    id: `t${n}`,
    title: "Greet",
    instruction: "Greet",
    files: ["hello.txt"],
    deps: [],
    repo,
  }));
  const scenario = [
    { job: "plan", report: { summary: "Both", tasks } },
    { job: "build", steps: [{ write: { "hello.txt": "{{task.id}}" } }] },
  ];
  const world = await createWorld({ scenario });
  const repos = [await world.repo({ name: "x/mon app é" }), await world.repo({ name: "y/mon app é", remote: "bare" })];

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", prs: [] });
  expect(run.repos.map(({ destination }) => destination.split("; ")[1])).toEqual([
    "no PR will open, since it has no remote",
    "no PR will open, since the remote origin is not GitHub or GitLab",
  ]);
  const delivered = repos.map((repo) => repo.git("show", `${run.branches[0].name}:hello.txt`));
  expect(await Promise.all(delivered)).toEqual(["t0", "t1"]);
  expect(Object.keys(await repos[1].remote.branches())).toEqual(["main"]);
});

test("a reformatting hook is retried, and a rejecting one in husky's ignored folder goes to a debugger", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", steps: [{ write: { "hello.txt": "hi\n", "debug.log": "" } }] },
      { job: "repair", when: { feedback: "no logs, please" }, steps: [{ bash: "rm debug.log; echo hi > more.txt" }] },
    ],
  });
  const hook = `if [ -e debug.log ]; then echo "no logs, please"; exit 1; fi
if grep -qx hi *.txt; then sed -i.bak s/hi/Hi/ *.txt; rm *.bak; exit 1; fi\n`;
  const app = await world.repo({ files: { ".husky/pre-commit": hook } });
  const runner = '#!/bin/sh\nsh "$(dirname "$(dirname "$0")")/$(basename "$0")"\n';
  await app.write({ ".husky/_/.gitignore": "*", ".husky/_/pre-commit": runner });
  await app.git("config", "core.hooksPath", ".husky/_");

  const run = await world.run({ noPlan: true });

  expect(run.status).toBe("done");
  expect(jobsOf(world)).toEqual(["build", "repair", "review"]);
  expect(await app.git("grep", "-l", "Hi", run.branches[0].name, "--", "*.txt")).toMatch(/hello.txt\n.*more.txt$/);
});

test("a hook that always rejects is never skipped, and the work is kept", async () => {
  const scenario = [{ job: "build", steps: [greet] }, { job: "repair" }];
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "2" } });
  const app = await world.repo();
  await app.write({ ".git/hooks/commit-msg": "#!/bin/sh\necho needs a ticket number\nexit 1\n" });

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({
    status: "blocked",
    branches: [],
    reason: { message: expect.stringContaining("ticket") },
  });
  expect((await world.detritus(["diff", run.id])).stdout).toContain("+hi");
});

test("a locked signing key and then a failing set-up block before any agent, and the commit ends up signed", async () => {
  const env = { CANDYLAND_GIT_TIMEOUT_MS: "4000" };
  const world = await createWorld({ scenario: [{ job: "build", steps: [greet] }], env });
  const settings = JSON.stringify({ setup: "grep good .env", copy: ".env" });
  const app = await world.repo({ files: { ".candyland.json": settings, ".gitignore": ".env\n" } });
  await app.write({ ".env": "bad\n" });
  writeFiles(world.folder, { gpg: "#!/bin/sh\nsleep 600\n" });
  await app.git("config", "gpg.program", join(world.folder, "gpg"));
  await app.git("config", "commit.gpgSign", "true");
  const { id, reason } = await world.run({ noPlan: true });
  const resume = () => controlAndWait(world, id, "resume");
  expect(reason).toMatchObject({ code: "signing", message: expect.stringContaining("passphrase") });

  const signature = "-----BEGIN PGP SIGNATURE-----\\nsigned\\n-----END PGP SIGNATURE-----\\n";
  const signer = `#!/bin/sh\ncat >/dev/null\nprintf '\\n[GNUPG:] SIG_CREATED \\n' >&2\nprintf -- '${signature}'\n`;
  writeFiles(world.folder, { gpg: signer });
  expect((await resume()).reason).toMatchObject({
    code: "setup-failed",
    message: expect.stringContaining("grep good"),
  });
  expect(world.agents()).toEqual([]);

  await app.write({ ".env": "good\n" });
  const { status, branches } = await resume();
  expect(status).toBe("done");
  expect(await app.git("cat-file", "commit", branches[0].commit)).toContain("gpgsig -----BEGIN PGP SIGNATURE");
});

test("a base that keeps moving is merged before review, and after that only on a conflict", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [greet, { waitFor: "built" }] },
      { job: "review", when: { round: 1 }, steps: [{ waitFor: "first" }] },
      { job: "review", steps: [{ waitFor: "second" }] },
      { job: "repair", steps: [{ write: { "hello.txt": "hi and hello\n" } }] },
    ],
  });
  const { remote } = await world.repo();
  const { id } = await world.launch({ noPlan: true });
  const moves = { built: { "one.txt": "1\n" }, first: { "hello.txt": "hello\n" }, second: { "late.txt": "late\n" } };
  for (const [signal, files] of Object.entries(moves)) {
    await world.waitForAgent({ waitingFor: signal });
    await remote.commit(files);
    world.release(signal);
  }

  expect((await world.sidecar.waitUntilEndedOrHeld(id)).status).toBe("done");
  expect(jobsOf(world)).toEqual(["build", "review", "repair", "review"]);
  const files = await remote.files(remote.pulls[0].head);
  expect([files["one.txt"], files["hello.txt"], files["late.txt"]]).toEqual(["1\n", "hi and hello\n", undefined]);
});

test("a launch runs in its own shell's PATH and gh account, and never goes on under another account", async () => {
  const world = await createWorld({
    github: true,
    scenario: [{ job: "build", steps: [{ bash: "greet > hello.txt" }] }],
  });
  const { remote } = await world.repo({ hosted: { access: { octocat: "push", hubot: "push" } } });
  writeFiles(world.folder, { "bin/greet": "#!/bin/sh\necho from the second shell\n" });
  const PATH = `${join(world.folder, "bin")}:${world.env.PATH}`;
  const env = { ...world.env, PATH, GH_TOKEN: world.github.addAccount("hubot") };
  const { id, status } = await world.run({ noPlan: true, autonomyLevel: "L2", verify: ["greet"], env });
  expect(status).toBe("needs-approval");

  await world.sidecar.restart();
  await world.sidecar.control(id, "approve");
  expect((await world.sidecar.waitUntilEndedOrHeld(id)).reason).toMatchObject({ code: "environment" });
  await world.sidecar.control(id, "resume", { env: world.env });
  expect((await world.sidecar.waitUntilEndedOrHeld(id)).reason).toMatchObject({ code: "gh-account" });
  expect(Object.keys(await remote.branches())).toEqual(["main"]);

  await world.sidecar.control(id, "resume", { env });
  expect((await world.sidecar.waitUntilEndedOrHeld(id)).status).toBe("done");
  expect(remote.pulls).toMatchObject([{ author: "hubot" }]);
  expect(await remote.files(remote.pulls[0].head)).toMatchObject({ "hello.txt": "from the second shell\n" });
});

test("a push by an agent, a check or set-up goes nowhere, even at L3", async () => {
  const push = (branch) => `git -C . push origin HEAD:refs/heads/${branch} 2>&1 | grep do-not-push`;
  const steps = [greet, { bash: `git add -A; git commit -qm Early; ${push("by-agent")}` }];
  const world = await createWorld({ scenario: [{ job: "build", steps }] });
  const settings = JSON.stringify({ setup: push("by-setup"), verify: push("by-check") });
  const { remote } = await world.repo({ remote: "bare", files: { ".candyland.json": settings } });

  expect((await world.run({ noPlan: true, deliver: "branch" })).status).toBe("done");

  expect(world.agents({ job: "build" })[0].tools.map(({ text }) => text)).toContainEqual(
    expect.stringMatching(/^fatal: .*do-not-push/),
  );
  expect(Object.keys(await remote.branches())).toEqual(["main"]);
});

test("a file that the task names and git ignores goes to a debugger, and other ignored files to the reviewer", async () => {
  const world = await createWorld({
    scenario: [
      plans(task("a", { files: ["lib/a.js"] })),
      { job: "build", steps: [{ write: { "lib/a.js": "", "lib/b.js": "" } }] },
      { job: "repair", when: { feedback: "git ignores lib/a.js" }, steps: [{ bash: "git add --force lib/a.js" }] },
    ],
  });
  const repo = await world.repo({ files: { ".gitignore": "lib/\n" } });

  expect(await delivered(repo, await world.run())).toEqual([".gitignore", "lib/a.js"]);
  expect(world.agents({ job: "review" })[0].brief.attention).toEqual([expect.stringContaining("left lib/b.js")]);
});

test("an agent that commits with --no-verify has not got past the hook", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      { job: "build", steps: [...buildsItsFile.steps, { bash: "git add -A; git commit -qnm mine" }] },
      { job: "repair" },
    ],
  });
  const repo = await world.repo();
  await repo.write({ ".git/hooks/pre-commit": "#!/bin/sh\necho no-way; exit 1\n" });

  expect(await world.run({ noPlan: true })).toMatchObject({
    status: "failed",
    reason: { message: expect.stringContaining("no-way") },
  });
});
