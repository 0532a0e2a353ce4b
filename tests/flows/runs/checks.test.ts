import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";
import { buildsItsFile, finds, jobsOf, task } from "./scenario.ts";

test("a flaky check, a changed check config and a deleted test are shown to the reviewer and in the PR", async () => {
  const steps = [{ write: { ".candyland.json": '{ "verify": "true" }' } }, { bash: "rm test/a.test.js" }];
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps }] });
  const verify = `test -e test/a.test.js || ! mkdir ${join(world.folder, "ran-once")}`;
  const { remote } = await world.repo({
    files: { ".candyland.json": JSON.stringify({ verify }), "test/a.test.js": "" },
  });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });

  const attention = [
    "Check scripts or configuration changed in app: .candyland.json.",
    "Tests were deleted or moved in app: test/a.test.js.",
  ];
  expect(world.agents({ job: "review" })[0].brief).toMatchObject({
    attention,
    checks: [{ command: verify, status: "flaky" }],
  });
  for (const line of [...attention, "flaky: failed once"]) expect(remote.pulls[0].body).toContain(line);
});

test("a discovered check that is red on the base too gives a draft and ends partial", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet] }] });
  const { remote } = await world.repo({ files: { ".candyland.json": null, Makefile: "test:\n\t@ls; false\n" } });

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "partial", reason: { code: "red-on-base" } });

  expect(jobsOf(world)).toEqual(["build", "review"]);
  const [{ output, baseOutput }] = world.agents({ job: "review" })[0].brief.checks;
  expect([output, baseOutput].map((log) => log.includes("hello.txt"))).toEqual([true, false]);
  expect(remote.pulls).toMatchObject([{ draft: true, body: expect.stringContaining("as it does on the base") }]);
});

test("a named check that is red on the base gates no task, but must be green at the end", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", steps: [greet] },
      { job: "repair", steps: [{ write: { fixed: "" } }] },
    ],
  });
  await world.repo();

  expect(await world.run({ noPlan: true, verify: ["test -e fixed"] })).toMatchObject({ status: "done", reason: null });

  expect(world.agents({ job: "repair" })).toMatchObject([
    { task: undefined, brief: { feedback: [expect.stringContaining("the user named this check")] } },
  ]);
});

test("the check tool sees uncommitted files, shares its results, and its wait is no stall", async () => {
  const steps = [{ write: { broken: "" } }, { call: "check" }, { bash: "mv broken hello.txt" }, { call: "check" }];
  const env = { CANDYLAND_AGENT_STALL_MS: "6000" };
  const world = await createWorld({ scenario: [{ job: "build", steps }], env });
  await world.repo();
  const verify = ["test ! -e broken && if test -e hello.txt; then sleep 7; fi"];

  const { id, status } = await world.run({ noPlan: true, verify });

  expect(status).toBe("done");
  expect(jobsOf(world)).toEqual(["build", "review"]);
  const answers = world.agents({ job: "build" })[0].tools.filter(({ name }) => name.endsWith("check"));
  expect(answers.map(({ text }) => JSON.parse(text).checks[0].status)).toEqual(["red", "green"]);
  const ended = (await world.sidecar.events(id)).filter(({ kind }) => kind === "check.ended");
  expect(ended.map(({ data }) => data.status)).toEqual(["red", "green"]);
});

test("two tasks may share a lockfile, whose conflict is regenerated with no debugger", async () => {
  const tasks = ["a", "b"].map((id) => task(id, { files: [`packages/${id}`, "package-lock.json"] }));
  const write = { "packages/{{task.id}}/package.json": '{ "name": "{{task.id}}", "version": "1.0.0" }' };
  const world = await createWorld({
    scenario: [
      { job: "plan", report: { summary: "Two packages", tasks } },
      { job: "build", steps: [{ write }, { bash: "npm install --package-lock-only" }] },
    ],
    env: { npm_config_offline: "true", npm_config_audit: "false", npm_config_update_notifier: "false" },
  });
  const lock = {
    name: "app",
    lockfileVersion: 3,
    requires: true,
    packages: { "": { name: "app", workspaces: ["packages/*"] } },
  };
  const files = {
    "package.json": JSON.stringify(lock.packages[""]),
    "package-lock.json": JSON.stringify(lock, null, 2),
  };
  const app = await world.repo({ files });

  const { status, branches } = await world.run({
    verify: ["test $(ls node_modules | wc -l) = $(ls packages | wc -l)"],
  });

  expect(status).toBe("done");
  expect(jobsOf(world)).toEqual(["plan", "build", "build", "review"]);
  const { packages } = JSON.parse(await app.git("show", `${branches[0].commit}:package-lock.json`));
  expect(Object.keys(packages)).toEqual(["", "node_modules/a", "node_modules/b", "packages/a", "packages/b"]);
  expect(await app.git("ls-tree", "--name-only", branches[0].commit)).not.toContain("node_modules");
});

test("what an earlier check left behind makes no later one green, flaky or red on the base", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [buildsItsFile, finds("Remove it.", { times: 1 }), { job: "fix", steps: [{ bash: "rm src/lib" }] }],
  });
  await world.repo({ files: { ".gitignore": "dist/\n", "src/lib": "", "src/app": "" } });

  const stale = await world.run({ noPlan: true, verify: ["mkdir -p dist && cp src/* dist && test -e dist/lib"] });
  expect(stale).toMatchObject({ status: "failed", reason: { code: "fix-failed" } });
  const secondTry = await world.run({
    noPlan: true,
    verify: ["test ! -e main.txt || test -e ran || { touch ran; false; }"],
  });
  expect(secondTry).toMatchObject({ status: "failed" });
});
