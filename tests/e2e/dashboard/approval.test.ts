import { pagePath } from "@candyland/contracts";
import { describe, expect, test } from "vitest";
import * as campaigns from "../../flows/campaigns/scenario.ts";
import { builds, discovers, finding, quest, steers } from "../../flows/quests/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { button, panel, see, sharedBrowser, statusOf, tab } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

const GREETING = `// Greets a customer.
export function greet(name) {
  const salutation = "Hello";
  return salutation + ", " + name;
}
`;

const files = {
  "src/greet.mjs": GREETING,
  "docs/old name.md": "# Greetings\n\nWe greet everyone.\n",
  "legacy.txt": "Nobody reads this.\n",
  "release.sh": "echo released\n",
};

const DESCRIPTION = `## Summary

It now says **hi**, as [the guide](https://example.com/guide) asks.

- [x] Shorter

<script>document.title = "taken"</script>

![tracker](https://example.com/pixel.png) <img src="https://example.com/tag.png"> [Run](javascript:alert(1))`;

const everyKindOfChange = [
  { write: { "src/greet.mjs": GREETING.replace("Hello", "Hi"), "a b/café.txt": "Bonjour\n" } },
  { bash: 'mv "docs/old name.md" docs/greetings.md && rm legacy.txt && chmod +x release.sh' },
  { bash: "printf '\\0\\1' > logo.png" },
];

const note = { severity: "note", file: "src/greet.mjs", line: 3, issue: "The greeting is not translated." };

const scenario = [
  { job: "build", steps: everyKindOfChange },
  { job: "fix", steps: [{ bash: "echo Salut >> 'a b/café.txt'" }], report: { summary: "Added a second greeting." } },
  {
    job: "review",
    report: {
      summary: "It does what was asked.",
      findings: [note],
      pullRequests: [{ title: "Greet <b>everyone</b>", description: DESCRIPTION }],
      warnings: ["The guide asks for develop."],
    },
  },
];

async function waitingRun(rules = []) {
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_PROOF: "report" },
    scenario: [...rules, ...scenario],
  });
  const repo = await world.repo({ files });
  const run = await world.run({ prompt: "Shorten the greeting", noPlan: true, autonomyLevel: "L2" });
  return { world, repo, run };
}

const file = (page, path) => page.getByRole("article", { name: path, exact: true });
const comment = (scope, place) => scope.getByRole("textbox", { name: `Your comment on ${place}` });

/** The lines of a file are drawn once they are near the screen. */
async function goTo(page, name) {
  await page
    .getByRole("navigation", { name: /^Files/ })
    .getByRole("button", { name })
    .click();
}

test("one screen shows all that is approved, with what happened to each file, and loads nothing that an agent named", async () => {
  const { world, repo, run } = await waitingRun();
  const page = await open(world, "/work");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(world.sidecar.endpoint.url + pagePath(run));

  await see(panel(page, "Commitments")).toContainText("Shorten the greeting");
  await see(panel(page, "Checks")).toContainText(new RegExp(`${run.repos[0].checks[0].slice(0, 4)}.*Green`));
  await see(panel(page, "Review notes")).toContainText(/It does what was asked.*greet.mjs:3.*not translated/);
  await see(page.getByText("Note: The reviewer warns: The guide asks for develop.")).toBeVisible();

  const text = panel(page, "Pull request");
  await see(text).toContainText(/^Pull requestGreet <b>everyone<\/b>.*Checked by Candyland/s);
  await see(text.locator("strong", { hasText: /^hi$/ })).toBeVisible();
  await see(text.getByRole("link", { name: "the guide", exact: true })).toHaveAttribute(
    "href",
    "https://example.com/guide",
  );
  await see(text.locator("img, script, a:not([href^=http])")).toHaveCount(0);
  await see(text).not.toContainText("<details>");

  await see(file(page, "docs/greetings.md")).toHaveText("docs/greetings.mdRenamed from docs/old name.md");
  await see(file(page, "release.sh")).toHaveText("release.shMade executable");
  await see(file(page, "logo.png")).toHaveText("logo.pngAddedBinary");
  await see(file(page, "legacy.txt")).toContainText(/Deleted.*Nobody reads this/);
  await see(file(page, "a b/café.txt")).toContainText(/Added.*Bonjour/);
  await goTo(page, "greet.mjs");
  await see(file(page, "src/greet.mjs").locator(".diff-code-insert .token.keyword")).toHaveText("const");
  const colourOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((node) => getComputedStyle(node).color);
  expect(await colourOf(".token.keyword")).not.toBe(await colourOf(".diff-code"));
  expect(requests.filter((url) => !url.startsWith(world.sidecar.endpoint.url))).toEqual([]);

  const delivery = await panel(page, "Delivery").textContent();
  await button(page, "Approve").dblclick();
  await see(statusOf(page)).toHaveText("Done");
  await see(page.getByRole("alert")).toHaveCount(0);
  expect(delivery).toContain(`Branch${repo.remote.pulls[0].head}`);
  expect(delivery).toMatch(/Message\w/);
});

