import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";

const shown = ({ stdout, stderr }) => (stdout + stderr).replace(/\s+/g, " ");

test("progress says when a job moves to the fallback", async () => {
  const steps = [{ fault: "usage-limit", resetsInSeconds: 3600, times: 1 }, greet];
  const world = await createWorld({
    env: { CANDYLAND_FALLBACK_RUNTIME: "codex" },
    scenario: [{ job: "build", steps }],
  });
  await world.repo();

  const progress = shown(await world.detritus(["run", "Add a greeting", "--no-plan"]));

  expect(progress).toMatch(
    /The coder starts \(build\) \d.* The coder starts \(build\) on codex, the fallback for a usage/,
  );
});

test.each([
  [{ CANDYLAND_FALLBACK_RUNTIME: "codex" }, "At a usage limit, jobs go on with codex."],
  [{ CANDYLAND_FALLBACK_RUNTIME: "claude" }, "The fallback, claude, is on the same account, so jobs will wait"],
  [{ CANDYLAND_FALLBACK_RUNTIME: "claude", CANDYLAND_CODER_RUNTIME: "codex" }, "jobs go on with claude."],
  [{ CANDYLAND_FALLBACK_MODEL: "gpt" }, "The fallback model is not used"],
])("with %j a launch says: %s", async (env, notice) => {
  const world = await createWorld({ env });
  await world.repo();

  expect(shown(await world.detritus(["run", "Add a greeting", "--dry-run"]))).toContain(notice);
});

test("`init` takes a runtime and names it, and refuses an unknown one", async () => {
  const world = await createWorld();
  await world.repo();

  expect(shown(await world.detritus(["init", "--runtime", "codex", "--model", "gpt"]))).toContain(
    "run on codex (gpt).",
  );
  const unknown = await world.detritus(["init", "--runtime", "gemini"]);
  expect([unknown.code, shown(unknown)]).toEqual([2, expect.stringContaining("no runtime named gemini")]);
});
