import { pagePath } from "@candyland/contracts";
import { test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { panel, see, sharedBrowser } from "./browser.ts";

const { open } = sharedBrowser();

test("work that waits for approval shows the text of its pull request above the diff, as text", async () => {
  const pullRequests = [{ title: "Greet <b>everyone</b>", description: "## Summary\n\nIt now says hi." }];
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] },
      {
        job: "review",
        report: { summary: "Good.", findings: [], pullRequests, warnings: ["The guide asks for develop."] },
      },
    ],
  });
  await world.repo();
  const run = await world.run({ noPlan: true, autonomyLevel: "L2" });

  const page = await open(world, `${pagePath(run)}?tab=diff`);

  await see(panel(page, "Greet <b>everyone</b>")).toContainText(/It now says hi\..*Checked by Candyland/s);
  await see(page.getByText("Note: The reviewer warns: The guide asks for develop.")).toBeVisible();
});