describe.for(Object.keys(screens))("on the screen %s", (screen) => {
  test("comments outlast a change of tab, a reload and a failure, and go back as findings", async () => {
    const { world, run } = await waitingRun();
    const page = await open(world, pagePath(run), screens[screen]);
    const greet = file(page, "src/greet.mjs");

    await goTo(page, "greet.mjs");
    await button(greet, "Comment on removed line 3").click();
    await page.keyboard.type("Keep this for old clients.");
    await button(greet, "Comment on line 3").press("ArrowDown");
    await page.keyboard.press("Enter");
    await page.keyboard.type("Use a template.");
    await button(file(page, "logo.png"), "Comment on the file").click();
    await page.keyboard.type("Leave this out.");
    const faults = await faultsOf(page, `approval-${screen}`);

    await tab(page, "Checks").click();
    await tab(page, "Approval").click();
    await page.reload();
    await goTo(page, "greet.mjs");
    await see(comment(greet, "line 4 of src/greet.mjs")).toHaveValue("Use a template.");
    await button(page, "Approve").click();
    await see(page.getByRole("dialog")).toContainText("No agent has read your 3 comments.");
    await button(page, "Cancel").click();

    await page.route(/\/reject$/, (route) => route.abort(), { times: 1 });
    await button(page, "Send back").click();
    await page.getByLabel("What else should change?").fill("Greet in French too.");
    await button(page, "Send back with 3 comments").click();
    await see(page.getByRole("dialog").getByRole("alert")).toContainText("does not answer");
    faults.push(...(await faultsOf(page, `send-back-${screen}`)));
    await page.reload();
    await button(page, "Send back").click();
    await button(page, "Send back with 3 comments").click();

    await see(file(page, "a b/café.txt")).toContainText("Salut");
    await see(panel(page, "Your decision")).toContainText("Click a line's number");
    const repo = run.repos[0].name;
    const [told, ...again] = (await world.sidecar.record(run.id)).told;
    expect([told.text, again]).toEqual(["Greet in French too.", []]);
    expect(told.findings).toEqual([
      {
        repo,
        file: "src/greet.mjs",
        issue: 'On the removed line 3, `const salutation = "Hello";`: Keep this for old clients.',
      },
      { repo, file: "src/greet.mjs", line: 4, issue: "Use a template." },
      { repo, file: "logo.png", issue: "Leave this out." },
    ]);
    expect(faults, faults.join("\n")).toEqual([]);
  });

  test("a quest's runs are decided one by one, and approving all says how many", async () => {
    const keys = ["a", "b", "c", "d"];
    const world = await createWorld({
      github: true,
      scenario: [discovers(1, ...keys.map((key) => finding(key))), steers(), ...keys.map((key) => builds(key))],
    });
    const repo = await world.repo();
    const held = await quest(world, { autonomyLevel: "L2" });
    const page = await open(world, pagePath(held), screens[screen]);

    await see(file(page, "a.txt")).toContainText("Added");
    const faults = await faultsOf(page, `waiting-runs-${screen}`);
    await button(page, "Approve").click();
    await panel(page, "3 runs to decide").getByRole("button", { name: "Fix c" }).click();
    await see(page.getByRole("article")).toHaveText([/^c.txt/]);
    await button(page, "Reject").click();
    await button(page, "Reject this run").click();

    await button(page, "Approve all 2").click();
    await see(page.getByRole("dialog").getByRole("listitem")).toHaveText(["Fix b", "Fix d"]);
    faults.push(...(await faultsOf(page, `approve-all-${screen}`)));
    await button(page, "Deliver 2 runs").click();

    await see(statusOf(page)).toHaveText("Partial");
    expect(repo.remote.pulls.map(({ title }) => title).sort()).toEqual(["Fix a", "Fix b", "Fix d"]);
    expect(faults, faults.join("\n")).toEqual([]);
  });
});

