import { launchChromium } from "../../tests/e2e/dashboard/chromium.js";
import { amount, atMost, note } from "../support/figures.js";
import { newPage, open, openingTimes } from "../support/page.js";
import { percentile, timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const EVENTS = 100_000;
const SCROLL = { frames: 600, pixelsPerFrame: 100 };
/** A frame lasts 16.7 ms at 60 Hz, and twice that if one is dropped. */
const SMOOTH_MS = 20;

export async function* measure() {
  const steps = [{ raw: "flood", count: EVENTS }, { write: { "hello.txt": "Hello\n" } }];
  const machine = startScriptedMachine([{ job: "build", steps }]);
  let browser;
  try {
    const { id } = JSON.parse(machine.detritus("run", "Add a greeting", "--no-plan", "--json"));
    const signInLink = async () => (await machine.post("/api/sign-in-link", { path: `/runs/${id}?task=main` })).url;
    browser = await launchChromium();

    const lastEvent = { selector: "[role=log]", text: `event ${EVENTS}` };
    yield* openingTimes(browser, "Opening 100,000 events", signInLink, lastEvent);

    const page = await newPage(browser, lastEvent);
    await open(page, await signInLink());
    yield* scrolling(page, "back, while earlier pages load", -1);
    yield note("A search, which first loads the rest", amount(await timed(() => search(page)), "ms"));
    yield* scrolling(page, "on, with every row loaded", 1);
  } finally {
    await browser?.close();
    machine.stop();
  }
}

/** Finds an event in the middle, and clears the search, which leaves the transcript there. */
async function search(page) {
  const field = page.getByLabel("Search the transcript");
  await field.fill("event 54321");
  await page.getByText("1 row", { exact: true }).waitFor();
  await field.clear();
  await page.getByText(/^100,0\d\d rows$/).waitFor();
}

async function* scrolling(page, how, direction) {
  const log = page.getByRole("log");
  const eventInView = async () => Number(/event (\d+)/.exec(await log.innerText())[1]);
  await log.scrollIntoViewIfNeeded();

  const from = await eventInView();
  const frames = await log.evaluate(frameTimes, { ...SCROLL, direction });
  const passed = direction * ((await eventInView()) - from);
  if (passed < SCROLL.frames * 2) throw new Error(`Scrolling ${how} passed only ${passed} events.`);

  yield atMost(`A frame at p95, scrolling ${how}`, percentile(frames, 95), SMOOTH_MS, "ms");
  yield note(`The longest of those ${frames.length}, over ${passed} rows`, amount(Math.max(...frames), "ms"));
}

/** Runs in the page. */
async function frameTimes(log, { frames, pixelsPerFrame, direction }) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [];
  let last = await nextFrame();
  while (times.length < frames) {
    log.scrollTop += direction * pixelsPerFrame;
    const now = await nextFrame();
    times.push(now - last);
    last = now;
  }
  return times;
}
