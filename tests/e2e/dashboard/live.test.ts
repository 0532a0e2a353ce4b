import { readFileSync } from "node:fs";
import { pagePath } from "@candyland/contracts";
import { expect, test } from "vitest";
import { buildsItsFile } from "../../flows/runs/scenario.ts";
import { startServer } from "../../support/local-server.ts";
import { createWorld } from "../../support/world.ts";
import { button, connectionOf, panel, see, sharedBrowser, statusOf, tab } from "./browser.ts";

const { open } = sharedBrowser();
const EARLIER_PAGE = /events\?.*cursor=/;

async function worldWhereTheCoder(...steps) {
  const world = await createWorld({ scenario: [{ job: "build", steps: [...steps, ...buildsItsFile.steps] }] });
  await world.repo();
  await world.sidecar.start();
  return world;
}

test("new work, its output and its end show without a reload", async () => {
  const world = await worldWhereTheCoder({ waitFor: "speak" }, { say: "Here I am.", bash: "true" }, { waitFor: "end" });
  const page = await open(world, "/work");
  await see(page.getByText("No work yet")).toBeVisible();

  await world.launch({ noPlan: true });
  await panel(page, "Under way").getByRole("link", { name: "Add a greeting" }).click();
  await see(page.getByRole("log")).toContainText("The coder starts");
  world.release("speak");
  await see(page.getByRole("log")).toContainText("Here I am.");
  world.release("end");
  await see(statusOf(page)).toHaveText("Done");
});

test("approve delivers, and reject stops", async () => {
  const world = await worldWhereTheCoder();
  const input = { noPlan: true, autonomyLevel: "L2" };

  const run = await world.launch(input);
  const approved = await open(world, pagePath(run));
  await button(approved, "Approve").click();
  await see(statusOf(approved)).toHaveText("Done");
  expect((await world.sidecar.waitForEvent(run.id, "work.approved")).data.by.via).toBe("dashboard");

  const rejected = await open(world, pagePath(await world.launch(input)));
  await button(rejected, "Reject").click();
  await button(rejected, "Reject this run").click();
  await see(statusOf(rejected)).toHaveText("Stopped");
});

test("a sign-in holds in a new tab and after a reload, and another server on 127.0.0.1 gets nothing of it", async () => {
  const world = await worldWhereTheCoder();
  const page = await open(world, "/work?status=blocked");
  await see(page).toHaveURL(`${world.sidecar.endpoint.url}/work?status=blocked`);
  await page.reload();
  await see(connectionOf(page)).toHaveText("Live");
  const newTab = await page.context().newPage();
  await newTab.goto(`${world.sidecar.endpoint.url}/work`);
  await see(connectionOf(newTab)).toHaveText("Live");

  const received = [];
  const other = await startServer((request, response) => {
    received.push(request.headers.cookie, request.headers.authorization);
    response.setHeader("content-type", "text/html").end("Another server");
  });
  await newTab.goto(`${other.url}/api/anything`);

  expect(new Set(received)).toEqual(new Set([undefined]));
  expect(await newTab.evaluate(() => [document.cookie, localStorage.length])).toEqual(["", 0]);
  expect(await page.context().cookies()).toEqual([]);
});

test("the trace can be downloaded", async () => {
  const world = await worldWhereTheCoder();
  const run = await world.run({ noPlan: true });
  const page = await open(world, pagePath(run));

  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Export trace").click()]);
  const lines = readFileSync(await download.path(), "utf8")
    .trimEnd()
    .split("\n");

  expect(lines.map((line) => JSON.parse(line))).toContainEqual(expect.objectContaining({ type: "run", id: run.id }));
});

test("a page that was cut off shows all that happened meanwhile, once", async () => {
  const world = await worldWhereTheCoder({ waitFor: "go" }, { say: "Said in the dark.", bash: "true" });
  const run = await world.launch({ noPlan: true });
  const page = await open(world, "/work");
  let isCut = false;
  const sockets = [];
  await page.routeWebSocket(/\/api\/live/, (socket) => {
    if (isCut) return socket.close();
    sockets.push(socket);
    socket.connectToServer();
  });
  await page.goto(`${world.sidecar.endpoint.url}${pagePath(run)}?task=main`);
  await see(page.getByRole("log")).toContainText("The coder starts");
  await see(connectionOf(page)).toHaveText("Live");

  isCut = true;
  for (const socket of sockets) await socket.close();
  await see(connectionOf(page)).toHaveText("Reconnecting");
  world.release("go");
  await world.sidecar.waitForStatus(run.id, "done");
  await see(statusOf(page)).toHaveText("Running");
  isCut = false;

  await see(statusOf(page)).toHaveText("Done");
  await see(page.getByRole("log").getByText("Said in the dark.")).toHaveCount(1);
  await see(page.getByRole("log").getByText("The coder starts")).toHaveCount(1);
});

