import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";
import * as campaigns from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { task } from "./scenario.ts";

test("with no check to run, the work is done but unverified, whatever check its plan adds, and the PR says so", async () => {
  const tasks = [task("a", { files: ["hello.txt"], verify: ["true", "test -e hello.txt"] })];
  const scenario = [
    { job: "plan", report: { summary: "Greet", tasks } },
    { job: "build", steps: [greet] },
  ];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo({ files: { ".candyland.json": null } });

  expect(await world.run()).toMatchObject({ status: "done", reason: { code: "unverified" } });
  expect(remote.pulls[0].body).toMatch(/Unverified.*an agent chose.*test -e hello\.txt/s);
});

test.for([
  ["a build check alone", { build: "true" }, "no test ran in app"],
  [
    "the tests of another language and package",
    { test: "test ! -e broken" },
    "no test ran on App.java, examples/web/a.js in app",
  ],
])("with %s, a change is unverified, and the PR says so", async ([, scripts, message]) => {
  const steps = [{ write: { "App.java": "class {", "app.js": "", "examples/web/a.js": "" } }];
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PROOF: "report" },
    scenario: [{ job: "build", steps }],
  });
  const { remote } = await world.repo({
    files: {
      ".candyland.json": null,
      "package.json": JSON.stringify({ scripts }),
      "examples/web/package.json": JSON.stringify({ scripts: { test: "node a.js" } }),
    },
  });

  const reason = { code: "unverified", message: expect.stringContaining(message) };
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done", reason });
  expect(remote.pulls[0].body).toContain(`**Unverified:** ${message}`);
});

test("a quest and a campaign whose repo only builds are unverified, and their PRs say so", async () => {
  const { briefs, commitment, decomposes, child, judges, satisfied } = campaigns;
  const world = await createWorld({
    github: true,
    scenario: [
      ...[quests.discovers(1, quests.finding("q")), quests.steers(), quests.builds("q")],
      ...[briefs([commitment("a")]), decomposes([child("a")]), campaigns.builds("a"), judges([satisfied("a")])],
    ],
  });
  const { remote } = await world.repo({ files: { ".candyland.json": '{ "verify": "true" }' } });

  for (const launch of [quests.quest, campaigns.campaign])
    expect(await launch(world)).toMatchObject({ status: "done", reason: { code: "unverified" } });
  expect(remote.pulls.map(({ body }) => body.includes("**Unverified:** no test ran"))).toEqual([true, true]);
});

test.each([
  ["src/greet.rb", "def greet = 'hi'\n", true],
  ["NOTES.md", "Hello.\n", false],
])("with no test to run, a change to %s is a draft only if it is program source", async (file, text, draft) => {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PROOF: "report" },
    scenario: [{ job: "build", steps: [{ write: { [file]: text } }] }],
  });
  const { remote } = await world.repo({ files: { ".candyland.json": "{}" } });

  expect(await world.run({ noPlan: true })).toMatchObject({
    status: "done",
    reason: { code: "unverified" },
    prs: [{ draft }],
  });
  expect(remote.pulls[0].body.includes("**Draft:** it changes program source")).toBe(draft);
});

test("discovered checks that were written to the settings still do not count for a language that they never run", async () => {
  const world = await createWorld({
    env: { CANDYLAND_PROOF: "report" },
    scenario: [{ job: "build", steps: [{ write: { "App.java": "class App {}\n" } }] }],
  });
  await world.repo({
    files: {
      ".candyland.json": JSON.stringify({ verify: ["npm test", "node --check test.js"] }),
      "package.json": JSON.stringify({ scripts: { test: "node test.js" } }),
      "test.js": "",
    },
  });

  const { reason } = await world.run({ noPlan: true });

  expect(reason).toEqual({ code: "unverified", message: expect.stringContaining("no test ran on App.java") });
});
