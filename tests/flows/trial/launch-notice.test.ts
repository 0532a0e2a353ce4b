import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greets, proposes, UNKNOWN_REPO } from "./scenario.ts";

test("a launch that finds no check does not foretell a result that an agent's commands can still change", async () => {
  const world = await createWorld({ scenario: [proposes(["sh tests/run.sh"]), greets] });
  await world.repo({ files: UNKNOWN_REPO });

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "done", reason: null });
  expect(run.notices).not.toContainEqual(expect.stringContaining("will be unverified"));
});
