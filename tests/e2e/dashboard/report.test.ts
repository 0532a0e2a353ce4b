import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { panel, see, sharedBrowser } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

const greet = { write: { "hello.txt": "hi\n" } };
const scenario = [
  { job: "build", when: { instruction: "Rewrite" }, steps: [{ bash: "true", usage: { input: 20_000 } }, greet] },
  { job: "build", steps: [greet] },
];

const totalOf = (report, name) => report.locator("dl > div", { hasText: name }).locator("dd");

test("the first screen says what happened, on every screen, and stays current", async () => {
  const world = await createWorld({ github: true, scenario });
  await world.repo();
  const held = await world.run({ prompt: "Greet <b>everyone</b> who signs in", noPlan: true, autonomyLevel: "L2" });
  await Promise.all([
    world.run({ prompt: "Add a greeting to the home page", noPlan: true }),
    world.run({ prompt: "Rewrite the whole billing module in one go", noPlan: true, tokenCap: 10_000 }),
    world.launch({ prompt: "Update the dependencies", startAt: "2h", until: "8h" }),
  ]);

  for (const [name, screen] of Object.entries(screens)) {
    const page = await open(world, pagePath(), screen);
    const report = panel(page, "Report");
    await see(panel(page, "Needs you")).toContainText(/Greet <b>everyone<\/b>.*1 of 1 commitment met/s);
    await see(panel(page, "Delivered")).toContainText(/Add a greeting.*1 of 1 commitment met: 1 cited.*app#1/s);
    await see(panel(page, "Failed")).toContainText(/Rewrite.*of its 10,000 tokens/s);
    await see(panel(page, "Under way")).toContainText(/Update the dependencies.*starts .*ends by/s);
    await see(page.locator(".work-link")).toHaveCount(4);
    await see(report.getByRole("img", { name: "Spend over time" })).toBeVisible();
    expect(await faultsOf(page, `report-${name}`)).toEqual([]);
  }

  const page = await open(world, pagePath());
  const report = panel(page, "Report");
  await report.getByLabel("Period").selectOption("7d");
  await see(totalOf(report, "Delivered")).toHaveText("1");
  await world.sidecar.control(held.id, "approve");
  await see(totalOf(report, "Delivered")).toHaveText("2");
  await see(panel(page, "Needs you")).toHaveCount(0);
  const { usage } = await world.sidecar.get("/api/report");
  await see(totalOf(report, "Cost")).toHaveText(`$${usage.costUsd.toFixed(2)}`);
  await see(page).toHaveURL(/since=7d/);
});
