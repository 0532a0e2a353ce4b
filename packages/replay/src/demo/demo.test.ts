import { run } from "@candyland/process";
import { expect, test } from "vitest";
import { tempFolder } from "../fixtures/rehearsal.ts";
import { git, writeFiles } from "../git.ts";
import { prepareDemo } from "./prepare-demo.ts";
import { SCENARIO } from "./story.ts";

test("the sample's tests are red after the build, and green before it and after each mend", async () => {
  const { repo, env } = await prepareDemo(tempFolder(), "scripted-agent.js");
  expect(await git(repo, env, "status", "--porcelain")).toBe("");

  const exitCodes = [];
  for (const job of ["plan", "build", "repair", "fix"]) {
    const steps = SCENARIO.rules.filter((rule) => rule.job === job).flatMap((rule) => rule.steps);
    for (const step of steps) writeFiles(repo, step.write ?? {});
    exitCodes.push((await run("node", ["--test"], { cwd: repo, env, timeoutMs: 30_000 })).code);
  }
  expect(exitCodes).toEqual([0, 1, 0, 0]);
});
