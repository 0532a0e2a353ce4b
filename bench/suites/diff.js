import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { launchChromium } from "../../tests/e2e/dashboard/chromium.js";
import { amount, note } from "../support/figures.js";
import { newPage, open, openingTimes } from "../support/page.js";
import { timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

/** 40 files that each have 50 lines replaced, and a new one of 1,000 lines: 5,000 added or removed, plus context. */
const EDITED = { files: 40, functions: 50 };
const NEW_FUNCTIONS = 200;

const source = (functions, rate) =>
  Array.from(
    { length: functions },
    (_, n) => `/** The price of order ${n}. */
export function price${n}(order: Order, currency = "EUR"): number {
  return order.items.reduce((sum, item) => sum + item.price * ${rate}, ${n});
}

`,
  ).join("");

const editedFiles = (rate) =>
  Object.fromEntries(
    Array.from({ length: EDITED.files }, (_, n) => [
      `src/part-${n % 5}/prices-${n}.ts`,
      source(EDITED.functions, rate),
    ]),
  );

const firstColouredLine = {
  selector: ".diff-code-insert:has(.token.keyword)",
  text: "order.items",
  scrollTo: ".changes",
};

export async function* measure() {
  const write = { ...editedFiles("item.rate"), "src/totals.ts": source(NEW_FUNCTIONS, 1) };
  const machine = startScriptedMachine([{ job: "build", steps: [{ write }] }], { CANDYLAND_PROOF: "report" });
  let browser;
  try {
    commit(machine, editedFiles(1.2));
    const id = waitingRun(machine);
    const signInLink = async () => (await machine.post("/api/sign-in-link", { path: `/runs/${id}` })).url;
    browser = await launchChromium();

    yield* openingTimes(browser, "Opening the approval of a 5,000-line diff", signInLink, firstColouredLine);

    const page = await newPage(browser, firstColouredLine);
    await open(page, await signInLink());
    await page.getByText("+3000", { exact: true }).waitFor();
    await page.getByText("−2000", { exact: true }).waitFor();
    yield note("Going to its last file", amount(await timed(() => showLastFile(page)), "ms"));
  } finally {
    await browser?.close();
    machine.stop();
  }
}

function commit({ repo, exec }, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(repo, path)), { recursive: true });
    writeFileSync(join(repo, path), text);
  }
  exec("git", "add", "--all");
  exec("git", "commit", "--message=Add prices");
}

const NEEDS_A_PERSON = 3;

function waitingRun({ detritus }) {
  try {
    detritus("run", "Use each item's rate", "--no-plan", "--level", "L2", "--json");
  } catch (error) {
    if (error.status === NEEDS_A_PERSON) return JSON.parse(error.stdout).id;
    throw error;
  }
  throw new Error("The run did not wait for approval.");
}

async function showLastFile(page) {
  await page.locator('.file-tree [title="src/totals.ts"]').click();
  await page.locator('[aria-label="src/totals.ts"] .token').first().waitFor();
}
