import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import {
  briefs,
  builds,
  child,
  commitment,
  decomposes,
  judges,
  launchCampaign,
  missed,
  satisfied,
} from "../../flows/campaigns/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { button, panel, see, sharedBrowser, statusOf, tab } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

const LEGACY = "The old rule applies.";
const partlyMet = {
  commitmentId: "b",
  verdict: "partial",
  evidence: [
    { kind: "diff", file: "old.txt", quote: LEGACY },
    { kind: "note", text: "The old rule is gone, but the new one has no example." },
  ],
};
const scenario = [
  briefs([commitment("a", "api"), commitment("b", "web")]),
  decomposes([child("b2", { repo: "web", commitments: ["b"] })], { round: 2 }),
  decomposes([child("a", { repo: "api" }), child("b", { repo: "web" })]),
  builds("a", { waitFor: "go" }),
  { job: "build", when: { instruction: "Write b.txt" }, steps: [] },
  builds("b2", { bash: "rm old.txt" }),
  { job: "decide", report: { action: "drop", text: "It cannot be done this way." } },
  { ...judges([satisfied("a"), missed("b")]), times: 1 },
  judges([satisfied("a"), partlyMet]),
];

test("a campaign shows who is at work, each repo and round, and why it falls short before it is approved", async () => {
  const world = await createWorld({ scenario, env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });
  await world.repo({ name: "api" });
  await world.repo({ name: "web", files: { "old.txt": `${LEGACY}\n` } });
  const campaign = await launchCampaign(world, { autonomyLevel: "L2" });
  const page = await open(world, pagePath(campaign));
  const faults = [];

  await see(panel(page, "Now")).toContainText("CoderPart a");
  await see(panel(page, "Blockers")).toContainText("Part b");
  faults.push(...(await faultsOf(page, "campaign-at-work")));
  world.release("go");
  await world.sidecar.waitForStatus(campaign.id, "needs-approval");

  await see(page.getByRole("note").first()).toContainText("approving delivers the work as it is");
  await tab(page, "Overview").click();
  const partial = page.locator(".commitment", { hasText: "Partly met" });
  await see(partial).toContainText("web · rounds 1, 2");
  await see(partial).toContainText("the new one has no example");
  await see(partial.locator("del")).toHaveText(LEGACY);
  await see(panel(page, "Blockers")).toContainText("Nothing is in the way.");
  await see(panel(page, "Children")).toContainText("In web. Round 1. Finite. Taken over in round 2.");
  faults.push(...(await faultsOf(page, "campaign-partial")));
  await button(page, "Removed: old.txt:1").click();
  await see(page.getByRole("dialog").locator("del")).toHaveText(LEGACY);

  const phone = await open(world, pagePath(campaign), screens.phone);
  await see(button(phone, "Approve")).toBeVisible();
  faults.push(...(await faultsOf(phone, "campaign-approval-phone")));
  await button(phone, "Approve").dblclick();
  await see(statusOf(phone)).toHaveText("Partial");
  await see(phone.locator(".key-facts")).toContainText(/ in api\s.* in web/);
  expect(faults, faults.join("\n")).toEqual([]);
});

test("a campaign that was stopped at once has nothing pending", async () => {
  const world = await createWorld({ scenario: [{ job: "research", steps: [{ waitFor: "never" }] }] });
  await world.repo();
  const campaign = await launchCampaign(world);
  await world.sidecar.control(campaign.id, "stop");
  const page = await open(world, pagePath(campaign));

  await see(panel(page, "Gates").getByRole("listitem")).toHaveText(["Brief gateNot reached", "Plan gateNot reached"]);
  await see(page.getByRole("main")).not.toContainText(/Pending|\byet\b/);
});
