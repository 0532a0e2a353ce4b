import { setTimeout as sleep } from "node:timers/promises";
import { amount, atMost, note } from "./figures.js";
import { median, sample } from "./samples.js";

const OPENINGS = 5;
/** Chromium goes on setting up a new window for a while, on the cores that the page needs. */
const WINDOW_START_MS = 1500;

/**
 * How long the page of `signInLink` takes to draw what is `awaited`: a `text` in the first match of a `selector`.
 * Meanwhile it is kept scrolled to the match of `scrollTo`, if that is given.
 */
export async function* openingTimes(browser, what, signInLink, awaited) {
  const openings = (restMs) =>
    sample(OPENINGS, async () => {
      const page = await newPage(browser, awaited);
      await sleep(restMs);
      const times = { first: await open(page, await signInLink()), second: await open(page, await signInLink()) };
      await page.close();
      return times;
    });
  const medianOf = (visit, samples) => median(samples.map((times) => times[visit]));
  const rested = await openings(WINDOW_START_MS);
  yield atMost(`${what}, with an empty cache`, medianOf("first", rested), 1000, "ms");
  yield note("The same on a second visit", amount(medianOf("second", rested), "ms"));
  yield note("The first visit, in a window that is still starting", amount(medianOf("first", await openings(0)), "ms"));
}

/** A page with a cache of its own, which notes when the frame with what is `awaited` has been drawn. */
export async function newPage(browser, awaited) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 900 } });
  await page.addInitScript(({ selector, text, scrollTo }) => {
    window.opened = new Promise((resolve) => {
      const look = () => {
        if (scrollTo) document.querySelector(scrollTo)?.scrollIntoView();
        const isThere = document.querySelector(selector)?.textContent.includes(text);
        if (isThere) setTimeout(() => resolve(performance.now()));
        else requestAnimationFrame(look);
      };
      requestAnimationFrame(look);
    });
  }, awaited);
  return page;
}

/** The milliseconds from the start of the navigation. */
export async function open(page, url) {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  return (await page.waitForFunction(() => window.opened)).jsonValue();
}
