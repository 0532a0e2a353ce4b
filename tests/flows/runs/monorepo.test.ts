import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";

const project = (folder, script) => ({ [`${folder}/package.json`]: JSON.stringify({ scripts: { test: script } }) });
/** No manifest says that `web` depends on `api`. */
const files = {
  ".candyland.json": null,
  ...project("api", "test -e schema.txt"),
  ...project("web", "grep -q name ../api/schema.txt"),
  ...project("cli", "test -e package.json"),
  "api/schema.txt": "name\n",
};

async function runWith(scenario, options = {}) {
  const world = await createWorld({ scenario });
  await world.repo({ files });
  const run = await world.run({ noPlan: true, ...options });
  return { world, run, reviewed: world.agents({ job: "review" })[0].brief.checks.map(({ command }) => command) };
}

test("a task checks its own project, and the end finds the dependent that it broke", async () => {
  const { world, run, reviewed } = await runWith([
    { job: "build", steps: [{ write: { "api/schema.txt": "title\n" } }, { call: "check" }] },
    { job: "repair", steps: [{ write: { "api/schema.txt": "name\ntitle\n" } }] },
  ]);

  expect(run).toMatchObject({ status: "done", reason: null });
  const answer = world.agents({ job: "build" })[0].tools.find(({ name }) => name.endsWith("check"));
  expect(JSON.parse(answer.text).checks).toMatchObject([{ command: "cd ./api && npm test", status: "green" }]);
  expect(world.agents({ job: "repair" })).toMatchObject([
    { task: undefined, brief: { feedback: [expect.stringContaining("cd ./web && npm test")] } },
  ]);
  expect(reviewed).toEqual(["cd ./api && npm test", "cd ./web && npm test"]);
});

test("checks that the user named all run", async () => {
  const verify = ["cd ./api && npm test", "cd ./cli && npm test"];
  const { reviewed } = await runWith([{ job: "build", steps: [{ write: { "api/schema.txt": "title\n" } }] }], {
    verify,
  });
  expect(reviewed).toEqual(verify);
});

test("a project that the change removes is no longer checked, and those that used it are", async () => {
  const { world, reviewed } = await runWith([
    { job: "build", steps: [{ bash: "rm -r api" }] },
    { job: "repair", steps: [{ write: project("web", "test -e package.json") }] },
  ]);

  expect(world.agents({ job: "repair" })).toHaveLength(1);
  expect(reviewed).toEqual(["cd ./web && npm test"]);
});

test("removing a project that a change breaks counts as a failure of the old tests", async () => {
  const { world } = await runWith([
    { job: "build", steps: [{ write: { "api/schema.txt": "title\n" } }] },
    { job: "repair", steps: [{ bash: "rm -r web" }] },
  ]);

  const { brief } = world.agents({ job: "review" })[0];
  expect(brief.oldTests).toMatchObject([{ failures: [{ command: "cd ./web && npm test" }] }]);
});

test("a project is removed even if a note stays in its folder", async () => {
  const { reviewed } = await runWith([{ job: "build", steps: [{ bash: "rm cli/*; echo Moved > cli/README.md" }] }]);
  expect(reviewed).not.toContain("cd ./cli && npm test");
});
