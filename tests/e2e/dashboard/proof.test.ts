import { pagePath } from "@candyland/contracts";
import { beforeAll, expect, test } from "vitest";
import { suiteContext } from "../../support/suite-context.ts";
import { createWorld } from "../../support/world.ts";
import { button, panel, see, sharedBrowser, tab } from "./browser.ts";
import { CLAIM, PROMPT, provedFiles, provedScenario, SALE_PROOF } from "./proved-work.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();
let world: Awaited<ReturnType<typeof createWorld>>;
const paths = { proof: "", proofs: "", verification: "" };
const suite = suiteContext();

beforeAll(async () => {
  world = await createWorld({ github: true, scenario: provedScenario }, suite);
  await world.repo({ name: "shop", files: provedFiles });
  const run = await world.run({ prompt: PROMPT });
  const verification = (await world.detritus(["verify", run.id, "--json"])).json;
  paths.proof = pagePath(run);
  paths.proofs = `${pagePath(run)}?tab=proofs`;
  paths.verification = pagePath(verification);
}, 400_000);

const rowOf = (page, text) => panel(page, "Commitments").getByRole("listitem").filter({ hasText: text }).first();

test("a run opens with its headline, and shows each commitment's output or quote", async () => {
  const page = await open(world, paths.proof);

  await see(page.locator(".assessment-headline")).toHaveText("2 of 3 commitments met: 1 proved, 1 cited; 1 unproved");
  const sale = rowOf(page, "A tag shows the sale price");
  await see(sale).toContainText(`Asked: Show a sale priceObserved$ ${SALE_PROOF}`);
  await see(sale.getByRole("figure", { name: "Fails without the change" })).toContainText("the tag has no sale price");
  await see(sale.getByRole("figure", { name: "Passes with the change" })).toContainText("pass 1");
  await see(rowOf(page, "Prices are rounded").locator(".badge")).toHaveText("Unproved");
  await see(rowOf(page, "The README").locator("pre")).toHaveText(
    "A price tag shows the sale price beside the old one.",
  );

  await button(sale, "Every run, with its whole log").click();
  await see(sale.locator(".collapsible figure").nth(3)).toBeVisible();
});

test("the pictures of a proof are drawn side by side, before and after", async () => {
  const page = await open(world, paths.proof);
  const pictures = ["Before", "After"].map((when) =>
    page.getByRole("figure", { name: `${when}: tag.svg` }).locator("img"),
  );

  for (const picture of pictures) await see(picture).toHaveJSProperty("naturalWidth", 260);
  const [before, after] = await Promise.all(pictures.map((picture) => picture.boundingBox()));
  expect(after.y).toBe(before.y);
  expect(await pictures[0].getAttribute("src")).not.toBe(await pictures[1].getAttribute("src"));
});

test("what agents wrote is labelled as claimed, and what Candyland ran as observed", async () => {
  const page = await open(world, paths.proof);

  await see(page.locator(".claimed")).toContainText(["The rounding has its own test.", "where it wrote EUR", CLAIM]);
  await see(rowOf(page, "Old tests").locator(".observed")).toContainText("/EUR 20/");
});

test("every proof that was run is listed, and opens", async () => {
  const page = await open(world, paths.proof);
  await tab(page, "Proofs").click();
  await panel(page, "Proofs")
    .getByRole("button", { name: /Unproved/ })
    .first()
    .click();

  await see(panel(page, "Proofs").locator(".observed")).toContainText("test/round.test.js");
});

test("an open proof stays open while newer ones arrive above it", async () => {
  const fix = { job: "fix", steps: [{ waitFor: "opened" }, { write: { "notes.md": "{{agentId}}\n" } }] };
  const live = await createWorld({ scenario: [fix, ...provedScenario] });
  await live.repo({ files: provedFiles });
  const run = await live.launch({ prompt: PROMPT });
  await live.waitForAgent({ waitingFor: "opened" });
  const page = await open(live, `${pagePath(run)}?tab=proofs`);
  const proofs = panel(page, "Proofs");
  await proofs.getByRole("button", { name: /Unproved/ }).click();

  live.release("opened");
  await live.sidecar.waitUntilEndedOrHeld(run.id);

  const unproved = proofs.getByRole("button", { name: /Unproved/ });
  await see(unproved.first()).toHaveAttribute("aria-expanded", "false");
  await see(unproved.last()).toHaveAttribute("aria-expanded", "true");
});

test("a verification has its commitments, and no phases", async () => {
  const page = await open(world, paths.verification);

  await see(rowOf(page, "A tag shows the sale price").locator(".badge")).toHaveText("Proved");
  await see(page.locator(".key-facts")).toContainText("it changes nothing");
  await see(page.getByRole("list", { name: "Progress" })).toHaveCount(0);
});

test.for(Object.keys(screens))("the accessibility scan passes on proofs: %s", { timeout: 400_000 }, async (screen) => {
  const faults = [];
  for (const [view, path] of Object.entries(paths)) {
    const page = await open(world, path, screens[screen]);
    await see(page.locator(".rows .badge").first()).toBeVisible();
    faults.push(...(await faultsOf(page, `${view}-${screen}`)));
  }
  expect(faults, faults.join("\n")).toEqual([]);
});
