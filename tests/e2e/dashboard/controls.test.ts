import { limits, pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { breaks, plans, task } from "../../flows/runs/scenario.ts";
import { createWorld } from "../../support/world.ts";
import { button, panel, see, sharedBrowser, statusOf, tab } from "./browser.ts";
import { faultsOf, screens } from "./scan.ts";

const { open } = sharedBrowser();

const scenario = [
  plans(task("a"), task("b", { deps: ["a"] })),
  {
    job: "build",
    steps: [{ say: "Writing it.", bash: "echo hello >> {{task.id}}.txt" }, { waitFor: "go" }],
  },
];

test.for(["light", "phone"])("a run is told, paused, checked out, stopped and retried: %s", async (screen) => {
  const world = await createWorld({ scenario });
  const repo = await world.repo();
  const run = await world.launch({});
  await world.waitForAgent({ waitingFor: "go" });
  const page = await open(world, pagePath(run), screens[screen]);
  const dialog = page.getByRole("dialog");
  const offered = page.locator(".controls").getByRole("button");
  const posted = [];
  page.on("request", (request) => request.method() === "POST" && posted.push(request.url().split("/").at(-1)));
  const faults = [];
  const scan = async (name) => faults.push(...(await faultsOf(page, `controls-${name}-${screen}`)));
  const scanDialog = (name) =>
    see(dialog)
      .toHaveCSS("opacity", "1")
      .then(() => scan(name));

  await see(offered).toHaveText(["Tell", "Check out", "Pause", "Stop"]);
  await see(panel(page, "Coder")).toContainText(`detritus attach ${run.id} --agent a-`);
  await page.locator(".task-card").last().click();
  await see(panel(page, "Agent")).toContainText("No agent has worked on");
  await page.locator(".task-card").first().click();

  // An unsent message stays, also through a change of tab and a reload.
  await button(page, "Tell").dblclick();
  await see(button(dialog, "Tell this run")).toBeDisabled();
  await page.getByLabel("Message").fill("x".repeat(limits.messageCharacters + 1));
  await see(dialog).toContainText("This is over the limit");
  await see(button(dialog, "Tell this run")).toBeDisabled();
  await page.getByLabel("Message").fill("Use <b>French</b>.");
  await button(dialog, "Cancel").click();
  await tab(page, "Activity").click();
  await page.reload();
  await tab(page, "Overview").click();
  await button(page, "Tell").click();
  await see(page.getByLabel("Message")).toHaveValue("Use <b>French</b>.");
  await scanDialog("tell");
  await button(dialog, "Tell this run").dblclick();
  await see(panel(page, "Request")).toContainText("Use <b>French</b>.");
  await see(dialog).toHaveCount(0);
  await scan("told");

  // The second click of a slow double click lands on the button that has taken the first one's place.
  await button(page, "Pause").dblclick();
  await see(statusOf(page)).toHaveText("Paused");
  await button(page, "Resume").hover();
  await page.mouse.down();
  await page.mouse.up();
  await see(statusOf(page)).toHaveText("Running");
  await see(button(page, "Pause")).toBeEnabled();
  await button(page, "Pause").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  // An error goes with the status in which it arose.
  await page.route(/\/pause$/, (route) => route.abort(), { times: 1 });
  await button(page, "Pause").click();
  await see(page.getByRole("alert")).toContainText("The sidecar does not answer");
  await world.sidecar.control(run.id, "pause");
  await see(statusOf(page)).toHaveText("Paused");
  await see(page.getByRole("alert")).toHaveCount(0);

  await button(page, "Stop").click();
  await page.getByLabel("Reason (optional)").fill("Wrong idea");
  await button(dialog, "Stop this run").click();
  await see(statusOf(page)).toHaveText("Stopped");
  expect(await world.sidecar.record(run.id)).toMatchObject({ status: "stopped", reason: { message: "Wrong idea" } });
  await see(offered).toHaveText(["Check out", "Retry"]);
  await see(page.getByRole("note")).toContainText(`detritus retry ${run.id}`);
  await see(dialog).toHaveCount(0);
  await scan("stopped");

  await button(page, "Check out").dblclick();
  const branch = await dialog.locator("code").first().innerText();
  expect(await repo.git("show", `${branch}:a.txt`)).toContain("hello");
  await scanDialog("checkout");
  await button(dialog, "Close").click();

  world.release("go");
  await button(page, "Retry").click();
  await scanDialog("retry");
  await button(dialog, "Retry this run").dblclick();
  await see(page).not.toHaveURL(new RegExp(run.id));
  await see(statusOf(page)).toHaveText("Done");
  await see(page.getByRole("list", { name: "Progress" }).getByRole("listitem").last()).toHaveText("Branch");

  await page.goBack();
  await see(offered).toHaveText(["Check out"]);
  await see(page.getByRole("note")).toContainText(/goes on from it.*detritus status r-/);
  await page.getByRole("note").getByRole("link").click();
  await see(statusOf(page)).toHaveText("Done");

  expect(posted).toEqual(["tell", "pause", "resume", "pause", "stop", "checkout", "retry"]);
  expect(faults, faults.join("\n")).toEqual([]);
});

test("a checkpoint shows the failure, and takes each of its choices", async () => {
  const world = await createWorld({ env: { CANDYLAND_AGENT_ATTEMPTS: "1" }, scenario: [breaks("main")] });
  await world.repo();
  const run = await world.run({ noPlan: true, attended: true });
  const page = await open(world, pagePath(run));
  const failedAgain = async (builds) => {
    await world.waitForAgent(() => world.agents({ job: "build" }).length === builds);
    await world.sidecar.waitForStatus(run.id, "needs-decision");
    await page.reload();
  };
  await see(panel(page, "Your decision")).toContainText("test ! -e broken");

  await button(page, "Retry").click();
  await failedAgain(2);
  await button(page, "Edit").click();
  await page.getByLabel("The task's goal").fill("Do less");
  await button(page, "Try this goal").click();
  await failedAgain(3);
  await button(page, "Abort").click();
  await button(page, "Resume").click();
  await failedAgain(4);
  await button(page, "Skip").click();

  await see(statusOf(page)).toHaveText("Failed");
  expect(await world.sidecar.record(run.id)).toMatchObject({ tasks: [{ title: "Do less", state: "skipped" }] });
  await tab(page, "Activity").click();
  await see(panel(page, "Recent events")).toContainText("You chose to edit: Do less");
});