test("a page outlives a restart of the sidecar", async () => {
  const world = await worldWhereTheCoder({ waitFor: "go" });
  const run = await world.launch({ noPlan: true });
  const page = await open(world, pagePath(run));
  await tab(page, "Activity").click();
  await see(panel(page, "Recent events")).toContainText("The coder starts");

  const { port } = new URL(world.sidecar.endpoint.url);
  await world.sidecar.stop();
  await see(page.getByText("The connection to the sidecar is lost")).toBeVisible();
  await world.sidecar.start({ args: ["--port", port] });
  world.release("go");

  await see(statusOf(page)).toHaveText("Done");
  await see(connectionOf(page)).toHaveText("Live");
});

test("a long transcript opens at its end, draws only the rows in view, and reaches all that came before", async () => {
  const world = await worldWhereTheCoder({ raw: "flood", count: 5000 });
  const run = await world.run({ noPlan: true });
  const page = await open(world, `${pagePath(run)}?task=main`);
  const log = page.getByRole("log");
  const row = (text) => log.getByText(text, { exact: true });
  await log.scrollIntoViewIfNeeded();
  await see(row("event 5000")).toBeInViewport();
  await see(page.getByText(/^Last 4\d\d rows$/)).toBeVisible();

  const asked = new Promise((resolve) => page.route(EARLIER_PAGE, resolve, { times: 1 }));
  await log.evaluate((element) => element.scrollTo(0, 0));
  const top = await log.locator('[data-index="0"]').innerText();
  await (await asked).continue();
  await see(page.getByText(/^Last 1,4\d\d rows$/)).toBeVisible();
  await see(row(top)).toBeInViewport();

  await button(page, "Load all").click();
  await see(page.getByText(/^5,0\d\d rows$/)).toBeVisible();
  await log.press("Home");
  await see(row("event 1")).toBeInViewport();
  await log.press("End");
  await see(row("event 5000")).toBeInViewport();
  expect(await log.locator("[data-index]").count()).toBeLessThan(60);

  await page.reload();
  await page.getByLabel("Search the transcript").fill("event 1234");
  await see(page.getByText("1 row", { exact: true })).toBeVisible();
  await see(log).toHaveText("event 1234");
});

test("a long transcript that is live follows its end, with nothing missed or repeated", async () => {
  const flood = { raw: "flood", count: 1500 };
  const world = await worldWhereTheCoder(
    flood,
    { waitFor: "more" },
    flood,
    { say: "That is all." },
    { waitFor: "end" },
  );
  const run = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "more" });
  const page = await open(world, pagePath(run));
  const log = page.getByRole("log");
  await log.scrollIntoViewIfNeeded();
  await see(log.getByText("event 1500")).toBeInViewport();

  world.release("more");
  await see(log.getByText("That is all.")).toBeInViewport();
  await page.getByLabel("Search the transcript").fill("event ");
  await see(page.getByText("3,000 rows", { exact: true })).toBeVisible();

  // A search keeps the pane's size and its agent, and clearing it follows the work again.
  const { height } = await log.boundingBox();
  await page.getByLabel("Search the transcript").fill("That is all");
  await see(log).toHaveText("That is all.");
  expect(await log.boundingBox()).toMatchObject({ height });
  await page.getByLabel("Search the transcript").fill("");
  await see(log.getByText("That is all.")).toBeInViewport();
  await page.getByLabel("Search the transcript").fill("That is all");
  world.release("end");
  await see(statusOf(page)).toHaveText("Done");
  await see(panel(page, "Coder").getByRole("log")).toHaveText("That is all.");
  await page.getByLabel("Search the transcript").fill("");
  await see(panel(page, "Reviewer")).toBeVisible();
});

test("earlier rows that cannot be read are said to be missing, and can be asked for again", async () => {
  const world = await worldWhereTheCoder({ raw: "flood", count: 1000 });
  const page = await open(world, `${pagePath(await world.run({ noPlan: true }))}?task=main`);
  await page.route(EARLIER_PAGE, (route) => route.abort());

  await page.getByLabel("Search the transcript").fill("The coder starts");
  await see(page.getByRole("alert")).toContainText("The sidecar does not answer");
  await see(page.getByRole("log")).toHaveText("Nothing matches so far.");
  await page.unroute(EARLIER_PAGE);
  await button(page, "Load all").click();
  await see(page.getByRole("log")).toHaveText("The coder starts (build)");
});
