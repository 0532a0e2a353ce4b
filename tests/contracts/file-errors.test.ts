import { join } from "node:path";
import { expect, test } from "vitest";
import { fileErrorsIn } from "../../apps/candyland/src/sandbox/file-errors.ts";
import { agentOn, REAL_RUNTIMES } from "./runtimes.ts";

test.each(REAL_RUNTIMES)("the error of %s's tool for files names the path that the sandbox denied", async (name) => {
  const { world, launch, seen } = await agentOn(name);
  const path = join(world.env.HOME, "notes.txt");
  world.setScenario([{ job: "build", steps: [{ write: { [path]: "A note\n" } }] }]);

  await launch();
  expect(seen.printed.flatMap(fileErrorsIn)).toContainEqual({ path, isWrite: true, kind: "file" });
});
