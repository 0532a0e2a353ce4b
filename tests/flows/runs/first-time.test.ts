import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { buildsItsFile, plans, task } from "./scenario.ts";

test("a launch from a subfolder tells every agent so, with the repo's set-up and checks", async () => {
  const world = await createWorld({ scenario: [plans(task("a")), buildsItsFile] });
  const settings = JSON.stringify({ setup: "echo ready", verify: "test -d backend" });
  const repo = await world.repo({ files: { ".candyland.json": settings, "backend/notes.txt": "" } });

  await world.run({ folders: [join(repo.path, "backend")] });

  const told = { launchFolders: ["backend"], setup: ["echo ready"], checks: ["test -d backend"] };
  expect(world.agents().map(({ job, brief }) => [job, brief.repos[0]])).toMatchObject(
    ["plan", "build", "review"].map((job) => [job, told]),
  );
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
