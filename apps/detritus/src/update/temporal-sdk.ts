import { copyFileSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import path from "node:path";
import { ADAPTER_FOLDER, duration } from "@candyland/contracts";
import { interruptedBy } from "../cli/interrupt.ts";
import { stdout } from "../cli/output.ts";
import { bundledProgram, type Home } from "../sidecar/home.ts";
import { outputOf, removeStagingFolder } from "./staging.ts";

/** The native parts of the SDK come ready-built, as optional dependencies, so no install script has to run. */
const NPM_FLAGS = ["--global=false", "--include=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
const PROGRESS_MS = 5000;

/** Installs what this version's Temporal adapter depends on into the home. If that fails, what was there stays. */
export async function installTemporalSdk({ folder: home, env }: Home): Promise<void> {
  const manifest = path.join(path.dirname(bundledProgram("detritus")), ADAPTER_FOLDER, "package.json");
  const folder = path.join(home, ADAPTER_FOLDER);
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const staging = mkdtempSync(`${folder}-`);
  const start = Date.now();
  const progress = setInterval(
    () => stdout.say(`npm is still working (${duration(Date.now() - start)}).`),
    PROGRESS_MS,
  );
  try {
    stdout.say(`Installing Temporal's SDK in ${folder}. This can take a minute.`);
    copyFileSync(manifest, path.join(staging, "package.json"));
    const caller = { cwd: staging, env, signal: interruptedBy("SIGINT", "SIGTERM", "SIGHUP") };
    await outputOf("npm could not install Temporal's SDK", "npm", ["install", ...NPM_FLAGS], caller);
    rmSync(folder, { recursive: true, force: true });
    renameSync(staging, folder);
    stdout.say("The Temporal adapter is installed. Set CANDYLAND_TEMPORAL to the server's host and port.");
  } finally {
    clearInterval(progress);
    removeStagingFolder(staging);
  }
}
