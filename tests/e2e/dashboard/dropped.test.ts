import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { EVERYTHING } from "../../flows/gc/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { button, see, sharedBrowser, tab } from "./browser.ts";
import { faultsOf } from "./scan.ts";

const { open } = sharedBrowser();

test("a run's page says what gc has dropped, and offers nothing that needs it", async () => {
  const scenario = [
    { job: "build", steps: [{ say: "Greeting.", write: { "hello.txt": "hi\n", broken: "" } }] },
    { job: "repair" },
  ];
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  await world.repo();
  const run = await world.run({ noPlan: true });
  const [coder] = (await world.sidecar.get(`/api/work/${run.id}/agents`)).items;
  const page = await open(world, `${pagePath(run)}?agent=${coder.id}`);
  await see(page.getByText("Greeting.", { exact: true })).toBeVisible();
  await see(button(page, "Retry")).toBeVisible();

  await world.sidecar.post("/api/gc", EVERYTHING);
  await see(page.getByText(/gc dropped its transcripts on .*; gc dropped its saved refs on/)).toBeVisible();
  await see(button(page, "Retry")).toHaveCount(0);
  await page.reload();
  await see(page.getByText("gc dropped this agent's transcript")).toBeVisible();
  await see(page.getByText("gc has dropped its last attempt.")).toBeVisible();
  await see(page.getByText(/^detritus (attach|retry|checkout)/)).toHaveCount(0);
  expect(await faultsOf(page, "dropped")).toEqual([]);

  await tab(page, "Diff").click();
  await see(page.getByText(`Cannot show the changes of ${run.id}: gc dropped its saved refs`)).toBeVisible();
  expect(await faultsOf(page, "dropped-diff")).toEqual([]);
});