test("work that was offered anew since the page loaded it is not approved until it has been shown", async () => {
  const { world, repo, run } = await waitingRun();
  const page = await open(world, pagePath(run));
  await see(file(page, "a b/café.txt")).toContainText("Bonjour");
  // The page learns of no change until it approves, as when its machine has slept.
  const approval = page.waitForRequest(/\/approve$/, { timeout: 0 });
  await page.route(`**/api/work/${run.id}`, (route) => approval.then(() => route.continue()));

  await world.sidecar.control(run.id, "reject", { findings: [{ file: "a b/café.txt", issue: "Say more." }] });
  await world.sidecar.waitForStatus(run.id, "needs-approval");
  await button(page, "Approve").click();

  await see(panel(page, "Your decision")).toContainText(`Nothing was decided: ${run.id} was offered anew`);
  await see(file(page, "a b/café.txt")).not.toContainText("Salut");
  expect(repo.remote.pulls).toEqual([]);
  expect(await faultsOf(page, "offered-anew")).toEqual([]);

  await button(page, "Show the new version").click();
  await see(file(page, "a b/café.txt")).toContainText("Salut");
  await button(page, "Approve").click();
  await world.sidecar.waitForStatus(run.id, "done");
});

test("a campaign is approved on the same screen", async () => {
  const { briefs, commitment, decomposes, child, judges, satisfied } = campaigns;
  const world = await createWorld({
    github: true,
    scenario: [briefs([commitment("a")]), decomposes([child("a")]), campaigns.builds("a"), judges([satisfied("a")])],
  });
  await world.repo();
  const held = await campaigns.campaign(world, { autonomyLevel: "L2" });
  const page = await open(world, pagePath(held));

  await see(panel(page, "Commitments")).toContainText("a.txt says a");
  await see(panel(page, "Delivery")).toContainText(`campaign/${held.id}`);
  await see(file(page, "a.txt")).toContainText("Added");
  expect(await faultsOf(page, "campaign-approval")).toEqual([]);
  await button(page, "Approve").click();
  await see(statusOf(page)).toHaveText("Done");
});

test("a blocker has its fix beside it, and is resolved once a later round has passed", async () => {
  const findings = [{ severity: "blocker", file: "a b/café.txt", issue: "One greeting is too few." }];
  const { world, run } = await waitingRun([{ job: "review", times: 1, report: { summary: "Not yet.", findings } }]);
  const page = await open(world, `${pagePath(run)}?tab=review`);

  await see(panel(page, "Round 1")).toContainText(/Resolved blocker.*too few\..*The fix: Added a second greeting\./);
  await see(panel(page, "Round 1").locator("[data-tone=bad]")).toHaveCount(0);
  expect(await faultsOf(page, "resolved-blocker")).toEqual([]);
});

test("a quest that only reports opens on its report, and its ticks name their findings", async () => {
  const world = await createWorld({ scenario: [discovers(1, finding("a"), finding("b")), steers()] });
  await world.repo();
  const page = await open(world, pagePath(await quest(world, { autonomyLevel: "L1" })));

  await see(panel(page, "Report")).toContainText(/Fix a.*a is broken.*Fix b/s);
  const faults = await faultsOf(page, "quest-report");
  await tab(page, "Overview").click();
  await see(panel(page, "Ticks")).toContainText("AcceptFix aAcceptFix b");
  expect([...faults, ...(await faultsOf(page, "quest-ticks"))]).toEqual([]);
});
