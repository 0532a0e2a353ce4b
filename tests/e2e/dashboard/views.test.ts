import { pagePath } from "@candyland/contracts";
import { beforeAll, describe, expect, test } from "vitest";
import { suiteContext } from "../../support/suite-context.ts";
import { createWorld } from "../../support/world.ts";
import { button, connectionOf, panel, see, sharedBrowser, statusOf, tab } from "./browser.ts";
import { createSampleWork, MARKUP, sampleScenario, titles } from "./sample-work.ts";
import { faultsOf, screens } from "./scan.ts";

const { open, newPage } = sharedBrowser();
let world: Awaited<ReturnType<typeof createWorld>>;
let samples: Awaited<ReturnType<typeof createSampleWork>>;
const suite = suiteContext();

beforeAll(async () => {
  const env = { CANDYLAND_AGENT_ATTEMPTS: "2" };
  world = await createWorld({ github: true, scenario: sampleScenario, env }, suite);
  samples = await createSampleWork(world);
}, 400_000);

const rowTitles = (scope) => scope.locator(".list-row .work-link");
const viewLink = (page, name) =>
  page.getByRole("navigation", { name: "Work" }).getByRole("link", { name, exact: true });

describe("the work list", () => {
  test("puts what needs a person first, with the reason", async () => {
    const page = await open(world, "/work");
    const lastChangedFirst = (...names) =>
      names.toSorted((a, b) => samples[b].updatedAt.localeCompare(samples[a].updatedAt)).map((name) => titles[name]);

    await see(page.locator(".panel:has(.list-row) > header")).toHaveText([
      "Needs you2",
      "Under way1",
      "Delivered3",
      "Failed1",
      "Also ended1",
    ]);
    for (const group of ["Failed", "Also ended"]) await see(panel(page, group)).toContainText("storefront");
    const shown = await rowTitles(page).allInnerTexts();
    expect(shown).toEqual([...new Set(shown)]);
    await see(rowTitles(panel(page, "Needs you"))).toHaveText(lastChangedFirst("unapproved", "blocked"));
    await see(panel(page, "Needs you")).toContainText("Branches are frozen for the release.");
    await see(rowTitles(panel(page, "Under way"))).toHaveText([titles.running]);
    await see(connectionOf(page)).toHaveText("Live");
    for (const name of ["claude", "git", "gh"]) await see(button(page, `Ok ${name}`)).toBeVisible();
  });

  test("leaves only ended work for a later page", async () => {
    const page = await open(world, "/work");
    await page.route(/api\/work\?/, (route) =>
      route.continue({ url: route.request().url().replace("limit=50", "limit=1") }),
    );
    await page.route(/api\/report\?/, (route) => route.continue({ url: route.request().url().replace("24h", "1s") }));
    await page.reload();

    await see(page.locator(".panel:has(.list-row) > header")).toHaveText([
      "Needs you2",
      "Under way1",
      "Ended earlier1 of 4",
    ]);
    await button(page, "Show more").click();
    await see(panel(page, "Ended earlier").locator("header")).toHaveText("Ended earlier2 of 4");
  });

  test("has a view for each kind, and a history", async () => {
    const page = await open(world, "/work");
    const expected = {
      Campaigns: [titles.campaign],
      Quests: [/assum/, titles.quest],
      Tasks: ["Use the store at login", "Drop the sessions table"],
    };
    for (const [name, rows] of Object.entries(expected)) {
      await viewLink(page, name).click();
      await see(rowTitles(page)).toContainText(rows);
    }
    for (const kind of ["runs", "tasks"]) {
      await viewLink(page, `All ${kind}`).click();
      const { items } = await world.sidecar.get(`/api/${kind}`);
      await see(rowTitles(page)).toHaveText(items.map(({ title }) => title));
    }
  });

  test("applies each filter", async () => {
    const page = await open(world, "/work?view=runs");
    const field = (name) => page.getByRole("search").getByLabel(name, { exact: true });
    const cases = [
      [() => field("Search").pressSequentially("webhooks retry"), [titles.unapproved]],
      [() => field("Search").fill(`storefront#${samples.shipped.prs[0].number}`), [titles.shipped]],
      [() => field("Status").selectOption("failed"), [titles.failed]],
      [() => field("Repo").fill("BILL"), [titles.blocked]],
      [() => field("Quest").selectOption(samples.quest.id), [/coupon parser/]],
      [() => field("Campaign").selectOption(samples.campaign.id), [/receipt/, /guest checkout/i]],
      [
        () =>
          field("PR state")
            .selectOption("open")
            .then(() => field("No parent").check()),
        [titles.shipped],
      ],
      [() => field("To").fill("2020-01-01"), []],
      [() => field("From").fill("2999-01-01"), []],
    ];
    for (const [narrow, rows] of cases) {
      await narrow();
      if (rows.length === 0) await see(page.getByText("Nothing matches these filters")).toBeVisible();
      await see(rowTitles(page)).toHaveText(rows);
      await button(page, "Clear filters").click();
      await see(rowTitles(page)).toHaveCount(8);
    }
  });

  test("filters tasks by their run's status, and answers at the address of a list", async () => {
    const page = await open(world, "/work");
    await page.goto(`${world.sidecar.endpoint.url}/tasks`);
    await page.getByLabel("Run's status").selectOption("failed");

    await see(rowTitles(page)).toHaveText(["Swap the resizer"]);
  });

  test("folds its navigation away on a phone, where a page opens at its top and has no canvas", async () => {
    const page = await open(world, "/work", screens.phone);
    await see(viewLink(page, "Runs")).toBeHidden();
    await button(page, "Menu").click();
    expect(await faultsOf(page, "menu-phone")).toEqual([]);
    await viewLink(page, "All runs").click();
    await see(viewLink(page, "Runs")).toBeHidden();
    await button(page, "Filters").click();
    await see(page.getByLabel("Repo", { exact: true })).toBeVisible();
    await page.getByRole("link", { name: titles.shipped }).click();
    await see(page.locator(".task-card")).toHaveCount(4);
    await see(page.locator(".react-flow")).toHaveCount(0);

    await page.getByRole("link", { name: "Work", exact: true }).click();
    await rowTitles(page).last().scrollIntoViewIfNeeded();
    expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await page.getByRole("link", { name: titles.shipped }).dispatchEvent("click");
    await see(statusOf(page)).toHaveText("Done");
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test("keeps its filters across views, down to a child, up to a parent and through a reload", async () => {
    const page = await open(world, "/work?q=coupon&status=done");
    await viewLink(page, "Runs").click();
    await see(page.locator(".list-row").getByRole("link", { name: titles.quest })).toBeVisible();
    await rowTitles(page).click();

    const parents = page.getByRole("navigation", { name: "Parents" });
    await parents.getByRole("link", { name: titles.quest }).click();
    await see(page.getByRole("heading", { level: 1 })).toHaveText(titles.quest);
    await page.reload();
    await parents.getByRole("link", { name: "Work" }).click();

    await see(page).toHaveURL(/\/work\?view=runs&q=coupon&status=done$/);
    await see(rowTitles(page)).toHaveText([/coupon parser/]);
  });

  test("can be walked by keyboard", async () => {
    const page = await open(world, "/work?q=rate-limit");
    await see(rowTitles(page)).toHaveCount(1);
    const pressUntilFocused = async (target) => {
      for (let presses = 0; presses < 40; presses++) {
        if (await target.evaluate((element) => element === document.activeElement)) return;
        await page.keyboard.press("Tab");
      }
      await see(target).toBeFocused();
    };
    await pressUntilFocused(rowTitles(page));
    await page.keyboard.press("Enter");
    await pressUntilFocused(tab(page, "Overview"));
    await page.keyboard.press("ArrowRight");

    await see(panel(page, "Checks")).toContainText("sh test.sh");
  });
});

describe("a run", () => {
  test("shows its phases, tasks, checks, reviews, diff, spend and pull request", async () => {
    const page = await open(world, pagePath(samples.shipped));
    const [{ url, number }] = samples.shipped.prs;

    await see(statusOf(page)).toHaveText("Done");
    await see(page.getByRole("list", { name: "Progress" }).getByRole("listitem")).toHaveText([
      "Build",
      "Integrate",
      "Review",
      "PR",
    ]);
    await see(page.getByRole("link", { name: `storefront#${number}` })).toHaveAttribute("href", url);
    await see(page.locator(".key-facts")).toContainText(`$${samples.shipped.usage.costUsd.toFixed(2)}`);
    await see(page.locator(".key-facts")).toContainText("of 3M tokens");
    await see(page.locator(".task-card")).toHaveCount(4);
    await see(page.locator(".react-flow__edge")).toHaveCount(3);
    for (const name of ["Checks failed Coder", "Passed Debugger", "Found blockers Reviewer", "Passed Reviewer"]) {
      await see(panel(page, "Timeline").getByRole("button", { name })).toHaveCount(1);
    }

    await tab(page, "Checks").click();
    await see(panel(page, "Checks")).toContainText("FAIL limit is 0");
    await tab(page, "Review").click();
    await see(panel(page, "Round 1")).toContainText("A limit of 0 refuses every request.");
    await see(panel(page, "Round 2")).toContainText("Passed");
    await tab(page, "Diff").click();
    await see(page.locator(".diff-code-insert", { hasText: "perMinute" })).toHaveText("export const perMinute = 60;");
  });

  test("opens an agent's transcript, collapsed and searchable, and its brief", async () => {
    const page = await open(world, pagePath(samples.shipped));
    await page.locator(".task-card", { hasText: "Add a token bucket" }).click();
    const log = page.getByRole("log");

    await see(log).toContainText("I will see how the tests run");
    await see(log).not.toContainText("42 tests passed");
    await page.getByLabel("Search the transcript").fill("42 TESTS");
    await see(log.getByRole("button")).toHaveText(["Bashcat test.sh"]);
    await log.getByRole("button").click();
    await see(log).toContainText("42 tests passed");

    await tab(page, "Brief").click();
    await page.reload();
    await see(panel(page, "Coder")).toContainText("core/coder");
  });

  test("shows all but the graph when the graph's script is gone, as after an update", async () => {
    const page = await open(world, "/work");
    await page.route(/task-canvas/, (route) => route.abort());
    await panel(page, "Delivered").getByRole("link", { name: titles.shipped }).click();

    await see(panel(page, "Tasks")).toContainText("Reload the page.");
    await see(page.getByRole("log")).toContainText("The reviewer starts");
  });

  test("shows an agent's markup as text", async () => {
    const page = await open(world, `${pagePath(samples.shipped)}?task=bucket`);

    await see(page.getByRole("log")).toContainText(MARKUP);
    await see(page.getByRole("log").locator("img")).toHaveCount(0);
  });

  test("says who is at work, and since when it has been silent", async () => {
    const page = await open(world, pagePath(samples.running));

    await see(panel(page, "Now")).toHaveText(/^CoderUse the store at loginlast output \d+[sm] ago$/);
    await see(page.locator("[aria-current=step]")).toHaveText("Build");
  });

  test("has its failure already open", async () => {
    const page = await open(world, pagePath(samples.failed));

    await see(panel(page, "What went wrong").locator("pre")).toContainText("FAIL thumbnails lose their profile");
  });

  test("says why it is blocked and what to do", async () => {
    const page = await open(world, pagePath(samples.blocked));

    await see(page.getByRole("alert")).toContainText("Branches are frozen for the release.");
    await see(page.getByRole("alert")).toContainText(`detritus resume ${samples.blocked.id}`);
  });
});

test("a quest shows its objective, ticks, findings and runs", async () => {
  const page = await open(world, pagePath(samples.quest));

  await see(panel(page, "Objective")).toContainText(`Asked${titles.quest}Current tick1Next actionNone: it has ended`);
  await see(panel(page, "Ticks")).toContainText("2 decisions · 1 run · 1 PR");
  await see(panel(page, "Ticks")).toContainText(/Accept\w.+Skip\w/);
  await see(panel(page, "Findings")).toContainText("Skip: A nightly job loads it by name.");
  await see(panel(page, "Past runs")).toContainText(`storefront#${samples.quest.prs[0].number}`);
  await see(panel(page, "Recent events")).toContainText("Tick 1 ended");
});

describe("a campaign", () => {
  test("shows the intent beside the brief, both gates, its children and the routing", async () => {
    const page = await open(world, pagePath(samples.campaign));

    await see(page.locator(".assessment-headline")).toHaveText("2 of 2 commitments met: 1 proved, 1 cited");
    await see(panel(page, "Original intent")).toContainText(titles.campaign);
    await see(panel(page, "Brief")).toContainText("An order needs an email address");
    await see(panel(page, "Gates").getByRole("listitem")).toHaveText([/^Brief gatePassed/, /^Plan gatePassed/]);
    await see(panel(page, "Children").getByRole("link")).toHaveText([
      "Guest checkout",
      "Stop assuming an account",
      /receipt/,
    ]);
    await see(panel(page, "Review routing")).toContainText("Orders can now lack an account.");
  });

  test("shows a question that came up from a child, with who answered it and how", async () => {
    const page = await open(world, pagePath(samples.campaign));
    const [{ work: asker }] = samples.campaign.children;

    await see(panel(page, "Escalations").locator("li p")).toHaveText([
      `Technical question from ${asker.id}`,
      /Where is a guest's email address kept\?/,
      "Campaign lead (answer): Keep it on the order.",
    ]);
  });

  test("opens the lines and the check that its evidence cites", async () => {
    const page = await open(world, pagePath(samples.campaign));
    const dialog = page.getByRole("dialog");

    await button(page, "src/checkout.mjs:3").click();
    await see(dialog.locator("mark")).toHaveText("return { cart, email };");
    await see(dialog).toContainText("export function checkOut");
    await see(dialog).toContainText("Citation verified");
    await page.keyboard.press("Escape");

    await button(page, "sh test.sh").click();
    await see(dialog).toContainText("42 tests passed");
  });
});

test("a browser that is not signed in is told how to get a link", async () => {
  const page = await newPage();
  await page.goto(`${world.sidecar.endpoint.url}/work`);

  await see(page.getByRole("heading", { level: 1 })).toHaveText("Sign in from your terminal");
  await see(page.locator("pre")).toHaveText("detritus open");
});

test("an unknown id and a bad filter are errors that say so", async () => {
  await see((await open(world, "/runs/r-nothing")).getByRole("alert")).toContainText("r-nothing");
  await see((await open(world, "/work?status=asleep")).getByRole("alert")).toContainText("status: must be one of");
});

describe.for(Object.keys(screens))("the accessibility scan passes, and all fits the screen: %s", (screen) => {
  const visit = (page, path) => page.goto(world.sidecar.endpoint.url + path, { waitUntil: "networkidle" });

  test("every view", { timeout: 400_000 }, async () => {
    const views = {
      work: "/work",
      tasks: "/work?view=all-tasks",
      running: pagePath(samples.running),
      failed: pagePath(samples.failed),
      checks: `${pagePath(samples.shipped)}?tab=checks`,
      review: `${pagePath(samples.shipped)}?tab=review`,
      diff: `${pagePath(samples.unapproved)}?tab=diff`,
      quest: pagePath(samples.quest),
      campaign: pagePath(samples.campaign),
    };
    const page = await open(world, "/work", screens[screen]);
    const faults = [];
    for (const [view, path] of Object.entries(views)) {
      await visit(page, path);
      await see(page.getByRole("heading", { level: 2 }).first()).toBeVisible();
      faults.push(...(await faultsOf(page, `${view}-${screen}`)));
    }
    expect(faults, faults.join("\n")).toEqual([]);
  });

  test("every dialog", { timeout: 400_000 }, async () => {
    const dialogs = {
      stop: [samples.running, "Stop"],
      reject: [samples.unapproved, "Reject"],
      "cited-lines": [samples.campaign, "src/checkout.mjs:3"],
      "cited-check": [samples.campaign, "sh test.sh"],
      program: [samples.failed, "Ok git"],
    };
    const page = await open(world, "/work", screens[screen]);
    const faults = [];
    for (const [dialog, [work, opener]] of Object.entries(dialogs)) {
      await visit(page, pagePath(work));
      if (screen === "phone" && dialog === "program") await button(page, "Menu").click();
      await button(page, opener).click();
      await see(page.getByRole("dialog")).toHaveCSS("opacity", "1");
      faults.push(...(await faultsOf(page, `${dialog}-${screen}`)));
    }
    expect(faults, faults.join("\n")).toEqual([]);
  });

  test("the sign-in page", async () => {
    const page = await newPage(screens[screen]);
    await visit(page, "/work");
    await see(page.getByRole("heading", { level: 1 })).toHaveText("Sign in from your terminal");

    expect(await faultsOf(page, `sign-in-${screen}`)).toEqual([]);
  });
});
