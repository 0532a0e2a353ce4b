import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";

const LOG = "panic: no such order\r\ncustomer ZEBRACORP, account 4711\r\n";
const QUOTED = "Fixes this:\n\n> panic: no such order\n> customer ZEBRACORP, account 4711\n";

test("a report that quotes an attachment whole is refused", async () => {
  const built = (commitMessage, summary = "Fixed.") => ({ report: { summary, commitMessage } });
  const reviewed = (description) => ({
    report: { summary: "Fine.", findings: [], pullRequests: [{ title: "Fix the crash", description }] },
  });
  const scenario = [
    {
      job: "build",
      steps: [{ write: { "a.txt": "a\n" } }, built(`Fix it\n\n${QUOTED}`), built("Fix it", QUOTED), built("Fix it")],
    },
    { job: "review", steps: [reviewed(QUOTED), reviewed("An unknown order no longer crashes it.")] },
  ];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const path = join(world.folder, "crash.log");
  writeFileSync(path, LOG);

  const run = await world.run({ attachments: [path] });

  expect(await refusalsIn(world, run)).toEqual([
    expect.stringMatching(/^commitMessage .* crash\.log/),
    expect.stringMatching(/^summary .* crash\.log/),
    expect.stringMatching(/^pullRequests .* crash\.log/),
  ]);
  expect(remote.pulls[0].body).toContain("no longer crashes");
  expect(remote.pulls[0].body).not.toContain("ZEBRACORP");
});
