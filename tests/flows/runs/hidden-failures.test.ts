import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { jobsOf } from "./scenario.ts";

const script = (test) => ({ "package.json": JSON.stringify({ scripts: { test } }) });
const TEST_FILE = 'require("node:test")("has 3 failed attempts", () => require("./a.js"));\n';

async function runIn(files, input = {}) {
  const world = await createWorld({
    env: { CANDYLAND_PROOF: "report" },
    scenario: [
      { job: "build", steps: [{ write: { "a.js": "(\n" } }] },
      { job: "repair", steps: [{ write: { "a.js": "exports.a = 1;\n" } }] },
    ],
  });
  await world.repo({ files: { ".candyland.json": null, "a.js": "", "a.test.js": TEST_FILE, ...files } });
  const run = await world.run({ noPlan: true, ...input });
  return { run, jobs: jobsOf(world) };
}

test.for([script("node --test || true"), script("node --test | cat"), { Makefile: "test:\n\t-node --test\n" }])(
  "tests that fail are red although %j hides their exit code",
  async (files) => {
    expect(await runIn(files)).toMatchObject({ run: { status: "done" }, jobs: ["build", "repair", "review"] });
  },
);

test("the user's own `|| true` stands", async () => {
  const { jobs } = await runIn({}, { verify: ["node --test || true"] });
  expect(jobs).toEqual(["build", "review"]);
});
