import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { chromiumPrograms } from "../../../scripts/test-tools.js";

/** The machine's own Chromium. This is JavaScript because the benchmarks, which are not compiled, use it too. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = chromiumPrograms.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  const executablePath = candidates.find((file) => existsSync(file));
  if (!executablePath) throw new Error("Chromium was not found. `npm test` installs it.");
  return executablePath;
}

export const launchChromium = () =>
  chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
