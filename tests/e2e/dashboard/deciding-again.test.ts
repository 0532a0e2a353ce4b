import { limits, pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import {
  briefs,
  builds,
  campaign,
  child,
  commitment,
  decomposes,
  judges,
  satisfied,
} from "../../flows/campaigns/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { button, panel, see, sharedBrowser, statusOf } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

test("a campaign that comes back without its rework shows what was asked of each repo, and what failed", async () => {
  const notes = { write: { "notes.txt": "A note.\n" } };
  const scenario = [
    briefs([commitment("a", "api"), commitment("b", "web")]),
    decomposes([child("c", { repo: "web", commitments: ["b"] })], { round: 2 }),
    decomposes([child("a", { repo: "api" }), child("b", { repo: "web" })]),
    builds("a", notes),
    builds("b", notes),
    { job: "build", when: { instruction: "Write c.txt" }, steps: [] },
    judges([satisfied("a"), satisfied("b")]),
  ];
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  await world.repo({ name: "api" });
  await world.repo({ name: "web" });
  const page = await open(world, pagePath(await campaign(world, { autonomyLevel: "L2" })), screens.phone);
  const file = panel(page, "Changes in web").getByRole("article", { name: "notes.txt" });

  await button(file, "Comment on the file").click();
  await see(panel(page, "Blockers")).toHaveCount(0);
  await page.keyboard.insertText("x ".repeat(limits.messageCharacters));
  await button(page, "Send back").click();
  const dialog = page.getByRole("dialog");
  await see(dialog).toContainText("This is over the limit");
  await see(button(dialog, "Send back with 1 comment")).toBeDisabled();
  await dialog.getByRole("textbox", { name: "Your comment on notes.txt in web" }).fill("Say more.");
  await button(dialog, "Send back with 1 comment").click();

  await see(statusOf(page)).toBeInViewport();
  await see(panel(page, "What you have said since the launch")).toContainText("In web, notes.txt: Say more.");
  await see(panel(page, "Blockers")).toContainText("Part cFailed");
  await see(button(page, "Approve")).toBeVisible();
  expect(await faultsOf(page, "campaign-offered-again")).toEqual([]);
});

test("commits that were made after a checkout are taken in from the approval screen", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] }] });
  const repo = await world.repo();
  const page = await open(world, pagePath(await world.run({ noPlan: true, autonomyLevel: "L2" })));
  await button(page, "Check out").click();
  await repo.git("switch", await page.getByRole("dialog").locator("code").first().innerText());
  await repo.commit({ "mine.txt": "mine\n" });
  await repo.git("switch", "main");
  await button(page.getByRole("dialog"), "Close").click();

  await button(page, "Approve").click();
  await button(page, "Check and review my commits").click();

  await see(page.getByRole("article", { name: "mine.txt" })).toBeVisible();
  await see(button(page, "Check and review my commits")).toHaveCount(0);
});

test("an approval that comes too late leads to the reason", async () => {
  const long = { write: { "long.txt": "A line.\n".repeat(200) } };
  const world = await createWorld({ scenario: [{ job: "build", steps: [long] }] });
  await world.repo();
  const run = await world.run({ noPlan: true, autonomyLevel: "L2" });
  const page = await open(world, pagePath(run), screens.phone);
  // The page hears no event, as when its machine has slept.
  await page.routeWebSocket(/\/api\/live/, () => {});
  await page.reload();
  await button(page, "Comment on the file").focus();
  await see(statusOf(page)).not.toBeInViewport();

  await page.route("**/approve", async (route) => {
    await world.sidecar.control(run.id, "reject", { reason: "Too long." });
    await route.continue();
  });
  await button(page, "Approve").click();

  await see(page.getByText("Rejected: Too long.")).toBeInViewport();
});

test("unproved work that is done has a warning, and no green note", async () => {
  const scenario = [{ job: "build", steps: [{ write: { "src/greet.js": "export const greet = () => 1;\n" } }] }];
  const world = await createWorld({ scenario, env: { CANDYLAND_PROOF: "report" } });
  await world.repo();
  const page = await open(world, pagePath(await world.run({ noPlan: true })));

  await see(statusOf(page)).toHaveText("Done");
  await see(page.getByRole("note").filter({ hasText: "Unproved" })).toHaveAttribute("data-tone", "warning");
});
