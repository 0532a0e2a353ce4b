import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { proposes, UNKNOWN_REPO } from "../../flows/trial/scenario.ts";
import { createWorld } from "../../support/world.ts";

const TESTS = "sh tests/run.sh";

async function repoWith(files, scenario = []) {
  const world = await createWorld({ scenario });
  const app = await world.repo({ files });
  const file = join(app.path, ".candyland.json");
  return { world, app, file, init: (...args) => app.asUser(() => world.detritus(["init", ...args])) };
}

test("init writes the discovered checks with no agent, and then has nothing to write", async () => {
  const { world, file, init } = await repoWith({ ".candyland.json": null, Makefile: "test:\n\ttest ! -e broken\n" });

  expect(await init()).toMatchObject({ code: 0, stdout: expect.stringMatching(/Wrote +verify to /) });
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual({ verify: ["make test"] });
  expect(await init("--json")).toMatchObject({ code: 0, json: { written: [], checks: ["make test"] } });
  expect(world.agents()).toEqual([]);
});

test("init writes what an agent proposed, and keeps the rest of the file", async () => {
  const { app, file, init } = await repoWith(UNKNOWN_REPO, [proposes([TESTS])]);
  await app.write({ ".candyland.json": '\uFEFF{\r\n\t"verify": [],\r\n\t"copy": ["é"]\r\n}\r\n' });

  expect(await init("--json")).toMatchObject({ code: 0, json: { status: "done", written: ["setup", "verify"] } });

  const text = readFileSync(file, "utf8");
  expect(JSON.parse(text.slice(1))).toEqual({ setup: ["touch prepared"], verify: [TESTS], copy: ["é"] });
  expect(text).toMatch(/^\uFEFF\{\r\n\t"setup".*\t"copy": \["é"\]\r\n\}\r\n$/s);
});

test("init fails and writes nothing if no commands pass, and never replaces the user's", async () => {
  const { world, app, file, init } = await repoWith(UNKNOWN_REPO);

  expect(await init("--json")).toMatchObject({ code: 1, json: { reason: { code: "no-commands" }, checks: null } });
  expect(existsSync(file)).toBe(false);

  const own = JSON.stringify({ verify: TESTS });
  await app.write({ ".candyland.json": own });
  expect(await init()).toMatchObject({ code: 1, stdout: expect.stringContaining("fails on the base") });
  expect([readFileSync(file, "utf8"), world.agents().length]).toEqual([own, 1]);
});
