import { expect, test } from "vitest";
import { waitForFollowUp } from "../follow-up/scenario.ts";
import { commits } from "../proofs/scenario.ts";
import { finds, jobsOf, task } from "../runs/scenario.ts";
import {
  appManifest,
  appTest,
  builds,
  changedBy,
  json,
  LIB_SETTINGS,
  linkedWorld,
  node,
  nodeRepos,
  plansBoth,
  repoWith,
  tipOf,
} from "./scenario.ts";

const buildsBoth = [plansBoth, builds("lib", node.libChange), builds("app", node.appChange)];
const linksOf = ({ brief }) => brief.repos.find(({ name }) => name === "app").links;

test("a consumer is proved against the library's published commit, and its draft gives the merge order", async () => {
  const { world, app, lib } = await nodeRepos({ env: { CANDYLAND_PROOF: "require" } });
  const files = {
    "package.json": node.appChange["package.json"],
    "four.js": 'function four() {\n  return require("tiny").two() * 2;\n}\nmodule.exports = { four };\n',
    "four.test.js": 'require("node:assert").equal(require("./four.js").four(), 4);\n',
  };
  const proofs = [{ commitmentId: "two", command: "node four.test.js", files: ["four.test.js"] }];
  world.setScenario([
    { job: "plan", report: { ...plansBoth.report, commitments: [commits("two", "behaviour", { repo: "app" })] } },
    builds("lib", node.libChange),
    { ...builds("app", files), report: { summary: "Done.", proofs } },
  ]);

  const run = await world.run({ prompt: "Add double" });

  expect(run).toMatchObject({ status: "done", verdicts: [{ commitmentId: "two", strength: "proved" }] });
  const [[own], [library]] = [app.remote.pulls, lib.remote.pulls];
  expect(own.draft).toBe(true);
  expect(own.body).toContain(`tested against the unreleased commit ${await tipOf(lib)} of tiny`);
  expect(own.body).toMatch(
    /1\. tiny: http\S+\n2\. Release tiny\.\n3\. In app, update the dependency on tiny and the lockfile\.\n4\. app: this/,
  );
  expect(library.body).toContain("1. tiny: this pull request\n2. Release tiny.");
  expect(library.body).not.toContain("unreleased");

  expect(linksOf(world.agents({ job: "plan" })[0])).toEqual([{ repo: "tiny", note: expect.any(String) }]);
  expect(linksOf(world.agents({ task: "app" })[0])).toMatchObject([
    { commit: expect.any(String), note: expect.stringContaining("lockfile") },
  ]);
  expect(linksOf(world.agents({ job: "review" })[0])).toMatchObject([{ commit: await tipOf(lib) }]);

  const { id } = await world.sidecar.post(`/api/runs/${run.id}/verify`, {});
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("a test that needs only the library's change proves nothing of the consumer's", async () => {
  const { world } = await nodeRepos({ env: { CANDYLAND_PROOF: "require", CANDYLAND_AGENT_ATTEMPTS: "1" } });
  const files = {
    "app.js": node.app["app.js"].replace(".one()", ".one() * 1"),
    "two.test.js": `${appTest(1)}require("node:assert").equal(require("tiny").two(), 2);\n`,
  };
  const proofs = [{ commitmentId: "two", command: "node two.test.js", files: ["two.test.js"] }];
  world.setScenario([
    { job: "plan", report: { ...plansBoth.report, commitments: [commits("two", "behaviour", { repo: "app" })] } },
    builds("lib", node.libChange),
    { ...builds("app", files), report: { summary: "Done.", proofs } },
  ]);

  const run = await world.run({ prompt: "Add double" });

  expect(run.reason.code).toBe("unproved");
  expect(run.proofs[0].runs.at(-1)).toMatchObject({ stage: "base", passed: true });
});

test("a library that the work has not changed is not linked", async () => {
  const { world, app, lib } = await nodeRepos();
  await lib.remote.commit({ "index.js": "throw new Error('not released');\n" });
  world.setScenario([
    { job: "plan", report: { summary: "The app.", tasks: [task("app", { repo: "app", files: ["**"] })] } },
    builds("app", { "NOTES.md": "Notes\n" }),
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(app.remote.pulls).toMatchObject([{ draft: false, body: expect.not.stringContaining("Merge order") }]);
});

test("a review's fix in the library has the consumer checked again, and repaired", async () => {
  const { world, app, lib } = await nodeRepos();
  const finding = { severity: "blocker", repo: "tiny", file: "index.js", issue: "Rename two." };
  world.setScenario([
    ...buildsBoth,
    finds("", { times: 1, report: { summary: "Not yet.", findings: [finding] } }),
    { job: "fix", steps: [{ bash: "sed -i.old s/two/pair/ index.js && rm index.js.old" }] },
    { job: "repair", steps: [{ write: { "app.js": node.appChange["app.js"].replace("two", "pair") } }] },
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(jobsOf(world).slice(3)).toEqual(["review", "fix", "repair", "review"]);
  expect(world.agents({ job: "repair" })[0].brief.feedback.join()).toContain("two is not a function");
  expect(app.remote.pulls[0].body).toContain(await tipOf(lib));
});

test("a consumer's check that the library's change breaks is red, and did not fail on the base", async () => {
  const { world } = await nodeRepos();
  const [libTask, appTask] = plansBoth.report.tasks;
  world.setScenario([
    { job: "plan", report: { summary: "Apart.", tasks: [libTask, { ...appTask, deps: [] }] } },
    builds("lib", { "index.js": "exports.one = () => 3;\n" }),
    builds("app", { "NOTES.md": "Notes\n" }),
    { job: "repair", steps: [{ write: { "app.test.js": appTest(3) } }] },
  ]);

  const run = await world.run();

  expect(world.agents({ job: "repair" })).toHaveLength(1);
  expect(run.branches).toHaveLength(2);
});

test("a coder that installs the library from its folder is sent back, and its lockfile is put back", async () => {
  const { world, app } = await nodeRepos();
  const installs = { bash: "npm install --ignore-scripts '{{repos.1.path}}' && git add -A" };
  world.setScenario([
    plansBoth,
    builds("lib", node.libChange),
    { ...builds("app", node.appChange, installs), times: 1 },
    builds("app", node.appChange),
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(world.agents({ task: "app" })[1].brief.feedback.join()).toContain("package.json points to a linked library");
  expect(await changedBy(app)).toEqual(Object.keys(node.appChange).sort());
});

test("a set-up that brings back the released version blocks the work before the consumer's coder starts", async () => {
  const { world } = await nodeRepos({ settings: { setup: ["npm ci", "npm install --no-save tiny@1.0.0"] } });
  world.setScenario([plansBoth, builds("lib", { "index.js": "exports.one = () => 3;\n" })]);

  const run = await world.run();

  expect(run).toMatchObject({ status: "blocked", reason: { code: "link-failed" } });
  expect(run.reason.message).toContain("app/package.json does not get this work's tiny, but node_modules/tiny");
  expect(jobsOf(world)).toEqual(["plan", "build"]);
});

test("a library that is taken by path is there on the base, and has no release in the merge order", async () => {
  const { world, registry } = await linkedWorld();
  await registry.npm("extra", node.released.extra);
  const lib = await repoWith(world, "tiny", { files: node.lib, settings: LIB_SETTINGS });
  const app = await repoWith(world, "app", { files: { ...node.app, "package.json": appManifest("file:../tiny") } });
  const { "package.json": _, ...change } = node.appChange;
  world.setScenario([plansBoth, builds("lib", node.libChange), builds("app", change)]);

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(await changedBy(app)).toEqual(["app.js", "app.test.js"]);
  expect(app.remote.pulls[0].body).toContain(await tipOf(lib));
  expect(app.remote.pulls[0].body).toMatch(/1\. tiny: http\S+\n2\. app: this pull request/);
});

test("`links` links a library that no manifest names, with the workspace package that it needs", async () => {
  const { world } = await linkedWorld();
  const manifests = (version) => ({
    "package.json": json({ private: true, workspaces: ["packages/*"] }),
    "packages/tiny/package.json": json({ name: "tiny", version, dependencies: { "tiny-core": `^${version}` } }),
    "packages/core/package.json": json({ name: "tiny-core", version }),
  });
  const sources = { "packages/tiny/index.js": 'exports.two = require("tiny-core");\n', "packages/core/index.js": "" };
  await repoWith(world, "tiny", { files: { ...manifests("1.0.0"), ...sources }, settings: { verify: "true" } });
  const files = { ...node.app, "package.json": appManifest(undefined), "app.js": "exports.answer = () => 1;\n" };
  await repoWith(world, "app", { files, settings: { links: "../tiny" } });
  world.setScenario([
    plansBoth,
    builds("lib", { ...manifests("1.1.0"), "packages/core/index.js": "module.exports = () => 2;\n" }),
    builds("app", { "app.js": node.appChange["app.js"], "app.test.js": appTest(2) }),
  ]);

  expect(await world.run()).toMatchObject({ status: "done" });
});

test("a follow-up on the consumer's pull request is linked while the library's is open", async () => {
  const { world, app } = await nodeRepos({ env: { CANDYLAND_PR_POLL_MS: "300" } });
  world.setScenario([
    { job: "plan", when: { instruction: "Follow up" }, report: { summary: "Note.", tasks: [task("note")] } },
    builds("note", { "note.txt": "Note\n" }),
    ...buildsBoth,
  ]);
  await world.run({ follow: true });

  app.remote.checks.push({ commit: await tipOf(app), name: "lint", result: "failure" });

  expect(await waitForFollowUp(world)).toMatchObject({ status: "done" });
  expect(await changedBy(app)).toContain("note.txt");
});
